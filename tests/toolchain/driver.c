// objro-cc in the place of clang.
#include "tests/toolchain/support.h"

TestSuite(driver, .init = toolchain_enter, .fini = sandbox_leave);

#define SOURCES "shapes.m category.m many.m program.m"
#define PLAIN_C "echo 'int main(void) { return 0; }' >plain.c\n"

Test(driver, every_step_can_be_taken_by_itself)
{
    shell("objro-cc -Werror -E shapes.m -o shapes.mi && objro-cc -Werror -c shapes.mi\n"
          "objro-cc -Werror -S category.m && objro-cc -Werror -c category.s\n"
          "objro-cc -Werror -fsyntax-only many.m && objro-cc -Werror -O2 -save-temps -c many.m\n"
          "objro-cc -Werror -O2 -no-integrated-cpp -c many.m && objro-cc -O2 -c many.mi\n"
          "objro-cc -Werror -x objective-c -c - -o program.o <program.m\n"
          "objro-cc -Werror shapes.o category.o many.o program.o && ./a.out");
    assert_no_litter();
}

Test(driver, preprocessing_adds_nothing_of_its_own)
{
    cr_assert_str_eq(shell("echo 'int i;' | objro-cc -E -P -x objective-c -"), "int i;\n");
    cr_assert_str_eq(shell("objro-cc -MM shapes.m"), "shapes.o: shapes.m shapes.h\n");
    cr_assert_str_eq(shell("objro-cc -MMD -MF list -MT target -c shapes.m && cat list"),
                     "target: shapes.m shapes.h\n");
}

Test(driver, it_adds_no_warning_in_any_language)
{
    shell(PLAIN_C "echo >empty.S; echo >empty.s; cp plain.c plain.cpp; cp plain.c plain.m\n"
                  "cp plain.c plain.mm\n"
                  "for file in plain.c plain.cpp plain.m plain.mm empty.S empty.s; do\n"
                  "    objro-cc -Weverything -Werror -c $file\n"
                  "done\n"
                  "objro-cc -std=c89 -pedantic-errors -Wsystem-headers -Werror plain.m");
}

Test(driver, probes_get_clangs_answers)
{
    shell("export OBJRO_CLANG=clang-14\n"
          "for probe in --version -dumpversion -dumpmachine -print-search-dirs "
          "-print-prog-name=ld -print-file-name=libc.so -Wl,--version; do\n"
          "    test \"$(objro-cc $probe)\" = \"$(clang-14 $probe)\"\n"
          "done\n"
          "test \"$(objro-c++ -v 2>&1)\" = \"$(clang++-14 -v 2>&1)\"");
    assert_contains(shell("objro-cc --help"), "objro-cc main.m -o program");
    assert_refused("objro-cc", "no input files");
    assert_refused("OBJRO_CLANG=missing-clang objro-cc -c shapes.m", "cannot run missing-clang");
}

Test(driver, a_plain_c_link_is_untouched)
{
    write_file("main.c", "int object_new(void); int main(void) { return object_new(); }");
    write_file("object.c", "int object_new(void) { return 0; }");
    shell("export OBJRO_CLANG=clang-14\n"
          "objro-cc -c main.c object.c && objro-cc main.o object.o -lm -o ours\n"
          "clang-14 main.o object.o -lm -o theirs && cmp ours theirs");
}

Test(driver, c_that_uses_blocks_or_introspection_gets_the_runtime)
{
    write_file("blocks.c",
               "#include <Block.h>\n"
               "int main(int n, char **v) { return Block_copy(^{ return n - 1; })(); }");
    write_file("names.c", "#include <objc/runtime.h>\n"
                          "int main(void) { return !sel_registerName(\"name\"); }");
    shell("objro-cc blocks.c && ./a.out && objro-cc -flto blocks.c && ./a.out\n"
          "objro-cc names.c && ./a.out");
}

Test(driver, flags_for_other_runtimes_mean_ours)
{
    shell("objro-cc -fgnu-runtime -fobjc-runtime=gnustep-2.0 -fnext-runtime "
          "-fno-data-sections " SOURCES " -lobjc && ./a.out");
    const char *needed = shell("readelf -d a.out");
    assert_contains(needed, "libobjro.so");
    cr_assert_null(strstr(needed, "libobjc"));
}

Test(driver, response_files_and_odd_paths_are_read_as_clang_reads_them)
{
    write_file("outer", "\xef\xbb\xbf@inner\r\n-o \"caf\xc3\xa9 #1/the program\"\r\n");
    write_file("inner", "'caf\xc3\xa9 #1/the shapes.m' many.m program.m -fuse-ld=gold -ObjC\r\n"
                        "caf\xc3\xa9\\ #1/lib\\ $x.a");
    shell("folder='caf\xc3\xa9 #1'; mkdir \"$folder\"; cp shapes.m \"$folder/the shapes.m\"\n"
          "objro-cc -c category.m && ar rc \"$folder\"/'lib $x.a' category.o\n"
          "TMPDIR=$PWD/$folder objro-cc -I. @outer && \"$folder/the program\"\n"
          "readelf -n \"$folder/the program\" | grep -q gold");
}

Test(driver, a_link_can_be_longer_than_a_command)
{
    shell("seq 90000 | sed 's/.*/-Wl,--no-as-needed,--as-needed/' >long\n"
          "objro-cc @long " SOURCES " && ./a.out");
}

Test(driver, precompiled_headers_are_used)
{
    shell("printf '#import <objc/NSObject.h>\\n#define FROM_PREFIX 0\\n' >prefix.h\n"
          "objro-cc -x objective-c-header prefix.h -o prefix.h.gch\n"
          "echo 'int main(void) { return [NSObject new] ? FROM_PREFIX : 1; }' >main.m\n"
          "objro-cc -Werror -include prefix.h main.m && ./a.out\n"
          "objro-cc -### -include prefix.h -c main.m 2>&1 | grep -q -- -include-pch");
}

Test(driver, modules_give_objros_root_class_under_gnusteps_headers_too)
{
    shell("objro-gnustep-cc -fmodules -fmodules-cache-path=cache -c shapes.m");
}

Test(driver, parallel_links_in_one_folder_do_not_meet)
{
    shell("objro-cc -c " SOURCES "\n"
          "seq 6 | xargs -P 6 -I N objro-cc shapes.o category.o many.o program.o -o programN\n"
          "for n in 2 3 4 5 6; do cmp program1 program$n; done; ./program1");
    assert_no_litter();
}

Test(driver, a_response_file_that_names_itself_is_refused)
{
    write_file("loop", "@loop");
    assert_refused("objro-cc @loop shapes.m -o out", "nested more than");
}

Test(driver, a_popped_state_no_longer_applies_to_archives)
{
    shell("objro-cc -c shapes.m many.m && ar qc libmany.a many.o\n"
          "objro-cc -fobjc-runtime=macosx-11 -shared shapes.m -L. "
          "-Wl,--push-state,--whole-archive -lmany -Wl,--pop-state -o with.so\n"
          "objro-cc -shared shapes.o -L. -Wl,--push-state,--whole-archive,--pop-state -lmany "
          "-o without.so");
    assert_contains(shell("objro verify with.so"), " 13 classes");
    assert_contains(shell("objro verify without.so"), " 3 classes");
}

Test(driver, errors_leave_no_output)
{
    write_file("bad.m", "int f(void) { return undeclared; }");
    assert_refused("objro-cc shapes.m bad.m -o out", "bad.m:1:22: error");
    assert_refused("objro-cc program.m -o out", "OBJC_CLASS_$_Shape");
    assert_refused("objro-cc shapes.m -fuse-ld=missing -o out", "invalid linker name");
    assert_refused("objro-cc -shared shapes.m -o missing/out", "missing/out");
    assert_refused(
        "objro-cc -c shapes.m && ar rc whole.a shapes.o && head -c 3000 whole.a >short.a\n"
        "objro-cc program.m short.a -o out",
        "short.a");
}

Test(driver, an_input_is_never_overwritten)
{
    shell("objro-cc -c shapes.m && cat shapes.m shapes.o >before");
    assert_refused("objro-cc -c shapes.m -o ./shapes.m", "both an input and the output");
    assert_refused("objro-cc -shared shapes.o -o shapes.o", "both an input and the output");
    shell("cat shapes.m shapes.o | cmp - before");
}

Test(driver, a_link_that_skips_the_packer_says_what_to_do)
{
    shell("objro-cc -c category.m");
    const char *cure = "link with objro-cc, or run objro pack";
    assert_refused("gcc -shared category.o -o out", cure);
    assert_refused("gcc -shared -fuse-ld=gold -Wl,--gc-sections category.o -o out", cure);
    assert_refused("gcc -shared -fuse-ld=lld -Wl,--gc-sections category.o -o out", cure);
}

Test(driver, other_targets_are_refused)
{
    const char *message = "objro builds for x86_64-linux-gnu and aarch64-linux-gnu";
    assert_refused("objro-cc --target=riscv64-linux-gnu -c shapes.m -o out", message);
    assert_refused("objro-cc -target x86_64-apple-macos -c shapes.m -o out", message);
    assert_refused("objro-cc --target=aarch64-linux-musl -c shapes.m -o out", message);
    assert_refused("objro-cc -m32 -c shapes.m -o out", message);
}

Test(driver, the_linkers_list_of_dependencies_names_the_real_files)
{
    shell("objro-cc -c " SOURCES " && ar rc libshapes.a shapes.o");
    for (const char *const *linker = (const char *[]){"bfd", "lld", NULL}; *linker; linker++) {
        shell("objro-cc -fuse-ld=%s category.o many.o program.o libshapes.a -o program "
              "-Wl,--dependency-file=list\n"
              "printf 'include list\\nprogram:\\n\\tfalse\\n' >rules && make -sf rules program",
              *linker);
        cr_assert_neq(try_shell("make -qf rules -W many.o program").status, 0);
        cr_assert_neq(try_shell("make -qf rules -W libshapes.a program").status, 0);
    }
}

Test(driver, a_signal_leaves_no_half_written_output_and_no_temporary_file)
{
    // A linker that writes half of its output, signals the driver, and waits to be ended.
    write_file("linker", "#!/bin/sh\n"
                         "while [ \"$1\" != -o ]; do shift; done\n"
                         "echo half >\"$2\"; kill -$SIGNAL $DRIVER; exec sleep 60\n");
    shell("chmod +x linker && echo old >kept");
    for (const int *number = (int[]){SIGHUP, SIGINT, SIGTERM, SIGKILL, 0}; *number; number++) {
        result_t result = try_shell("exec env --default-signal SIGNAL=%d DRIVER=$$ objro-cc "
                                    "--ld-path=./linker -shared shapes.m -o kept",
                                    *number);
        cr_assert_eq(result.status, 128 + *number, "%s", result.err);
        // After SIGKILL, nothing waits for objro-ld to finish.
        shell("for try in $(seq 200); do test -e kept || exit 0; sleep 0.05; done; exit 1");
        if (*number != SIGKILL) assert_no_litter();
    }
}
