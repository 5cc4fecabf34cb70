// Images that an earlier release packed.
#include "tests/toolchain/support.h"

TestSuite(format, .init = toolchain_enter, .fini = sandbox_leave);

// Plain clang links it, so that today's packer has no hand in it.
Test(format, a_stored_image_of_version_1_is_read_and_runs)
{
    shell("cp '%s'/* . && cp \"$(uname -m).packed\" stored.o\n"
          "libraries='-L" BUILD_DIR "/.libs -Wl,-rpath," BUILD_DIR "/.libs'\n"
          "'" CLANG "' -shared stored.o $libraries -lobjro -o stored.so\n"
          "objro-cc -I'%s' host.m $libraries -lobjro-loader -o host\n"
          "./host",
          FIXTURE("stress/version1"), FIXTURE(""));
    assert_contains(shell("objro dump aarch64.packed"), "@interface Derived : Stored");
}
