// What the tools do to an output that is a symbolic link, and what they leave after a signal.
#include "tests/toolchain/support.h"

#include <signal.h>

TestSuite(outputs, .init = toolchain_enter, .fini = sandbox_leave);

Test(outputs, a_symbolic_link_is_written_through)
{
    shell("objro-cc -c shapes.m category.m many.m program.m && objro-cc *.o -o program\n"
          "cp '%s' . && mkdir links real",
          FIXTURE("swift/main.swift"));
    const char *commands[] = {"objro pack shapes.o -o",
                              "objro run -o",
                              "objro-cc -c shapes.m -o",
                              "objro-cc -S shapes.m -o",
                              "objro-cc -shared shapes.o -o",
                              "objro run -o /dev/null --svg",
                              "objro-cc -c main.swift -o /dev/null -emit-objc-header-path"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_setenv("COMMAND", commands[i], true);
        g_setenv("REST", strstr(commands[i], " run ") ? "./program" : "", true);
        shell("rm -f links/* real/*; : >real/old\n"
              "ln -s ../real/old links/old; ln -s ../real/new links/hop; ln -s hop links/new\n"
              "ln -s /proc/self/fd/3 links/open\n"
              "for name in old new open; do\n"
              "    exec 3>real/open; before=$(stat -c %%i real/open)\n"
              "    $COMMAND links/$name $REST\n"
              "    test -L links/$name; test -s real/$name\n"
              "    test $before = $(stat -c %%i real/open)\n"
              "done");
    }
    assert_refused("ln -s loop loop; objro pack shapes.o -o loop", "levels of symbolic links");
    shell("test -L loop");
}

Test(outputs, the_compiler_keeps_a_links_name_for_dependencies_and_keeps_the_link_on_an_error)
{
    write_file("bad.m", "not Objective-C");
    shell("mkdir real; ln -s real/one.o link.o\n"
          "objro-cc -fgnustep -MD -c shapes.m -olink.o\n"
          "test -L link.o; nm real/one.o | grep -q __objc_class_name_; grep -q '^link.o:' link.d\n"
          "objro-cc -MD -MF deps -MT named -c shapes.m -o link.o; grep -q '^named:' deps\n"
          "if objro-cc -c bad.m -o link.o 2>errors; then exit 1; fi; test -L link.o");
}

Test(outputs, no_signal_that_can_be_caught_leaves_scratch_files)
{
    // A linker that signals the driver, and waits to be ended.
    write_file("signaller", "#!/bin/sh\nkill -$SIGNAL $TOOL; exec sleep 60\n");
    shell("chmod +x signaller && objro-cc -c shapes.m");
    const int signals[] = {SIGQUIT, SIGABRT, SIGUSR1, SIGPIPE, SIGALRM, SIGXCPU, SIGRTMIN + 1};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        result_t result = try_shell("ulimit -c 0; exec env --default-signal SIGNAL=%d TOOL=$$ "
                                    "objro-cc --ld-path=./signaller -shared shapes.o -o out",
                                    signals[i]);
        cr_assert_eq(result.status, 128 + signals[i], "%s", result.err);
        assert_no_litter();
    }
}
