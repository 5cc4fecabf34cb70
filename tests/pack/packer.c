// `objro pack`: what it makes, and what it refuses.
#include "tests/toolchain/support.h"

TestSuite(packer, .init = toolchain_enter, .fini = sandbox_leave);

#define OBJECTS "shapes.o category.o many.o program.o"

Test(packer, its_output_links_with_another_compiler)
{
    shell("objro-cc -O2 -c shapes.m category.m many.m program.m\n"
          "objro pack " OBJECTS " -o packed.o\n"
          "gcc packed.o -L'%s' -Wl,-rpath,'%s' -lobjro -o program && ./program",
          BUILD_DIR "/.libs", BUILD_DIR "/.libs");
}

Test(packer, the_same_input_gives_the_same_bytes)
{
    shell("objro-cc -g -O2 -c shapes.m category.m many.m program.m\n"
          "objro pack " OBJECTS " -o first.o\n"
          "mkdir elsewhere && cp " OBJECTS " elsewhere\n"
          "MALLOC_PERTURB_=90 objro pack elsewhere/shapes.o elsewhere/category.o elsewhere/many.o "
          "elsewhere/program.o -o second.o\n"
          "cmp first.o second.o\n"
          "objro-cc -g -shared shapes.m -o first.so && objro-cc -g -shared shapes.m -o second.so\n"
          "cmp first.so second.so");
}

Test(packer, a_library_of_4000_classes_has_the_relocations_of_one_of_100)
{
    for (int level = 0; level <= 2; level += 2) {
        shell("objro-cc -O%d -shared -DCOUNT=100 shapes.m many.m -o few.so\n"
              "objro-cc -O%d -shared -DCOUNT=4000 shapes.m many.m -o many.so",
              level, level);
        assert_contains(shell("objro verify many.so"), "4003 classes");
        cr_assert_eq(dynamic_relocations("few.so"), dynamic_relocations("many.so"));
    }
}

Test(packer, nothing_of_clangs_metadata_is_left)
{
    shell("objro-cc -c shapes.m category.m && objro pack shapes.o category.o -o packed.o");
    cr_assert_str_empty(shell("readelf -SsW packed.o | grep -E ' objc_(class|sel|cat|proto|image)"
                              "|_OBJC_._|_RO_|_objc_empty_cache|link with' || true"));
    cr_assert_str_eq(shell("strings -a packed.o | grep -cx 'setSize:'"), "1\n");
    assert_contains(shell("readelf -SW packed.o | grep ' objro_classes'"), "  A  ");
}

Test(packer, ivars_are_slid_past_a_superclass_in_the_same_image)
{
    // many.m cannot see the 16 bytes of ivars that shapes.m keeps to itself.
    shell("objro-cc -shared shapes.m many.m -o together.so");
    assert_contains(shell("objro dump together.so"), "int _number; // offset 28,");
}

// Each ivar would be at its offset even with no request, so only the request itself shows it.
Test(packer, an_ivars_own_alignment_survives_any_slide)
{
    write_file("base.m", "#import <objc/NSObject.h>\n@interface Base : NSObject @end\n"
                         "@implementation Base { long hidden; } @end");
    write_file("main.m",
               "#import <objc/NSObject.h>\n#include <stdalign.h>\n@interface Base : NSObject @end\n"
               "enum { LINE = 64 };\n"
               "@interface Sub : Base { @public char before[ALIGNMENT - 8]; IVAR; } @end\n"
               "@implementation Sub @end\n"
               "int main(void) { for (int i = 0; i < 9; i++) { Sub *sub = [Sub new];\n"
               "    volatile long at = (long)&sub->ivar; if (at % ALIGNMENT) return 1; } }");
    shell("objro-cc -shared base.m -o base.so && objro-cc -c base.m && ar qc base.a base.o\n"
          "try() {\n"
          "    objro-cc -x $1 -DALIGNMENT=$2 -DIVAR=\"$3\" -Wall -Werror -c main.m\n"
          "    for base in ./base.so base.a; do objro-cc -fuse-ld=lld main.o $base; ./a.out; done\n"
          "}\n"
          "try objective-c 16 '_Alignas(16) char ivar'\n"
          "try objective-c 256 'alignas(ALIGNMENT) int ivar'\n"
          "try objective-c++ 64 'alignas(LINE) int ivar'\n"
          "try objective-c 64 'long ivar __attribute__((aligned(LINE)))'\n"
          "try objective-c 32 'float ivar[8] __attribute__((aligned(32)))'");
}

Test(packer, packed_objects_can_be_linked_together_and_packed_again)
{
    shell("objro-cc -c shapes.m category.m many.m program.m\n"
          "objro pack shapes.o category.o -o first.o && objro pack many.o program.o -o second.o\n"
          "objro-cc first.o second.o -o program && ./program\n"
          "objro pack first.o many.o program.o -o again.o\n"
          "objro-cc again.o -o program && ./program");
}

Test(packer, an_object_can_have_more_sections_than_an_elf_header_counts)
{
    shell("seq 66000 | sed 's/.*/int v& = &;/' >variables.m\n"
          "echo 'extern int v66000; int main(void) { return v66000 != 66000; }' >main.c\n"
          "objro-cc -fuse-ld=lld main.c variables.m shapes.m -o program && ./program");
}

static void write_selector_references(const char *path, const char *first, const char *second)
{
    write_file(path, g_strdup_printf(".section .rodata.str1.1, \"aMS\", %%progbits, 1\n"
                                     "first: .asciz \"%s\"\n"
                                     "second: .asciz \"%s\"\n"
                                     ".section objc_selrefs, \"aw\"\n"
                                     ".globl selectors\n"
                                     "selectors: .quad first, second\n"
                                     ".section .note.GNU-stack\n",
                                     first, second));
}

Test(packer, selectors_in_assembly_are_constants_with_names)
{
    write_selector_references("selectors.S", "only:sent:", "other");
    write_file("main.c", "#include <objc/runtime.h>\n#include <stdio.h>\n"
                         "extern SEL selectors[];\n"
                         "int main(void) { puts(sel_getName(selectors[0])); }\n");
    cr_assert_str_eq(shell("objro-cc main.c selectors.S -o program && ./program"), "only:sent:\n");
}

Test(packer, two_selectors_with_one_hash_are_refused)
{
    // XXH3 multiplies the next 8 bytes by how far these are from its secret, which is not at all.
#define SECRET "\\270\\376\\154\\071\\043\\244\\113\\276"
    write_selector_references("selectors.S", SECRET "firstOne_then_a_same_end",
                              SECRET "otherOne_then_a_same_end");
    shell("objro-cc -c selectors.S");
    assert_refused("objro pack selectors.o -o out", "firstOne");
    assert_refused("objro pack selectors.o -o out", "otherOne_then_a_same_end have the same hash");
}

Test(packer, a_file_of_the_wrong_kind_is_named)
{
    shell(
        "objro-cc -c shapes.m && objro-cc -shared shapes.o -o shapes.so && ar rc shapes.a "
        "shapes.o\n"
        "objro-cc -flto -c shapes.m -o bitcode.o && head -c 2000 shapes.o >short.o && : >empty.o\n"
        "objro-cc --target=aarch64-linux-gnu -ffreestanding -c category.m -o arm.o\n"
        "objro-cc --target=x86_64-linux-gnu -ffreestanding -c category.m -o intel.o\n"
        "echo 'int i;' | objro-cc -Xclang -triple -Xclang i386-linux-gnu -Xclang -target-cpu "
        "-Xclang i686 -xc -c - -o old.o");
    static const char *const cases[][2] = {
        {"missing.o", "missing.o: No such file"},
        {"shapes.m", "shapes.m: not an ELF object"},
        {"empty.o", "empty.o: not an ELF object"},
        {"../sample", "sample: Is a directory"},
        {"short.o", "short.o: truncated or damaged"},
        {"shapes.so", "shapes.so: is already linked"},
        {"shapes.a", "shapes.a: is an archive"},
        {"bitcode.o", "bitcode.o: is LLVM bitcode"},
        {"old.o", "old.o: is for another CPU"},
        {"intel.o arm.o", "arm.o: is for AArch64, but the files before it are for x86-64"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *command = g_strdup_printf("objro pack %s -o out", cases[i][0]);
        assert_refused(command, cases[i][1]);
    }
}

Test(packer, an_input_is_never_overwritten)
{
    shell("objro-cc -c shapes.m && cp shapes.o before.o");
    assert_refused("objro pack shapes.o -o ./shapes.o", "both an input and the output");
    shell("cmp shapes.o before.o");
}

Test(packer, a_duplicate_class_is_named_with_both_files)
{
    shell("objro-cc -c many.m && cp many.o copy.o");
    assert_refused("objro pack many.o copy.o -o out", "duplicate class Many0");
    assert_refused("objro pack many.o copy.o -o out", "defined in many.o and in copy.o");
    for (const char *const *part =
             (const char *[]){"duplicate class Many0", "many.o", "copy.o", NULL};
         *part; part++)
        assert_refused("objro-cc -shared many.o copy.o -o out", *part);
    assert_refused("objro-cc -shared -fuse-ld=mold -Wl,--gc-sections many.o copy.o -o out",
                   "duplicate class Many0");
    assert_refused("objro-cc -shared many.o many.o -o out", "duplicate class Many0");
}

Test(packer, classes_that_cannot_work_together_are_refused)
{
#define ROOT "#import <objc/NSObject.h>\n"
    write_file("a.m",
               ROOT "@interface B : NSObject @end @interface A : B @end @implementation A @end");
    write_file("b.m",
               ROOT "@interface A : NSObject @end @interface B : A @end @implementation B @end");
    assert_refused("objro-cc -shared a.m b.m -o out", "inherits from itself");

    write_file("c.m", ROOT "@protocol P; @interface C : NSObject <P> @end @implementation C @end");
    assert_refused("objro-cc -w -shared c.m -o out", "_OBJC_PROTOCOL_$_P, which no input defines");

    write_file("d.m", ROOT "@interface D : NSObject { int i; } @end @implementation D @end");
    write_file("e.m",
               "@interface NSObject { Class isa; long more; } @end @implementation NSObject @end");
    assert_refused("objro-cc -w -shared d.m e.m -o out", "D was compiled for a smaller NSObject");
}

Test(packer, its_output_may_be_a_pipe)
{
    shell("objro-cc -c shapes.m && objro pack shapes.o -o file.o\n"
          "objro pack shapes.o -o /dev/stdout | cmp - file.o");
}

Test(packer, code_that_reads_clangs_records_is_refused)
{
    write_file("a.m",
               "#import <objc/NSObject.h>\n@interface A : NSObject @end @implementation A @end\n"
               "__asm__(\".data; .quad .L_OBJC_CLASS_RO_$_A\");");
    assert_refused("objro-cc -shared a.m -o out", "which packing replaces");
}

Test(packer, names_that_two_inputs_define_are_refused)
{
    write_file("a.m", "int twice = 1;");
    write_file("b.m", "int twice = 2;");
    shell("objro-cc -c a.m b.m");
    assert_refused("objro pack a.o b.o -o out",
                   "duplicate symbol twice: defined in a.o and in b.o");
}

Test(packer, protocols_past_the_limit_of_depth_are_refused)
{
    shell("echo '@protocol P0 @end' >deep.m\n"
          "for i in $(seq 300); do echo \"@protocol P$i <P$((i - 1))> @end\"; done >>deep.m\n"
          "echo 'void *deepest(void) { return @protocol(P300); }' >>deep.m");
    assert_refused("objro-cc -shared deep.m -o out", "more than 256 deep");
}

Test(packer, a_property_of_the_code_is_kept_only_if_every_input_has_it)
{
    const char *flag =
        g_str_has_prefix(shell("uname -m"), "x86") ? "-fcf-protection" : "-mbranch-protection=bti";
    shell("objro-cc %s -c shapes.m category.m && objro-cc -c many.m\n"
          "objro pack shapes.o category.o -o all.o && objro pack shapes.o many.o -o some.o",
          flag);
    assert_contains(shell("readelf -n all.o"), "feature:");
    cr_assert_not(strstr(shell("readelf -n some.o"), "feature:"));
}

// clang 21 and later write such a section, and two of them joined are not a valid one.
Test(packer, the_attributes_of_aarch64_objects_are_kept_once)
{
    write_file("attributes.s", ".section .ARM.attributes, \"\", %0x70000003\n.byte 0x41");
    cr_assert_str_eq(shell("objro-cc --target=aarch64-linux-gnu -c attributes.s -o first.o\n"
                           "cp first.o second.o; objro pack first.o second.o -o packed.o\n"
                           "readelf -x .ARM.attributes packed.o | awk '/0x0/ { print $2 }'"),
                     "41\n");
}

// The flags make the code reach the variable in different ways.
Test(packer, twin_classes_in_two_libraries_each_read_their_own_ivar_offsets)
{
    write_file("twin.m",
               "#import <objc/NSObject.h>\n"
               "@interface Base : NSObject @end @interface Twin : Base @end\n"
               "@implementation Twin { @public long value; } @end\n"
               "long NAME(char *at) { return (char *)&((Twin *)(void *)at)->value - at; }");
    write_file("base.m",
               "#import <objc/NSObject.h>\n"
               "@interface Base : NSObject { char room[ROOM]; } @end @implementation Base @end");
    write_file("main.c", "long first(char *), second(char *); char at[99];\n"
                         "int main(void) { return first(at) != 16 || second(at) != 72; }");
    shell("for flags in -O0 -O2 '-fPIE -fdirect-access-external-data' -mcmodel=large; do\n"
          "    objro-cc $flags -shared -DNAME=first -DROOM=8 twin.m base.m -o first.so\n"
          "    objro-cc $flags -shared -DNAME=second -DROOM=64 twin.m base.m -o second.so\n"
          "    objro-cc main.c ./first.so ./second.so && ./a.out\n"
          "done");
}

Test(packer, objects_from_other_flags_are_refused_with_the_cure)
{
    shell("clang='clang-19 -fobjc-runtime=macosx-10.15 -I%s -c many.m'\n"
          "$clang -o mixed.o && $clang -fdata-sections -fsanitize=address -o padded.o",
          SOURCE_DIR "/runtime/include");
    assert_refused("objro pack mixed.o -o out", "-fdata-sections");
    assert_refused("objro pack padded.o -o out", "compile it with objro-cc");
}

Test(packer, a_full_disk_is_reported_and_the_old_output_stays)
{
    shell("objro-cc -c shapes.m && echo old >kept");
    assert_refused("objro pack shapes.o -o /dev/full", "/dev/full: No space left on device");
    assert_refused("ulimit -f 1; objro pack shapes.o -o kept", "File too large");
    assert_refused("objro pack shapes.o -o missing/out", "cannot write missing/out");
    assert_refused("ulimit -f 1; objro-cc -shared shapes.o -o out", "File too large");
    cr_assert_str_eq(read_file("kept"), "old\n");
}

Test(packer, being_killed_leaves_the_old_output_or_the_new)
{
    shell("objro-cc -DCOUNT=100 -c many.m && objro pack many.o -o new && echo old >old");
    int killed = 0;
    for (int microseconds = 250; microseconds < 200000; microseconds += microseconds / 5) {
        const char *command =
            "cp old output; exec timeout -s KILL 0.%06d objro pack many.o -o output";
        killed += try_shell(command, microseconds).status != 0;
        shell("cmp -s output old || cmp output new");
    }
    cr_assert(killed > 0);
}

Test(packer, the_command_explains_itself)
{
    assert_contains(shell("objro --help"), "objro pack person.o main.o -o packed.o");
    assert_contains(shell("objro pack --help"), "--output");
    cr_assert_str_eq(shell("objro --version"), "objro " PACKAGE_VERSION "\n");
    assert_refused("objro pack shapes.o", "name the output with -o");
    assert_refused("objro pack --bogus", "--bogus");
    assert_refused("objro bogus", "unknown command 'bogus'");
    assert_refused("objro --help >/dev/full", "No space left on device");
}

Test(packer, a_closed_pipe_ends_a_command_quietly)
{
    result_t result = try_shell("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; trap '' PIPE\n"
                                "exec objro --help >&4");
    cr_assert_eq(result.status, 128 + SIGPIPE);
    cr_assert_str_empty(result.err);
}
