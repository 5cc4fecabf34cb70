// A message to a freed object, with zombies and under AddressSanitizer.
#include "tests/inspect/samples.h"

#include <signal.h>

TestSuite(freed, .init = sandbox_enter, .fini = sandbox_leave);

static const char *const uses[] = {"poke", "large", "retain", "release", "autorelease"};

Test(freed, a_zombie_stops_the_program_with_its_class_and_the_selector)
{
    MUST_RUN(OBJRO_CC, "-O2", FIXTURE("inspect/freed.m"), "-o", "freed");
    g_setenv("OBJRO_ZOMBIES", "1", true);
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        result_t result = RUN("./freed", uses[i]);
        cr_assert_eq(result.status, 128 + SIGABRT, "%s: %s", uses[i], result.err);
        assert_contains(result.err, g_strdup_printf("-[Victim %s]: message sent to deallocated "
                                                    "instance 0x",
                                                    uses[i]));
    }
    MUST_RUN("./freed", "weak"); // a right program still runs
}

Test(freed, address_sanitizer_names_the_place_that_freed_it)
{
    MUST_RUN(OBJRO_CC, "-g", "-fsanitize=address", FIXTURE("inspect/freed.m"), "-o", "freed");
    const char *report = "(?s)heap-use-after-free.* in main .*freed by.* in let_go ";
    assert_matches(RUN("./freed", "poke").err, report);
    g_setenv("ASAN_OPTIONS", "symbolize=0", true); // which takes most of the time
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++) {
        assert_matches(RUN("./freed", uses[i]).err, "(?s)heap-use-after-free.*freed by thread T0");
        assert_matches(RUN("./freed", uses[i], "thread").err,
                       "(?s)use-after-free.*freed by thread T1");
    }
    assert_contains(RUN("./freed", "wild").err, "SEGV on unknown address");
    MUST_RUN("./freed", "weak");
}
