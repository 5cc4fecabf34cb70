// The gdb script, in a real gdb.
#include "tests/inspect/samples.h"

TestSuite(gdb, .init = sandbox_enter, .fini = sandbox_leave);

static const char *debug(const char *commands)
{
    MUST_RUN(OBJRO_CC, "-g", FIXTURE("inspect/debugged.m"), "-o", "debugged");
    write_file("commands", commands);
    result_t result = RUN("gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-x",
                          SOURCE_DIR "/tools/inspect/objro-gdb.py", "-x", "commands", "debugged");
    cr_assert_eq(result.status, 0, "%s%s", result.out, result.err);
    assert_lacks(result.err, "Python");
    return result.out;
}

Test(gdb, prints_selectors_classes_and_objects_by_name)
{
    const char *out =
        debug("break stop_here\nrun\nframe function main\ninfo locals\nprint *object\n"
              "objro class Lazy\nobjro class Untouched\n");
    assert_matches(out, "tagged = 0x\\w+ <Small: tag 2, payload 42>\n");
    assert_matches(out, "extended = 0x\\w+ <Small: tag 200, payload 7>\n");
    assert_contains(out, "nothing = nil\n");
    assert_contains(out, "{low = 5, high = 70, _size = 99}\n");
    assert_contains(out, "packed = @selector(setSize:)\n");
    assert_contains(out, "made = @selector(madeAtRunTime)\n");
    assert_matches(out, "meta = 0x\\w+ Small \\(metaclass\\), realized\n");
    assert_matches(out, "object = 0x\\w+ <Lazy: retain count 2>\n");
    assert_matches(out, "(?s)Lazy, extended\nclass_ro_t at .*  superclass NSObject\n"
                        ".*  ivar _size i at 12\n  property size Ti,V_size\nclass_rw_t at .*"
                        "class_rw_ext_t at 0x\\w+: first for a method, version 0\n"
                        "  added method missing:\n");
    assert_matches(out, "Untouched, clean\nclass_ro_t at .*\n.*\n  ivar weight d at 8\n$");
}

Test(gdb, backtraces_cross_a_send_and_its_slow_path)
{
    const char *out = debug("break stop_here\nrun\nbacktrace\ndelete\nbreak main\nrun\n"
                            "break *objc_msgSend\ncontinue\nstepi 2\nbacktrace\n");
    assert_matches(out, "(?s)#1 [^\n]*resolveInstanceMethod:[^\n]*selector=@selector\\(missing:\\)"
                        ".*\n#\\d+ [^\n]* in main ");
    assert_matches(out, "#0 [^\n]* in objc_msgSend.*\n(#.*\n)*#\\d+ [^\n]* in main .*\n$");
    assert_lacks(out, "??");
}
