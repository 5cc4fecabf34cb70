// The racing programs as users would check theirs: with ThreadSanitizer, on an ordinary libobjro.
#include "tests/toolchain/support.h"

TestSuite(races, .init = toolchain_enter, .fini = sandbox_leave);

Test(races, thread_sanitizer_makes_no_false_report)
{
    shell("cp -R '%s'/* . && build() { objro-cc -g -O1 -fsanitize=thread -I.. \"$@\"; }\n"
          "build -shared parts/marker.m -o marker.so\n"
          "build -rdynamic racing_classes.m parts/host.m -o classes\n"
          "./classes\n"
          "build racing_objects.m -o objects\n"
          "./objects\n"
          "build racing_forks.m -o forks\n"
          "./forks",
          FIXTURE("behaviour"));
}
