// Programs and libraries survive what packagers do to them, and plug-ins can bring their own
// runtime.
#include "tests/toolchain/support.h"

#include <criterion/parameterized.h>

TestSuite(packaging, .init = toolchain_enter, .fini = sandbox_leave);

typedef struct {
    char flags[32];
} way_t;

ParameterizedTestParameters(packaging, files_survive_each_edit)
{
    static way_t ways[] = {{"-fuse-ld=bfd -pie"},
                           {"-fuse-ld=bfd -no-pie"},
                           {"-fuse-ld=gold -no-pie"},
                           {"-fuse-ld=lld -pie"},
                           {"-fuse-ld=mold -pie"}};
    return cr_make_param_array(way_t, ways, G_N_ELEMENTS(ways));
}

// Commands for the file $f. Those that need more room make patchelf move sections.
static const char *const edits[] = {
    "patchelf --set-rpath \"$long:$PWD\" $f",
    "patchelf --add-rpath \"$long\" $f",
    "patchelf --force-rpath --set-rpath \"$PWD:$long\" $f",
    "patchelf --shrink-rpath $f",
    "patchelf --remove-rpath $f",
    "patchelf --add-needed libm.so.6 $f; patchelf --remove-needed libm.so.6 $f",
    "patchelf --replace-needed libshapes.so \"$PWD/././././libshapes.so\" $f",
    "test $f = program || patchelf --set-soname $f $f; patchelf --no-default-lib $f",
    "test $f != program || patchelf --set-interpreter /.$(patchelf --print-interpreter $f) $f",
    "strip --remove-section=.comment --remove-section=.note $f",
    "strip --strip-unneeded $f; patchelf --set-rpath \"$long\" $f",
    "llvm-strip-19 --strip-sections $f",
    "objcopy --only-keep-debug $f dbg; objcopy --strip-debug --add-gnu-debuglink=dbg $f",
    "objcopy --compress-debug-sections $f",
    "debugedit -b \"$top\" -d /usr/src/debug/a-longer-name -i $f",
};

ParameterizedTest(way_t *way, packaging, files_survive_each_edit)
{
    // The library has two images. The program's constructors come before and after its own.
    write_file("early.c", "__attribute__((constructor(1))) static void first(void) {}\n"
                          "__attribute__((constructor)) static void last(void) {}");
    shell("objro-cc -w -gdwarf-4 -c shapes.m category.m many.m program.m early.c\n"
          "mkdir built && objro pack many.o -o packed.o\n"
          "cp -L " BUILD_DIR "/.libs/libobjro.so.? built\n"
          "objro-cc %s -Qunused-arguments -shared shapes.o packed.o -Wl,--build-id -o "
          "built/libshapes.so\n"
          "objro-cc %s early.o program.o category.o -Lbuilt -lshapes -Wl,--build-id -o "
          "built/program",
          way->flags, way->flags);
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        // The other tools may warn of a linker's habits.
        result_t result = try_shell(
            "top=$PWD long=$(seq -s: -f /nowhere/%%g 400); rm -rf edited; cp -R built edited\n"
            "cd edited; for f in program lib*; do\n"
            "    case $f in libobjro*) ;; *) patchelf --shrink-rpath --allowed-rpath-prefixes "
            "/none $f;; esac\n"
            "    %s\n"
            "done\n"
            "LD_LIBRARY_PATH=$PWD:$(dirname $(gcc -print-file-name=libc.so.6)) ./program\n"
            "objro verify libshapes.so program libobjro*",
            edits[i]);
        cr_expect_eq(result.status, 0, "%s: %s\n%s%s", way->flags, edits[i], result.out,
                     result.err);
    }
}

Test(packaging, a_stored_image_of_version_1_survives_patchelf)
{
    shell("cp '%s'/* . && cp \"$(uname -m).packed\" stored.o\n"
          "'" CLANG "' -shared stored.o" LIBRARY_FLAGS "-lobjro -o stored.so\n"
          "objro-cc -I'%s' host.m" LIBRARY_FLAGS "-lobjro-loader -o host\n"
          "note() { readelf -SW stored.so | grep -o '.note.objro.*'; }\n"
          "before=$(note); patchelf --add-rpath \"$(seq -s: 400)\" stored.so\n"
          "test \"$before\" != \"$(note)\" && ./host",
          FIXTURE("stress/version1"), FIXTURE(""));
}

Test(packaging, a_note_that_leads_nowhere_is_not_followed)
{
    shell("objro-cc shapes.m category.m many.m program.m\n"
          "at=$(readelf -SW a.out | sed -n 's/.*note.objro *NOTE *[0-9a-f]* "
          "\\([0-9a-f]*\\).*/\\1/p')\n"
          "printf '\\160' | dd of=a.out bs=1 seek=$((0x$at + 23)) conv=notrunc status=none");
    result_t result = RUN("./a.out");
    cr_assert_eq(result.status, 128 + SIGABRT);
    assert_contains(result.err, "ELF note");
    assert_refused("objro verify a.out", "a note leads to no image");
}

// Plug-ins A and B each add a category to NSObject, and must see only their own.
static void assert_plugins_keep_apart(const char *link)
{
    shell("for name in A B; do objro-cc -DNAME=$name -c private.m -o $name.o; %s; done\n"
          "gcc private_host.c && ./a.out",
          link);
}

Test(packaging, renamed_copies_of_the_runtime_keep_to_their_own_images)
{
    assert_plugins_keep_apart(
        "objro-cc -shared $name.o -o $name.so -Wl,-rpath,\"$PWD\"\n"
        "old=$(patchelf --print-needed $name.so | grep libobjro) new=libobjro-$name.so\n"
        "cp -L " BUILD_DIR "/.libs/$old $new && patchelf --set-soname $new $new\n"
        "patchelf --replace-needed $old $new $name.so");
}

Test(packaging, a_plugin_can_hold_the_static_runtime)
{
    assert_plugins_keep_apart(
        "objro-cc -shared $name.o -Wl,-Bstatic -lobjro -Wl,-Bdynamic,-z,defs,-z,text -o $name.so\n"
        "test -z \"$(patchelf --print-needed $name.so | grep objro)\"");
}
