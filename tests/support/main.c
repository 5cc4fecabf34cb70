// The suite's main(). It adds two things to Criterion's own: a filter or an OBJRO_TEST_ONLY that
// names no test is an error, and skipped tests are always listed.
#include "tests/support/selection.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/internal/ordered-set.h>
#include <criterion/options.h>
#include <fnmatch.h>
#include <glib.h>
#include <stdio.h>

static bool matches_a_test(struct criterion_test_set *tests, const char *pattern)
{
    FOREACH_SET (struct criterion_suite_set *suite, tests->suites) {
        if (!suite->tests) continue;
        FOREACH_SET (struct criterion_test *test, suite->tests) {
            if (fnmatch(pattern, test->data->identifier_, FNM_EXTMATCH) == 0) return true;
        }
    }
    fprintf(stderr, "no test matches %s; --list names them\n", pattern);
    return false;
}

// Each choice in a filter such as @(one|other)/* must match too, or a misspelt one would be hidden
// by the rest.
static bool filter_is_sound(struct criterion_test_set *tests, const char *filter)
{
    bool is_sound = matches_a_test(tests, filter);
    g_autoptr(GRegex) group = g_regex_new("[@!+*?]\\(([^()]+)\\)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(group, filter, 0, &match);
    for (int start, end; is_sound && g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_autofree char *inside = g_match_info_fetch(match, 1);
        g_auto(GStrv) choices = g_strsplit(inside, "|", 0);
        for (char **choice = choices; *choice; choice++) {
            g_autofree char *alone =
                g_strdup_printf("%.*s%s%s", start, filter, *choice, filter + end);
            is_sound &= matches_a_test(tests, alone);
        }
    }
    return is_sound;
}

static bool folder_has_program(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return !strchr(name, '/') && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

// The filter for the suite that has the program; null if neither has.
static const char *suite_of_program(const char *name)
{
    if (folder_has_program(BEHAVIOUR_FOLDER, name)) return "behaviour/*";
    if (folder_has_program(FOUNDATION_FOLDER, name)) return "foundation/*";
    fprintf(stderr, "OBJRO_TEST_ONLY: there is no program \"%s\" in %s or %s\n", name,
            BEHAVIOUR_FOLDER, FOUNDATION_FOLDER);
    return NULL;
}

// Criterion leaves skipped tests out of its closing line, and names them only under --verbose.
static unsigned skipped_count;

ReportHook(POST_TEST)(struct criterion_test_stats *stats)
{
    if (stats->test_status != CR_STATUS_SKIPPED) return;
    skipped_count++;
    if (criterion_options.logging_threshold != CRITERION_IMPORTANT) return;
    fprintf(stderr, "[SKIP] %s::%s: %s\n", stats->test->category, stats->test->name,
            stats->message ?: "no reason given");
}

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    (void)stats;
    if (skipped_count) fprintf(stderr, "[----] Skipped: %u\n", skipped_count);
}

static bool run_selected_tests(struct criterion_test_set *tests)
{
    const char **filter = &criterion_options.pattern;
    if (selected_program()) {
        const char *suite = suite_of_program(selected_program());
        if (!suite) return false;
        if (!*filter) *filter = suite;
    }
    return (!*filter || filter_is_sound(tests, *filter)) && criterion_run_all_tests(tests);
}

// Criterion starts a test by running this program again, and needs to find main() by name.
__attribute__((visibility("default"))) int main(int argc, char **argv)
{
    struct criterion_test_set *tests = criterion_initialize();
    bool succeeded = !criterion_handle_args(argc, argv, true) || run_selected_tests(tests);
    criterion_finalize(tests);
    return !succeeded;
}
