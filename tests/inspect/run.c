// `objro run`, and the runtime's report behind it.
#include "tests/inspect/samples.h"

#include <signal.h>
#include <sys/resource.h>

#define COUNTS "watched\n  classes +3 clean, 2 realized, 1 extended\n"

static void build_program(void)
{
    sandbox_enter();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    MUST_RUN(OBJRO_CC, FIXTURE("inspect/watched.m"), "-o", "watched");
    MUST_RUN("mkdir", "temporary");
    g_setenv("TMPDIR", "temporary", true);
}

TestSuite(run, .init = build_program, .fini = sandbox_leave);

Test(run, reports_states_bytes_reasons_and_pages)
{
    result_t result = RUN(OBJRO, "run", "-o", "report", "./watched", "--svg");
    cr_assert_eq(result.status, 3);
    cr_assert_str_eq(result.out, "output\n");
    cr_assert_str_eq(result.err, "errors\n");
    const char *report = read_file("report");
    assert_matches(report,
                   COUNTS "  bytes +ro [1-9]\\d+, rw 192, rw_ext [1-9]\\d+, caches [1-9]\\d+\n"
                          "  extended +Changed: .*method.*\n"
                          "  class section +\\d pages?, [1-9] resident, 0 dirty\n +o+\n"
                          "  class objects +\\d pages?, [1-9] resident, [1-9] dirty\n +\\.?#");
    assert_matches(report, "libobjro.so[.0-9]*\n  classes ");
    MUST_RUN("rmdir", "temporary");
}

Test(run, reports_classes_made_at_run_time)
{
    cr_assert_eq(RUN(OBJRO, "run", "-o", "report", "./watched", "make").status, 3);
    assert_matches(read_file("report"), "run time.*\n  classes +0 clean, 1 realized, 0 extended\n");
}

Test(run, reports_however_the_program_ends_and_ends_the_same_way)
{
    static const struct {
        const char *how;
        int status;
    } endings[] = {{"_exit", 4},
                   {"abort", 128 + SIGABRT},
                   {"kill", 128 + SIGKILL},
                   {"relay", 128 + SIGTERM},
                   {"fork", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        result_t result = RUN(OBJRO, "run", "--", "./watched", endings[i].how);
        cr_assert_eq(result.status, endings[i].status, "%s gave %d", endings[i].how, result.status);
        assert_matches(result.err, COUNTS);
    }
}

Test(run, reports_on_a_program_that_a_script_starts)
{
    result_t result = RUN(OBJRO, "run", "sh", "-c",
                          "cd / && \"$OLDPWD/watched\"; \"$OLDPWD/watched\" _exit; exit 7");
    cr_assert_eq(result.status, 7);
    assert_matches(result.err, COUNTS);
    assert_contains(result.err, "it has not ended by exit()");
}

Test(run, says_when_there_is_no_report)
{
    result_t result = RUN(OBJRO, "run", "false");
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "no report: false did not start libobjro");
    result = RUN(OBJRO, "run", "./missing");
    cr_assert_eq(result.status, 127);
    assert_contains(result.err, "cannot run ./missing: No such file");
    result = RUN(OBJRO, "run", "--svg", "missing/map.svg", "./watched");
    cr_assert(result.status == 1 && !*result.out);
    assert_contains(result.err, "cannot write missing/map.svg");
}

Test(run, passes_on_descriptors_and_signal_settings)
{
    const char *script =
        "trap '' PIPE HUP; exec 5<watched; \"$@\" grep -h ^Sig[BI] /proc/self/status;"
        "\"$@\" ls /proc/self/fd";
    cr_assert_str_eq(MUST_RUN("sh", "-c", script, "sh", OBJRO, "run", "--"),
                     MUST_RUN("sh", "-c", script));
}

Test(run, traces_as_it_happens)
{
    assert_matches(RUN(OBJRO, "run", "--trace", "./watched").err,
                   "(?s)realiz[^\n]*Busy.*extend[^\n]*Changed.*errors\n");
}

static void gather_text(GMarkupParseContext *context, const char *text, gsize length, void *all,
                        GError **error)
{
    (void)context, (void)error;
    g_string_append_len(all, text, length);
}

Test(run, draws_a_picture_in_which_names_stay_text)
{
    MUST_RUN("mv", "watched", "<a>&\"\033\xff");
    result_t result = RUN(OBJRO, "run", "--svg", "map.svg", "./<a>&\"\033\xff");
    assert_lacks(result.err, "\033");

    const char *picture = read_file("map.svg");
    GString *text = g_string_new(NULL);
    GMarkupParseContext *parser =
        g_markup_parse_context_new(&(GMarkupParser){.text = gather_text}, 0, text, NULL);
    cr_assert(g_markup_parse_context_parse(parser, picture, -1, NULL) &&
              g_markup_parse_context_end_parse(parser, NULL));
    assert_contains(text->str, "<a>&\"\\x1b\\xff: 3 clean, 2 realized, 1 extended");
    assert_matches(picture, "(?s)class objects: [^\n]*\n<use[^\n]*(\n<use[^\n]*)?class=\"dirty\"");
}
