// The suite and fixtures/check.h never report a pass for something that did not run.
#include "tests/support/sandbox.h"

TestSuite(harness, .init = sandbox_enter, .fini = sandbox_leave);

// Runs the suite with the variables and arguments given, and none of this run's. Criterion knows
// its own worker processes by BXFI_MAP.
#define RUN_SUITE(...)                                                                    \
    RUN("env", "-u", "BXFI_MAP", "-u", "OBJRO_TEST_ONLY", "-u", "OBJRO_TEST_FLAGS", "-u", \
        "OBJRO_TEST_RUNNER", "-u", "CRITERION_TEST_PATTERN", __VA_ARGS__, "--jobs=1")
#define SUITE BUILD_DIR "/tests/suite"

#define assert_ends(result, expected_status, text)                                      \
    do {                                                                                \
        result_t ended = result;                                                        \
        cr_assert(ended.status == expected_status, "%d:\n%s", ended.status, ended.err); \
        assert_contains(ended.err, text);                                               \
    } while (0)

static void build_cases(const char *cases)
{
    write_file("cases.c", g_strconcat("#include \"check.h\"\n", cases, NULL));
    MUST_RUN(CLANG, "-Wall", "-Werror", "-I" FIXTURE(""), "cases.c", "-o", "cases");
}

Test(harness, a_misspelt_filter_or_program_fails)
{
    assert_ends(RUN_SUITE(SUITE, "--filter=manaul/*"), 1, "no test matches manaul/*");
    assert_ends(RUN_SUITE(SUITE, "--filter=@(manual|modle)/*"), 1, "no test matches modle/*");
    assert_ends(RUN_SUITE("OBJRO_TEST_ONLY=blokcs.m", SUITE), 1, "no program \"blokcs.m\"");
    assert_ends(RUN_SUITE("OBJRO_TEST_ONLY=parts", SUITE), 1, "no program \"parts\"");
    assert_ends(RUN_SUITE("OBJRO_TEST_ONLY=", SUITE), 1, "no program \"\"");
}

Test(harness, one_behaviour_case_is_listed_and_run_alone)
{
    result_t listed = RUN_SUITE("OBJRO_TEST_ONLY=collision.m:--list", SUITE);
    assert_ends(listed, 0, "Tested: 0 ");
    char *first = g_strsplit(listed.out, "\n", 2)[0];
    cr_assert(first && *first);
    assert_contains(read_file(FIXTURE("behaviour/collision.m")), first);

    char *only = g_strconcat("OBJRO_TEST_ONLY=collision.m:", first, NULL);
    assert_ends(RUN_SUITE(only, SUITE), 0, "Tested: 2 | Passing: 2 ");
    assert_ends(RUN_SUITE(g_strconcat(only, "x", NULL), SUITE), 1, "there is no case");
}

Test(harness, a_program_with_a_skipped_case_is_not_counted_as_passed)
{
    build_cases("CASE(runs) { CHECK(1); }\n"
                "CASE(cannot_run) { SKIP(\"no such CPU\"); }\n");
    // The runner ignores the behaviour program, and runs ours.
    char *runner = g_strdup_printf("OBJRO_TEST_RUNNER=sh -c '\"%s/cases\"'", g_get_current_dir());
    result_t result = RUN_SUITE("OBJRO_TEST_ONLY=collision.m", runner, SUITE);
    assert_ends(result, 0, "SKIPPED cannot_run: no such CPU");
    assert_contains(result.err, "Skipped: 2\n[====] Synthesis: Tested: 0 | Passing: 0 ");
}

Test(harness, a_program_reports_its_worst_case)
{
    build_cases("CASE(passes) { CHECK(1); }\n"
                "CASE(fails) { CHECK(0); }\n"
                "CASE(skips) { SKIP(\"why\"); }\n"
                "CASE(exits) { exit(77); }\n"
                "STOPS(stops, \"oh\") { fputs(\"oh\", stderr); abort(); }\n"
                "STOPS(goes_on, \"oh\") { fputs(\"oh\", stderr); }\n");
    cr_assert_str_eq(MUST_RUN("./cases", "--list"),
                     "passes\nfails\nskips\nexits\nstops\ngoes_on\n");
    MUST_RUN("./cases", "--fork", "passes", "stops");
    assert_ends(RUN("./cases"), 1, "FAILED fails");
    assert_ends(RUN("./cases", "--fork", "skips", "passes"), 77, "SKIPPED skips: why");
    assert_ends(RUN("./cases", "--fork", "fails", "skips"), 1, "FAILED fails");
    assert_ends(RUN("./cases", "--fork", "exits"), 1, "FAILED exits");
    assert_ends(RUN("./cases", "--fork", "goes_on"), 1, "FAILED goes_on");
    assert_ends(RUN("./cases", "goes_on"), 1, "did not stop the program");
    assert_ends(RUN("./cases", "passes", "pases"), 1, "there is no case pases");
}
