// Memory that runs out, and libraries that change under a program.
#include "tests/toolchain/support.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#define MARK "[an allocation failed]\n"

static void enter(void)
{
    toolchain_enter();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    g_setenv("FIXTURES", FIXTURE(""), true);
}

TestSuite(faults, .init = enter, .fini = sandbox_leave);

// Runs the command with each of its allocations failing in turn. It must succeed, or say why not.
// `check` then sees whether it did. Returns the number of allocations.
static int fail_each_allocation(const char *const *argv, void (*check)(const result_t *))
{
    shell("objro-cc -shared \"$FIXTURES/stress/failing_memory.c\" -o failing.so");
    for (int number = 1;; number++) {
        g_autofree char *text = g_strdup_printf("%d", number);
        g_setenv("FAIL_ALLOCATION", text, true);
        g_setenv("LD_PRELOAD", "./failing.so", true);
        result_t result = run_argv(argv);
        g_unsetenv("LD_PRELOAD");
        const char *mark = strstr(result.err, MARK);
        bool explained = mark && g_regex_match_simple("memory|allocate", mark + strlen(MARK), 0, 0);
        cr_assert(result.status == 0 || explained, "allocation %d: status %d\n%s", number,
                  result.status, result.err);
        check(&result);
        if (!mark) return number - 1;
    }
}

static void check_runtime_stopped(const result_t *result)
{
    if (!result->status) return;
    cr_assert(result->status == 128 + SIGABRT && strstr(result->err, "objro: "), "%s", result->err);
}

Test(faults, the_runtime_recovers_or_stops_with_a_message_at_each_failed_allocation)
{
    shell("objro-cc -shared \"$FIXTURES/behaviour/parts/marker.m\" -o marker.so\n"
          "objro-cc -rdynamic -I\"$FIXTURES\" \"$FIXTURES/stress/allocating.m\" "
          "\"$FIXTURES/behaviour/parts/host.m\" -o allocating");
    const char *command[] = {"./allocating", "everything", NULL};
    cr_assert_gt(fail_each_allocation(command, check_runtime_stopped), 150);
}

Test(faults, the_loader_library_returns_an_error_for_each_failed_allocation)
{
    shell("objro-cc -shared -DUPPER \"$FIXTURES/stress/rebuilt.m\" -o libupper.so\n"
          "objro-cc \"$FIXTURES/stress/reading.c\" -L'" BUILD_DIR "/.libs' -lobjro-loader "
          "-Wl,-rpath,'" BUILD_DIR "/.libs' -o reading");
    const char *command[] = {"./reading", "./libupper.so", "Upper", NULL};
    cr_assert_gt(fail_each_allocation(command, check_runtime_stopped), 10);
}

static void check_output_is_right_or_absent(const result_t *result)
{
    cr_assert_neq(result->status, 128 + SIGSEGV, "%s", result->err);
    shell(result->status ? "test ! -e out" : "cmp out right && rm out");
}

Test(faults, the_packer_writes_the_right_output_or_none_when_an_allocation_fails)
{
    shell("objro-cc -c -DUPPER \"$FIXTURES/stress/rebuilt.m\" -o upper.o\n"
          "objro pack upper.o -o right");
    g_setenv("SPARE_CONSTRUCTORS", "1", true); // GLib's cannot report a failure
    const char *command[] = {"objro", "pack", "upper.o", "-o", "out", NULL};
    cr_assert_gt(fail_each_allocation(command, check_output_is_right_or_absent), 100);
}

// Builds a program and two libraries, and then the upper library again with other flags.
static void rebuild_upper(const char *flags)
{
    shell("build() { objro-cc \"$FIXTURES/stress/rebuilt.m\" -L. -Wl,-rpath,'$ORIGIN' \"$@\"; }\n"
          "build -shared -DUPPER -o libupper.so\n"
          "build -shared -DLOWER -lupper -o liblower.so\n"
          "build -DPROGRAM -llower -lupper -o program\n"
          "test \"$(./program)\" = '1 2 24'\n"
          "build -shared %s -o libupper.so",
          flags);
}

static void assert_stops(result_t result, const char *message)
{
    cr_assert_eq(result.status, 128 + SIGABRT, "status %d: %s", result.status, result.err);
    assert_contains(result.err, message);
}

Test(faults, a_program_follows_a_library_whose_layout_changed)
{
    rebuild_upper("-DUPPER -DGROWN");
    cr_assert_str_eq(shell("./program"), "1 2 152\n");
}

// clang takes the size of NSObject as known, and so compiles the offsets in.
Test(faults, a_class_with_fixed_offsets_stops_when_its_superclass_has_grown)
{
    write_file("root.m", "@interface NSObject { Class isa; long more; } @end\n"
                         "@implementation NSObject + (id)alloc { return 0; } @end");
    write_file("user.m", "#import <objc/NSObject.h>\n"
                         "@interface Fixed : NSObject { int i; } @end @implementation Fixed @end\n"
                         "int main(void) { [Fixed alloc]; }");
    shell("objro-cc -w -shared root.m -o root.so && objro-cc user.m -o user");
    assert_stops(RUN("env", "LD_PRELOAD=./root.so", "./user"),
                 "Fixed was compiled for a smaller NSObject");
}

Test(faults, a_cycle_of_superclasses_across_libraries_is_named)
{
    rebuild_upper("-DUPPER -DCYCLE");
    assert_stops(RUN("./program"), "form a cycle");
    assert_stops(RUN("sh", "-c", "ulimit -f 64; exec ./program walk >list"), "form a cycle");
}

Test(faults, a_missing_superclass_is_named)
{
    rebuild_upper("");
    result_t result = RUN("./program");
    cr_assert_eq(result.status, 127);
    assert_contains(result.err, "$_Upper");
}

Test(faults, a_superclass_that_is_no_longer_a_class_is_refused)
{
    rebuild_upper("-DUPPER -DNOT_A_CLASS=0");
    assert_stops(RUN("./program"), "is not a class");
    rebuild_upper("-DUPPER -DNOT_A_CLASS=1,2,3,4,5");
    assert_stops(RUN("./program"), "is not a class");
}
