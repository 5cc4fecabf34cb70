// Images that an earlier release packed.
#include "tests/toolchain/support.h"

TestSuite(format, .init = toolchain_enter, .fini = sandbox_leave);

// Plain clang links it, so that today's packer has no hand in it.
Test(format, a_stored_image_of_version_1_is_read_and_runs)
{
    shell("cp '%s'/* . && cp \"$(uname -m).packed\" stored.o\n"
          "libraries='" LIBRARY_FLAGS "'\n"
          "'" CLANG "' -shared stored.o $libraries -lobjro -o stored.so\n"
          "objro-cc -I'%s' host.m $libraries -lobjro-loader -o host\n"
          "./host",
          FIXTURE("stress/version1"), FIXTURE(""));
    assert_contains(shell("objro dump aarch64.packed"), "@interface Derived : Stored");
}

Test(format, the_runtime_refuses_a_newer_version)
{
    shell("cp \"%s/$(uname -m).packed\" newer.o\n"
          "at=$(grep -aboP 'objro\\r' newer.o | cut -d: -f1)\n"
          "printf '\\143' | dd of=newer.o bs=1 seek=$((at + 8)) conv=notrunc status=none\n"
          "echo 'int main(void) {}' >main.c\n"
          "'" CLANG "' main.c newer.o" LIBRARY_FLAGS "-lobjro",
          FIXTURE("stress/version1"));
    assert_contains(RUN("./a.out").err, "a.out: its classes have format version 99");
}
