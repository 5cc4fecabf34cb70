// Options and surroundings that change where a linker reads and writes.
#include "tests/toolchain/support.h"

#include <sys/stat.h>

static void enter(void)
{
    toolchain_enter();
    write_file("box.h", "#import <objc/NSObject.h>\n@interface Box : NSObject - (int)value; @end");
    write_file("box.m",
               "#import \"box.h\"\n@implementation Box - (int)value { return VALUE; } @end");
    write_file("main.m", "#import \"box.h\"\nint main(void) { return [[Box new] value]; }");
    shell("objro-cc -DVALUE=0 -c box.m main.m; ar qc libbox.a box.o");
}

TestSuite(link_options, .init = enter, .fini = sandbox_leave);

static void write_wrapper(const char *body)
{
    g_autofree char *text = g_strconcat("#!/bin/bash\n", body, NULL);
    write_file("wrapper", text);
    cr_assert(chmod("wrapper", S_IRWXU) == 0);
}

Test(link_options, every_spelling_of_the_output_gets_the_real_program)
{
    shell("for option in -oprogram -o,program --output=program --outp=program; do\n"
          "    objro-cc main.o libbox.a -Wl,$option; ./program; rm program\n"
          "done");
}

Test(link_options, a_trial_that_goes_astray_is_an_error)
{
    write_wrapper("exec ld \"$@\" -o out");
    assert_refused("objro-cc --ld-path=./wrapper main.o libbox.a -o out", "did not write");
}

Test(link_options, options_that_cannot_work_are_refused_but_not_for_c)
{
    assert_refused("objro-cc -fuse-ld=gold -Wl,--incremental main.o box.o -o out", "--incremental");
    assert_refused("objro-cc -fuse-ld=mold -Wl,-C,. main.o box.o -o out", "-C cannot be used");
    shell("echo 'int main(void) { return 0; }' | objro-cc -fuse-ld=mold -Wl,-C,. -xc -; ./a.out");
}

Test(link_options, a_wrapper_may_link_other_files_than_those_named)
{
    shell("objro-cc -DVALUE=7 -c box.m -o other.o\n"
          "mkdir there; cp main.o there; cp other.o there/box.o");
    write_wrapper("exec ld \"${@/#box.o/other.o}\"");
    cr_assert_eq(try_shell("objro-cc --ld-path=./wrapper main.o box.o; ./a.out").status, 7);
    write_wrapper("cd there && exec ld \"$@\"");
    cr_assert_eq(try_shell("objro-cc --ld-path=./wrapper main.o box.o; there/a.out").status, 7);
}

Test(link_options, a_wrapper_may_copy_its_inputs)
{
    write_wrapper("mkdir -p copies; cp main.o libbox.a copies && cd copies && exec ld \"$@\"");
    shell("objro-cc --ld-path=./wrapper main.o libbox.a; copies/a.out");
}

Test(link_options, shuffled_sections_do_not_change_which_category_wins)
{
    write_file("more.m", "#import \"box.h\"\n"
                         "@implementation Box (NAME) - (int)value { return VALUE; } @end");
    shell(
        "for n in 1 2 3 0; do objro-cc -w -DNAME=C$n -DVALUE=$n -c more.m -o more$n.o; done\n"
        "objro-cc -fuse-ld=lld '-Wl,--shuffle-sections=*=-1' main.o libbox.a more[123].o more0.o\n"
        "./a.out");
}

Test(link_options, a_configuration_file_may_choose_the_linker)
{
    assert_contains(shell("echo -fuse-ld=lld >my.cfg; objro-cc --config ./my.cfg main.o box.o\n"
                          "./a.out; readelf -p .comment a.out"),
                    "LLD");
}

Test(link_options, a_script_that_clang_puts_last_may_name_inputs)
{
    write_file("script", "INPUT(libbox.a) SECTIONS { .more : { *(.more) } } INSERT AFTER .data;");
    shell("objro-cc -static main.o -T script; ./a.out; objro-cc main.o -T script; ./a.out");
}

Test(link_options, archives_may_be_in_bsds_formats)
{
    shell("objro-cc -c shapes.m category.m many.m program.m; cp shapes.o a_name_that_is_long.o\n"
          "for format in bsd darwin; do\n"
          "    llvm-ar-19 --format=$format qcs $format.a a_name_that_is_long.o category.o many.o\n"
          "    for ld in lld mold; do objro-cc -fuse-ld=$ld program.o -ObjC $format.a; ./a.out; "
          "done\n"
          "done");
}

Test(link_options, no_standard_file_and_no_temporary_folder_is_needed)
{
    shell("objro-cc main.o libbox.a -o one <&-; ./one\n"
          "objro-cc main.o libbox.a -o two <&- >&- 2>&-; ./two\n"
          "TMPDIR=/proc objro-cc main.o libbox.a -o three; ./three");
}

Test(link_options, an_error_that_stops_the_trial_is_told_of_the_real_object)
{
    shell("echo '__attribute__((visibility(\"hidden\"))) int absent(void);' >absent.h\n"
          "objro-cc -include absent.h '-DVALUE=absent()' -c box.m; ar r libbox.a box.o");
    result_t result = try_shell("objro-cc main.o libbox.a -o out");
    cr_assert_neq(result.status, 0);
    assert_contains(result.err, "libbox.a(box.o): in function `-[Box value]'");
    cr_assert(!strstr(result.err, "trial") && !strstr(result.err, "objro: link"), "%s", result.err);
}

Test(link_options, a_missing_class_is_blamed_on_the_code_that_uses_it)
{
    write_file("more.m",
               "#import \"box.h\"\n@interface Crate : Box @end @implementation Crate @end\n"
               "@implementation Box (More) - (void)more {} @end");
    shell("objro-cc -O2 -c more.m");
    for (const char *const *ld = (const char *[]){"bfd", "gold", "lld", "mold", NULL}; *ld; ld++) {
        result_t result = try_shell("objro-cc -fuse-ld=%s main.o more.o -o out", *ld);
        cr_assert_neq(result.status, 0);
#define MISSING ": undefined class Box (OBJC_CLASS_$_Box), used "
        assert_contains(result.err, "main.o" MISSING "in main\n");
        assert_contains(result.err, "more.o" MISSING "as the superclass of Crate\n");
        assert_contains(result.err, "more.o" MISSING "for the category More\n");
        cr_assert(!strstr(result.err, "objro-classes") && !strstr(result.err, "objro."), "%s",
                  result.err);
    }
}

Test(link_options, the_macs_flags_load_archives_whole)
{
    write_file("more.m", "#import \"box.h\"\n"
                         "@implementation Box (More) - (int)value { return 7; } @end");
    shell(
        "objro-cc -w -c more.m; ar qc libmore.a more.o; objro-cc main.o box.o libmore.a; ./a.out");
    static const char *const lines[] = {
        "-all_load -L. -lbox -lmore -lbox -static", "libbox.a libmore.a -Wl,-all_load",
        "libbox.a -force_load libmore.a", "libmore.a libbox.a -Wl,-force_load,libmore.a"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        cr_assert_eq(try_shell("objro-cc -Werror main.o %s; ./a.out", lines[i]).status, 7, "%s",
                     lines[i]);
}

Test(link_options, a_makefile_for_the_mac_builds_a_library_and_a_program)
{
    write_file("spare.c", "int spare(void) { return 1; }");
    shell("mkdir lib; arch=$(uname -m | sed s/aarch64/arm64/)\n"
          "objro-cc -Werror -arch $arch -dynamiclib box.o -install_name @rpath/libkit.dylib "
          "-compatibility_version 1 -current_version 1.2 -o lib/libkit.dylib\n"
          "objro-cc -Werror main.o spare.c -dead_strip -Llib -lkit -Wl,-rpath,@loader_path/lib\n"
          "(cd lib; ../a.out); test -z \"$(nm a.out | grep spare)\"\n"
          "objro-cc -Werror -bundle -undefined dynamic_lookup main.o -o main.bundle");
    assert_refused("objro-cc -bundle -undefined error main.o -o out", "undefined class Box");
    assert_refused("objro-cc -arch ppc main.o box.o -o out", "-arch ppc");
}
