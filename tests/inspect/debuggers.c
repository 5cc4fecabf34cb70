// The debugger scripts, in a real gdb and a real lldb.
#include "tests/inspect/samples.h"
#include "tests/support/foundation.h"

#define SCRIPTS SOURCE_DIR "/tools/debug/"
#define GDB "gdb", "-nx", "-iex", "set debuginfod enabled off", "-x", SCRIPTS "objro-gdb.py"

static void enter(void)
{
    sandbox_enter();
    g_setenv("PYTHONDONTWRITEBYTECODE", "1", true);
    g_setenv("LC_ALL", "C.UTF-8", true);
}

TestSuite(debuggers, .init = enter, .fini = sandbox_leave);

static void build(const char *source, const char *level)
{
    MUST_RUN(OBJRO_CC, "-g", level, source, "-o", "program");
}

static const char *checked(result_t result)
{
    cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
    const char *all = g_strconcat(result.out, result.err, NULL);
    assert_lacks(all, "Python");
    assert_lacks(all, "Traceback");
    assert_lacks(all, "Unable to determine");
    return result.out;
}

static const char *gdb(const char *commands)
{
    write_file("commands", commands);
    return checked(RUN(GDB, "-batch", "-x", "commands", "program"));
}

static const char *lldb(const char *commands)
{
    write_file("commands", commands);
    return checked(RUN("lldb-19", "--no-lldbinit", "--batch", "-o",
                       "command script import '" SCRIPTS "objro_lldb.py'", "-s", "commands",
                       "program"));
}

// As Debian's package has it.
static void use_stripped_runtime(void)
{
    MUST_RUN("sh", "-c",
             "strip '" BUILD_DIR "/.libs/libobjro.so' -o "
             "$(objdump -p program | grep -o 'libobjro\\.so\\.[0-9]*')");
    g_setenv("LD_LIBRARY_PATH", g_get_current_dir(), true);
}

static int line_of(const char *path, const char *part)
{
    char **lines = g_strsplit(read_file(path), "\n", 0);
    int index = 0;
    while (lines[index] && !strstr(lines[index], part))
        index++;
    cr_assert(lines[index], "no %s in %s", part, path);
    return index + 1;
}

Test(debuggers, the_scripts_layout_is_the_headers)
{
    const char *compile = "python3 '" SOURCE_DIR "/tests/inspect/layout.py' layout.py | "
                          "gcc -fsyntax-only -xc -D_GNU_SOURCE -I'" SOURCE_DIR "' -I'" SOURCE_DIR
                          "/runtime/include' -";
    const char *layout = read_file(SCRIPTS "objro_layout.py");
    write_file("layout.py", layout);
    MUST_RUN("sh", "-c", compile);
    write_file("layout.py", g_strconcat(layout, "class_rw_t.flags += 1\n", NULL));
    assert_contains(RUN("sh", "-c", compile).err, "the debugger scripts have");
}

// Stops at the end of debugged.m, and shows everything. The two debuggers spell little differently.
static const char *look_around(const char *(*debugger)(const char *), const char *locals)
{
    build(FIXTURE("inspect/debugged.m"), "-O0");
    use_stripped_runtime();
    const char *out = debugger(g_strdup_printf(
        "b debugged.m:%d\nrun\n%s\np *object\npo object\npo tagged\npo nothing\npo clean\n"
        "po [[Lazy new] description]\nobjro class Lazy\n",
        line_of(FIXTURE("inspect/debugged.m"), "the last line"), locals));
    assert_matches(out, "tagged = 0x\\w+ <Small: tag 2, payload 42>\n");
    assert_matches(out, "extended = 0x\\w+ <Small: tag 200, payload 7>\n");
    assert_contains(out, "nothing = nil\n");
    assert_contains(out, "packed = @selector(setSize:)\n");
    assert_contains(out, "made = @selector(madeAtRunTime)\n");
    assert_matches(out, "clean = 0x\\w+ Untouched, clean\n");
    assert_matches(out, "meta = 0x\\w+ Small \\(metaclass\\), realized\n");
    assert_matches(out, "object = 0x\\w+ <Lazy: retain count 2>\n");
    assert_matches(out, "low = 5,?\\s+high = 70,?\\s+_size = 99");
    assert_contains(out, "\ncaf\xc3\xa9\nof size 99\n");
    assert_matches(out, "(?s)\na small one\n(.*\n)?nil\n(.*\n)?Untouched\n(.*\n)?empty\n");
    assert_matches(out, "(?s)Lazy, extended\nclass_ro_t at .*  superclass NSObject\n"
                        ".*  ivar _size i at 12\n  property size Ti,V_size\nclass_rw_t at .*"
                        "class_rw_ext_t at 0x\\w+: first for a method, version 0\n"
                        "  added method missing:\n");
    return out;
}

Test(debuggers, gdb_prints_names_and_descriptions)
{
    assert_matches(look_around(gdb, "info locals\nobjro class Untouched"),
                   "Untouched, clean\nclass_ro_t at .*\n.*\n  ivar weight d at 8\n");
    assert_contains(
        gdb("start\npo [@\"a: [b\" performSelector:(SEL)sel_getUid(\"self\") withObject: nil]\n"),
        "\na: [b\n");
    write_file("commands", "break stop_here\nrun\npo 0x1000\n");
    assert_contains(RUN(GDB, "-batch", "-x", "commands", "program").err, "0x1000 is not an object");
}

Test(debuggers, lldb_prints_names_and_descriptions)
{
    look_around(lldb, "frame variable");
}

// Each row is an expression, and what `po` prints for it. Returns the list of variables.
static const char *assert_printed(const char *(*debugger)(const char *), const char *source,
                                  const char *const (*rows)[2])
{
    GString *commands = g_string_new("");
    g_string_printf(commands, "b %s:%d\nrun\n%s\n", strrchr(source, '/') + 1,
                    line_of(source, "the last line"),
                    debugger == gdb ? "info locals" : "frame variable");
    GString *expected = g_string_new("\n");
    for (; **rows; rows++) {
        g_string_append_printf(commands, "po %s\n", (*rows)[0]);
        if (debugger == lldb) g_string_append_printf(expected, "(lldb) po %s\n", (*rows)[0]);
        g_string_append_printf(expected, "%s\n", (*rows)[1]);
    }
    const char *out = debugger(commands->str);
    assert_contains(out, expected->str);
    return out;
}

// libobjro keeps its debugging information here, as `make install` leaves it.
static void print_each_type(const char *(*debugger)(const char *))
{
    static const char *const rows[][2] = {
        {"[pet name]", "Biscuit"},
        {"[pet age]", "-33"},
        {"[pet legs]", "200"},
        {"[pet scale:0.2 by:0.5]", "0.1"},
        {"[pet sound]", "woof"},
        {"[pet trick]", "@selector(sound)"},
        {"[pet respondsToSelector:@selector(age)]", "1"},
        {"[owner age]", "-33"},
        {"[[Pet new] age]", "-33"},
        {"count", "33"},
        {"count / 2.0", "16.5"},
        {"[pet feed]", "void"},
        {"[pet name]", "Fed"},
        {NULL},
    };
    build(FIXTURE("inspect/results.m"), "-O0");
    const char *out = assert_printed(debugger, FIXTURE("inspect/results.m"), rows);
    assert_matches(out, "plain = 0x\\w+ @\"Biscuit\"\n");
    assert_contains(out, " @\"caf\u00e9 \\\"\U0001F600\\\"\\n\"\n");
}

Test(debuggers, gdb_prints_a_result_by_its_type)
{
    print_each_type(gdb);
    const char *errors = RUN(GDB, "-batch", "-ex", "break -[Pet setName:]", "-ex", "run", "-ex",
                             "po [self frame]", "-ex", "po [self fly]", "program")
                             .err;
    assert_contains(errors, "frame has a struct");
    assert_contains(errors, "does not respond to fly");
}

Test(debuggers, lldb_prints_a_result_by_its_type)
{
    print_each_type(lldb);
}

TestSuite(debuggers_foundation, .init = enter, .fini = sandbox_leave);

Test(debuggers_foundation, both_show_numbers_and_literals)
{
    static const char source[] = FIXTURE("foundation/parts/debugged.m");
    static const char *const rows[][2] = {
        {"[two count]", "2"}, {"[small intValue]", "-3300"}, {"[half doubleValue]", "0.5"},
        {"none", "()"},       {"[(id)relay count]", "2"},    {NULL},
    };
    static const char *const variables[] = {
        "none @[]",     "empty @{}",   "literal @\"caf\u00e9\"",
        "small @-3300", "shared @2",   "large @18446744073709551615",
        "yes @YES",     "half @0.5",   "third @0.3333333333333333",
        "tenth @0.1",   "single @0.1", "tiny @\"tiny\"",
    };
    foundation_t base = need_foundation();
    GStrvBuilder *command = g_strv_builder_new();
    g_strv_builder_add_many(command, OBJRO_CC, "-g", source, "-o", "program", NULL);
    g_strv_builder_addv(command, (const char **)base.compile_flags);
    g_strv_builder_addv(command, (const char **)base.link_flags);
    must_run_argv((const char **)g_strv_builder_end(command));
    const char *outs[] = {assert_printed(gdb, source, rows), assert_printed(lldb, source, rows)};
    for (size_t i = 0; i < G_N_ELEMENTS(outs); i++)
        for (size_t k = 0; k < G_N_ELEMENTS(variables); k++) {
            char **parts = g_strsplit(variables[k], " ", 2);
            assert_matches(outs[i], g_strdup_printf("%s = 0x\\w+ \\Q%s\\E\n", parts[0], parts[1]));
        }
}

Test(debuggers, both_read_a_core_dump_of_a_static_program)
{
    MUST_RUN(OBJRO_CC, "-g", "-static", FIXTURE("inspect/debugged.m"), "-o", "program");
    int last_line = line_of(FIXTURE("inspect/debugged.m"), "the last line");
    assert_contains(
        gdb(g_strdup_printf("b debugged.m:%d\nrun\npo tagged\ngcore core\n", last_line)),
        "\na small one\n");
    const char *outs[] = {gdb("core core\nobjro sel made\n"),
                          lldb("target create program --core core\nobjro sel made\n")};
    for (size_t i = 0; i < G_N_ELEMENTS(outs); i++)
        assert_contains(outs[i], "\n@selector(madeAtRunTime)\n");
}

Test(debuggers, gdb_backtraces_cross_a_send_and_its_slow_path)
{
    build(FIXTURE("inspect/debugged.m"), "-O0");
    const char *out = gdb("break stop_here\nrun\nbacktrace\ndelete\nbreak main\nrun\n"
                          "break *objc_msgSend\ncontinue\nstepi 2\nbacktrace\n");
    assert_matches(out, "(?s)#1 [^\n]*resolveInstanceMethod:[^\n]*selector=@selector\\(missing:\\)"
                        ".*\n#\\d+ [^\n]* in main ");
    assert_matches(out, "#0 [^\n]* in objc_msgSend.*\n(#.*\n)*#\\d+ [^\n]* in main .*\n$");
    assert_lacks(out, "??");
}

// Steps once from each marked line of stepped.m. `where` prints "@ FUNCTION".
static void step_everywhere(const char *(*debugger)(const char *), const char *where)
{
    GString *commands = g_string_new("tbreak first_and_cached\nrun with-a-thread\n");
    GString *expected = g_string_new("");
    char **lines = g_strsplit(read_file(FIXTURE("inspect/stepped.m")), "\n", 0);
    for (int round = 0; round < 2; round++) // a first send, then a cached one
        for (int i = 0; lines[i]; i++) {
            const char *mark = strstr(lines[i], "// lands in ");
            if (!mark) continue;
            const char *name = mark + strlen("// lands in ");
            g_string_append_printf(commands, "tbreak stepped.m:%d\nc\nstep\n%s\n", i + 1, where);
            g_string_append_printf(expected, "%s\n", name);
        }
    GString *found = g_string_new("");
    const char *out = debugger(commands->str);
    for (char **line = g_strsplit(out, "\n", 0); *line; line++)
        if (g_str_has_prefix(*line, "@ ")) g_string_append_printf(found, "%s\n", *line + 2);
    cr_assert_gt(expected->len, 0);
    cr_assert_str_eq(found->str, expected->str, "landed in:\n%s\n%s", found->str, out);
}

static void step_at_each_level(const char *(*debugger)(const char *), const char *where)
{
    build(FIXTURE("inspect/stepped.m"), "-O0");
    step_everywhere(debugger, where);
    build(FIXTURE("inspect/stepped.m"), "-O2");
    use_stripped_runtime();
    step_everywhere(debugger, where);
}

Test(debuggers, gdb_steps_into_methods)
{
    step_at_each_level(gdb, "python print('@', gdb.newest_frame().name())");
}

Test(debuggers, lldb_steps_into_methods)
{
    step_at_each_level(lldb, "script print('@', lldb.thread.frames[0].name)");
}

Test(debuggers, both_step_through_gnusteps_send_to_super)
{
    MUST_RUN(OBJRO_CC, "-g", "-fgnustep", FIXTURE("inspect/stepped.m"), "-o", "program");
    const char *commands = g_strdup_printf("b stepped.m:%d\nrun\nstep\nbt 1\n",
                                           line_of(FIXTURE("inspect/stepped.m"), "[super add:"));
    assert_matches(gdb(commands), "\n#0 +-\\[Base add:\\]");
    assert_matches(lldb(commands), "step in\n +frame #0: .*-\\[Base add:\\]");
}

Test(debuggers, an_editor_that_drives_gdb_sees_one_step_and_one_stop)
{
    build(FIXTURE("inspect/stepped.m"), "-O0");
    write_file("commands", g_strdup_printf("-break-insert stepped.m:%d\n-exec-run\n-exec-step\n",
                                           line_of(FIXTURE("inspect/stepped.m"), "[base large]")));
    const char *out = checked(RUN("sh", "-c", "\"$@\" <commands", "sh", GDB, "-i=mi", "program"));
    char **stops = g_strsplit(out, "\n*stopped", 0);
    cr_assert_eq(g_strv_length(stops), 3, "%s", out);
    assert_matches(stops[2], "^[^\n]*func=\"-\\[Base large\\]\"");
}

Test(debuggers, both_trace_each_send_once)
{
    build(FIXTURE("inspect/stepped.m"), "-O2");
    const char *outs[] = {gdb("start\nobjro trace\ncontinue\n"), lldb("objro trace\nrun\n")};
    for (size_t i = 0; i < G_N_ELEMENTS(outs); i++) {
        // It makes two rounds.
        cr_assert_eq(g_strv_length(g_strsplit(outs[i], "add: to super of 0x", 0)), 3, "%s",
                     outs[i]);
        cr_assert_eq(g_strv_length(g_strsplit(outs[i], "reset to 0x", 0)), 3, "%s", outs[i]);
        assert_matches(outs[i], "\nlarge to 0x\\w+ <Base: retain count 1>\n");
    }
}
