// The README and docs/ stay true to the tree.
#include "tests/support/sandbox.h"

TestSuite(manual, .init = sandbox_enter, .fini = sandbox_leave);

Test(manual, the_first_program_is_a_fixture_that_runs)
{
    assert_contains(read_file(SOURCE_DIR "/README.md"), read_file(FIXTURE("hello.m")));
    MUST_RUN(OBJRO_CC, "-Wall", "-Werror", "-fobjc-arc", FIXTURE("hello.m"), "-o", "hello");
    cr_assert_str_eq(MUST_RUN("./hello"), "clean\nHello, world!\nrealized\n");
}

static void check_links(const char *folder, const char *page)
{
    GRegex *link = g_regex_new("\\]\\(([^):#]+)[)#]", 0, 0, NULL);
    GMatchInfo *match;
    g_regex_match(link, read_file(g_build_filename(folder, page, NULL)), 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        char *target = g_build_filename(folder, g_match_info_fetch(match, 1), NULL);
        cr_expect(g_file_test(target, G_FILE_TEST_EXISTS), "%s links to %s", page, target);
    }
}

Test(manual, every_page_is_in_the_readme_and_every_link_leads_somewhere)
{
    check_links(SOURCE_DIR, "README.md");
    GDir *docs = g_dir_open(SOURCE_DIR "/docs", 0, NULL);
    for (const char *page; (page = g_dir_read_name(docs));) {
        if (!g_str_has_suffix(page, ".md")) continue;
        check_links(SOURCE_DIR "/docs", page);
        assert_contains(read_file(SOURCE_DIR "/README.md"), g_strconcat("(docs/", page, ")", NULL));
    }
}
