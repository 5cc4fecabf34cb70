// Images that an earlier release packed.
#include "tests/support/foundation.h"
#include "tests/toolchain/support.h"

TestSuite(format, .init = toolchain_enter, .fini = sandbox_leave);
TestSuite(format_foundation, .init = toolchain_enter, .fini = sandbox_leave);

// Plain clang links it, so that today's packer has no hand in it.
static void check_stored_image(const char *version)
{
    shell("cp '%s'/version1/* . && cp '%s/%s'/*.packed . && cp \"$(uname -m).packed\" stored.o\n"
          "libraries='" LIBRARY_FLAGS "'\n"
          "'" CLANG "' -shared stored.o $libraries -lobjro -o stored.so\n"
          "objro-cc -I'%s' host.m $libraries -lobjro-loader -o host\n"
          "./host",
          FIXTURE("stress"), FIXTURE("stress"), version, FIXTURE(""));
    assert_contains(shell("objro dump aarch64.packed"), "@interface Derived : Stored");
}

Test(format, a_stored_image_of_version_1_is_read_and_runs)
{
    check_stored_image("version1");
}

Test(format, a_stored_image_of_version_2_is_read_and_runs)
{
    check_stored_image("version2");
    write_file("sent.m", "#include <objc/runtime.h>\n#include <stdio.h>\n"
                         "int main(void) { puts(sel_getType_np(@selector(scale:))); }");
    cr_assert_str_eq(shell("objro-cc -I.. literals_host.m ./stored.so && ./a.out\n"
                           "objro-cc -fgnustep sent.m ./stored.so && ./a.out"),
                     "d20@0:8f16\n");
}

// Links the stored literals as a library and into the program, and packs them again.
static void check_narrow_literals(const char *flags)
{
    shell("cp '%s'/literals* . && cp \"literals-$(uname -m).packed\" old.o\n"
          "'" CLANG "' -shared old.o -o old.so && objro pack old.o -o again.o\n"
          "for old in ./old.so old.o again.o; do\n"
          "    objro-cc -I.. literals_host.m $old %s && ./a.out || exit\n"
          "done",
          FIXTURE("stress/version1"), flags);
}

Test(format, literals_of_version_1_are_right)
{
    check_narrow_literals("");
    shell("objro-cc -static -I.. literals_host.m old.o 2>/dev/null && ./a.out");
}

Test(format_foundation, base_reads_literals_of_version_1)
{
    foundation_t base = need_foundation();
    write_file("flags", g_strconcat(g_strjoinv("\n", base.compile_flags), "\n",
                                    g_strjoinv("\n", base.link_flags), NULL));
    check_narrow_literals("@flags");

    // Base comes later, and takes the place of the class that the literals had.
    write_file("late.m", "#import <objc/NSObject.h>\n#include <dlfcn.h>\n"
                         "extern NSString *stored_literals[];\n"
                         "int main(void) { int bytes = [stored_literals[1] length];\n"
                         "    if (!dlopen(\"./base.so\", RTLD_NOW)) return 2;\n"
                         "    return bytes != 10 || [stored_literals[1] length] != 7; }");
    shell("echo 'int unused;' >base.m && objro-cc -shared base.m -Wl,--no-as-needed @flags -o "
          "base.so\n"
          "objro-cc late.m old.o && ./a.out");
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
