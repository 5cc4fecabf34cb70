// The bash completion, called as readline calls it, and the man page.
#include "tests/inspect/samples.h"

TestSuite(completion, .init = sandbox_enter, .fini = sandbox_leave);

#define COMPLETE(...)                                                                          \
    MUST_RUN("bash", "-c",                                                                     \
             ". \"$0\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1)); _objro \"$1\" \"${!#}\";" \
             "echo \"${COMPREPLY[*]}\"",                                                       \
             SOURCE_DIR "/tools/inspect/objro.bash", OBJRO, __VA_ARGS__)

Test(completion, offers_commands_options_and_class_names)
{
    BUILD_OBJECT("shapes.o", SHAPES);
    cr_assert_str_eq(COMPLETE("d"), "dump demangle\n");
    cr_assert_str_eq(COMPLETE("dump", "--j"), "--json\n");
    cr_assert_str_eq(COMPLETE("dump", "--raw", "shapes.o", "C"), "Circle\n");
    cr_assert_str_eq(COMPLETE("run", "--svg", "map.svg", "--t"), "--trace\n");
    cr_assert_str_eq(COMPLETE("run", "ls", "--t"), "\n");
}

Test(completion, the_man_page_has_every_command_and_option)
{
    GString *page = g_string_new(read_file(SOURCE_DIR "/docs/objro.1"));
    g_string_replace(page, "\\-", "-", 0);
    char **commands = g_strsplit(g_strchomp(COMPLETE("")), " ", 0);
    cr_assert_geq(g_strv_length(commands), 7);
    for (; *commands; commands++) {
        assert_contains(page->str, *commands);
        if (**commands == '-') continue;
        for (char **option = g_strsplit(g_strchomp(COMPLETE(*commands, "--")), " ", 0); *option;
             option++)
            assert_contains(page->str, *option);
    }
}
