// Particular links in which objro-ld must not get in the linker's way.
#include "tests/toolchain/support.h"

TestSuite(linker, .init = toolchain_enter, .fini = sandbox_leave);

#define ROOT "#import <objc/NSObject.h>\n"
#define COMPILE "objro-cc -c shapes.m category.m many.m program.m\n"
#define EACH_LINKER(commands) "for ld in bfd gold lld mold; do\n" commands "\ndone\n"

Test(linker, an_archive_is_found_in_the_linkers_own_folders)
{
    shell(COMPILE "mkdir hidden && ar qc hidden/libshapes.a shapes.o many.o category.o\n"
                  "printf '#!/bin/sh\\nexec ld \"$@\" -Lhidden' >wrapper && chmod +x wrapper\n"
                  "objro-cc --ld-path=./wrapper program.o -ObjC -lshapes && ./a.out");
}

Test(linker, as_needed_keeps_categories_from_the_linkers_own_folders)
{
    shell(COMPILE "mkdir hidden && objro-cc -shared shapes.o many.o -o libshapes.so\n"
                  "objro-cc -shared category.o -L. -lshapes -o hidden/libcategory.so\n"
                  "printf '#!/bin/sh\\nexec ld \"$@\" -Lhidden' >wrapper && chmod +x wrapper\n"
                  "objro-cc --ld-path=./wrapper program.o -Wl,--as-needed -lcategory -L. -lshapes\n"
                  "LD_LIBRARY_PATH=.:hidden ./a.out every_kind_of_reference_works");
}

Test(linker, objc_keeps_members_of_any_archive_under_any_linker)
{
    shell(COMPILE
          "ar qc libfull.a shapes.o many.o category.o\n"
          "ar qcT libthin.a shapes.o many.o category.o\n" EACH_LINKER(
              "objro-cc -fuse-ld=$ld program.o -ObjC libfull.a && ./a.out\n"
              "objro-cc -fuse-ld=$ld program.o -ObjC libthin.a && ./a.out") "objro-cc -r -ObjC "
                                                                            "libfull.a -o all.o\n"
                                                                            "objro-cc program.o "
                                                                            "all.o -ObjC libfull.a "
                                                                            "&& ./a.out");
}

Test(linker, a_member_is_taken_for_a_class_that_has_no_methods)
{
    write_file("bare.m",
               ROOT "@interface Bare : NSObject @end @implementation Bare @end\n"
                    "extern int status;\n"
                    "__attribute__((constructor)) static void start(void) { status = 0; }");
    write_file("main.m", ROOT "@interface Bare : NSObject @end int status = 1;\n"
                              "int main(void) { return [Bare new] ? status : 2; }");
    shell("objro-cc -c bare.m main.m; ar qc libbare.a bare.o\n" EACH_LINKER(
        "objro-cc -fuse-ld=$ld main.o libbare.a; ./a.out"));
}

Test(linker, a_thin_archive_may_name_a_full_one)
{
    shell(COMPILE "ar qc libinner.a shapes.o category.o many.o; ar qcT libouter.a libinner.a\n"
                  "for ld in bfd gold; do\n"
                  "    objro-cc -fuse-ld=$ld program.o -ObjC libouter.a; ./a.out\n"
                  "    objro-cc -fuse-ld=$ld program.o category.o many.o libouter.a; ./a.out\n"
                  "done");
}

Test(linker, bitcode_can_go_through_a_relocatable_link)
{
    write_file("aligned.m", "_Alignas(64) char line[64];");
    shell("objro-cc -flto -c shapes.m category.m aligned.m\n"
          "objro-cc -flto -fuse-ld=lld-19 -r shapes.o category.o aligned.o -o part.o\n"
          "objro-cc -fuse-ld=lld part.o many.m program.m; ./a.out");
}

Test(linker, scripts_and_messages_know_files_by_their_own_names)
{
    write_file("placed.m", ROOT "__attribute__((section(\"mine\"))) int placed = 1;\n"
                                "void absent(void); void use(void) { [NSObject new]; absent(); }");
    write_file("script",
               "SECTIONS { .chosen : { *libplaced.a:placed.o(mine) } } INSERT AFTER .data");
    shell(
        "objro-cc -c placed.m && ar qc libplaced.a placed.o\n"
        "for ld in bfd lld; do\n"
        "    objro-cc -fuse-ld=$ld -shared -Wl,-u,use,-T,script,-Map=map libplaced.a -o placed.so\n"
        "    objdump -t placed.so | grep -q '[.]chosen.* placed$'\n"
        "    grep -qF 'libplaced.a(placed.o)' map\n"
        "done");
    assert_refused("objro-cc -fuse-ld=lld -shared -Wl,-u,use,-z,defs libplaced.a -o out",
                   "placed.o:(use) in archive libplaced.a");
}

Test(linker, files_that_are_named_after_the_output_are_beside_it)
{
    shell("objro-cc -shared shapes.m -Wl,-Map=%%.map -o first && test -s first.map\n"
          "objro-cc -shared shapes.m -fuse-ld=lld -Wl,--time-trace -o second\n"
          "test -s second.time-trace");
}

Test(linker, what_the_linker_prints_is_printed_once)
{
    shell(COMPILE "ar qc libshapes.a shapes.o many.o && echo 'INPUT(libshapes.a)' >script");
    cr_assert_str_eq(shell("objro-cc program.o category.o -Wl,script,--trace | grep -c category.o"),
                     "1\n");
}

Test(linker, the_order_of_sections_does_not_matter)
{
    shell("objro-cc -ffunction-sections -fuse-ld=lld '-Wl,--shuffle-sections=*=7' shapes.m "
          "category.m many.m program.m && ./a.out");
}

Test(linker, a_linker_that_cannot_preload_is_given_the_files_by_name)
{
    shell(COMPILE
          "mkdir lib && ar qc libmany.a many.o && ar qcT lib/libshapes.a shapes.o\n"
          "printf '#!/bin/sh\\nexec env -u LD_PRELOAD ld \"$@\"' >wrapper && chmod +x wrapper\n"
          "objro-cc --ld-path=./wrapper program.o category.o -ObjC libmany.a -Llib -lshapes\n"
          "./a.out");
}

Test(linker, a_damaged_member_matters_only_if_it_is_needed)
{
    write_file("bad.s", ".section objc_msgrefs\n.quad 0\n.globl bad\nbad:");
    shell(COMPILE "objro-cc -c bad.s && ar qc libshapes.a bad.o shapes.o\n"
                  "objro-cc program.o category.o many.o libshapes.a && ./a.out");
    assert_refused("objro-cc -shared -Wl,-u,bad libshapes.a -o out",
                   "libshapes.a(bad.o): cannot pack section objc_msgrefs");
}

Test(linker, a_member_is_taken_for_the_protocol_that_it_defines)
{
    write_file("user.m", ROOT "@protocol P; @interface User : NSObject <P> @end\n"
                              "@implementation User @end");
    write_file("definer.m",
               "@protocol P - (void)method; @end void *p(void) { return @protocol(P); }");
    shell("objro-cc -w -c user.m definer.m && ar qc libdefiner.a definer.o\n" EACH_LINKER(
        "objro-cc -fuse-ld=$ld -shared user.o libdefiner.a -o user.so\n"
        "objro dump user.so | grep -q method; nm -D user.so | grep -q ' T p$'"));
}

Test(linker, compressed_debug_information_is_kept)
{
    shell("for how in zlib zstd; do\n"
          "    objro-cc -g -gz=$how -c shapes.m category.m\n"
          "    objro-cc -fuse-ld=lld-19 -shared shapes.o category.o -o linked.so\n"
          "    objro pack shapes.o category.o -o packed.o && gcc -shared packed.o -o packed.so\n"
          "    for file in linked.so packed.so; do\n"
          "        at=$(nm $file | grep -F 'Perimeter) perimeter' | cut -d' ' -f1)\n"
          "        llvm-addr2line-19 -fe $file $at | xargs | grep -q 'perimeter.*category.m:5'\n"
          "    done\n"
          "done");
}

Test(linker, the_added_object_keeps_the_marks_of_branch_protection)
{
    write_file("marked.m", "__attribute__((objc_root_class)) @interface Root @end\n"
                           "@implementation Root - (void)method {} @end");
    // Empty libraries take the place of the runtime's, which need not be marked for this.
    shell("mark() {\n"
          "    set -- --target=$1-linux-gnu $2 -w -fuse-ld=lld -shared -nostdlib -L.\n"
          "    '" CLANG "' \"$@\" -xc /dev/null -o libobjro.so\n"
          "    echo '!<arch>' >libobjro-send.a\n"
          "    objro-cc \"$@\" marked.m -o marked.so && readelf -n marked.so\n"
          "}\n"
          "mark x86_64 -fcf-protection | grep -q 'IBT, SHSTK'\n"
          "mark aarch64 -mbranch-protection=standard | grep -q 'BTI, PAC'\n"
          "test -z \"$(mark aarch64 -O1 | grep BTI)\"");
}

Test(linker, the_blocks_runtime_is_ours)
{
    write_file("blocks.c",
               "#include <Block.h>\nint main(void) { return Block_copy(^{ return 0; })(); }");
    write_file("libBlocksRuntime.a", "not a library");
    assert_contains(shell("objro-cc blocks.c -L. -Wl,-Bstatic -lBlocksRuntime -Wl,-Bdynamic && "
                          "./a.out && readelf -d a.out"),
                    "libobjro.so");
}

Test(linker, libraries_with_a_class_of_one_name_each_catch_their_own)
{
    write_file("error.h", ROOT "ATTRIBUTE @interface Error : NSObject @end");
    write_file("error.m", "#import \"error.h\"\n@implementation Error @end");
    write_file("catch.m", "#import \"error.h\"\n"
                          "int NAME(void) { @try { @throw [Error new]; }\n"
                          "    @catch (Error *e) { return 0; } @catch (id e) { return 1; } }");
    write_file("main.c",
               "int first(void), second(void); int main(void) { return first() + second(); }");
    shell(
        "for attribute in '' '__attribute__((objc_exception))'; do\n"
        "    for name in first second; do\n"
        "        objro-cc -DATTRIBUTE=$attribute -DNAME=$name -shared error.m catch.m -o $name.so\n"
        "    done\n"
        "    gcc main.c ./first.so ./second.so && ./a.out 2>warnings\n"
        "done");
}

Test(linker, only_a_library_may_lack_the_class_of_a_category)
{
    shell("objro-cc -shared category.m -o category.so\n"
          "nm -D category.so | grep -q 'w OBJC_CLASS_._Shape'");
    assert_refused("objro-cc -shared -Wl,-z,defs category.m -o out", "OBJC_CLASS_$_Shape");
}

#define LTO "-O2 -flto -fvisibility=hidden -fuse-ld=lld-19 "

Test(linker, whole_program_features_work_or_are_refused_by_name)
{
    write_file("base.h", "struct Base { virtual int f(); }; int call(Base *);\n"
                         "extern \"C\" int plain(void);");
    write_file("base.cc", "#include \"base.h\"\nint Base::f() { return 0; }\n"
                          "__attribute__((noinline)) int call(Base *base) { return base->f(); }\n"
                          "int main() { Base base; return call(&base) + plain(); }");
    write_file("plain.m", ROOT "int plain(void) { return ![NSObject new]; }");
    write_file("derived.mm",
               "#include \"base.h\"\nstruct Derived : Base { int f() { return 7; } };\n"
               "int plain(void) { Derived derived; return call(&derived) != 7; }");
    shell("objro-c++ " LTO "base.cc derived.mm && ./a.out\n"
          "objro-c++ " LTO "-fwhole-program-vtables base.cc plain.m && ./a.out");
    static const char *const flags[] = {"-fwhole-program-vtables", "-fvirtual-function-elimination",
                                        "-fsanitize=cfi"};
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        g_autofree char *command =
            g_strdup_printf("objro-c++ " LTO "%s base.cc derived.mm -o out", flags[i]);
        assert_refused(command, flags[i]);
    }
    assert_refused("objro-c++ " LTO "-flto=thin -fwhole-program-vtables base.cc derived.mm -o out",
                   "-fwhole-program-vtables");
}

// Three optimized sends. It exits with the number that `counted` saw.
#define SENDER                                              \
    ROOT "int counted;\n"                                   \
         "int main(void) { id object = [NSObject class];\n" \
         "    [object self]; [object self]; return counted; }\n"

Test(linker, every_send_reaches_a_definition_of_the_messenger_that_wins)
{
    write_file("main.m", SENDER);
    write_file("own.c", "extern int counted; void *objc_msgSend(void *o) { counted++; return o; }");
    write_file("wrap.c", "extern int counted; void *__real_objc_msgSend(void *, void *);\n"
                         "void *__wrap_objc_msgSend(void *object, void *sel)\n"
                         "{ counted++; return __real_objc_msgSend(object, sel); }");
    shell(
        "objro-cc -O2 -w -c main.m own.c wrap.c; ar qc libown.a own.o\n"
        "counts() { objro-cc -fuse-ld=$ld main.o \"$@\"; test \"$(./a.out || echo $?)\" = 3; "
        "}\n" EACH_LINKER("counts own.o; counts libown.a; counts wrap.o -Wl,--wrap=objc_msgSend"));
}

Test(linker, neighbouring_sends_have_jumps_of_their_own_under_one_name)
{
#ifndef __x86_64__
    cr_skip_test("only x86-64 has the copies");
#endif
    write_file("main.m", SENDER);
    shell(EACH_LINKER("objro-cc -O2 -fno-plt -fuse-ld=$ld main.m; ./a.out\n"
                      "objdump -d --disassemble=main a.out | awk '/call/ { print $(NF - 1) }' |\n"
                      "    sort -u >targets\n"
                      "test $(nm a.out | grep ' objc_msgSend$' | grep -cf targets) = 3"));
}
