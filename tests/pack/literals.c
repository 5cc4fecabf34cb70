// Which layout a string literal gets, and which literals become one.
#include "tests/toolchain/support.h"

TestSuite(literals, .init = toolchain_enter, .fini = sandbox_leave);

#define NARROW_IVARS "{ @public Class isa; const char *bytes; unsigned size; }"

Test(literals, equal_texts_of_two_classes_stay_apart)
{
    write_file("part.m", "@interface CLASS " NARROW_IVARS " @end @implementation CLASS @end\n"
                         "id NAME(void) { return @\"same\"; }");
    write_file("main.m", "#include <objc/runtime.h>\n#include <stdio.h>\n"
                         "id first(void), second(void);\n"
                         "int main(void) { printf(\"%s %s\", object_getClassName(first()),\n"
                         "                        object_getClassName(second())); }");
    cr_assert_str_eq(
        shell("part() { objro-cc -w -DNAME=$1 -DCLASS=$2 -fconstant-string-class=$2 -c part.m "
              "-o $1.o; }\n"
              "part first One; part second Two; objro-cc main.m first.o second.o; ./a.out"),
        "One Two");
}

// The packer sees the class in the first link, and only the runtime does in the second.
Test(literals, a_class_with_clangs_layout_gets_it_wherever_the_class_is)
{
    write_file("class.h", "@interface NSConstantString " NARROW_IVARS " @end");
    write_file("class.m", "#import \"class.h\"\n@implementation NSConstantString @end");
    write_file("main.m", "#import \"class.h\"\n#include <stdio.h>\n"
                         "int main(void) { NSConstantString *all[] = {@\"plain\", @\"wörld\"};\n"
                         "    for (int i = 0; i < 2; i++)\n"
                         "        printf(\"%s %u \", all[i]->bytes, all[i]->size); }");
    cr_assert_str_eq(shell("objro-cc -w main.m class.m && ./a.out\n"
                           "objro-cc -w -shared class.m -o class.so\n"
                           "objro-cc -w main.m ./class.so && ./a.out"),
                     "plain 5 wörld 6 plain 5 wörld 6 ");
}

// Base's configure script tries this.
Test(literals, a_file_for_gnustep_has_wide_ones_of_any_class)
{
    write_file("main.m", "@interface Own { @public Class isa; unsigned flags, length, size, hash;\n"
                         "    const char *data; } @end @implementation Own @end\n"
                         "int main(void) { Own *text = (id)@\"abc\";\n"
                         "    return text->length != 3 || text->data[2] != 'c'; }");
    shell("objro-cc -w -fgnustep -fconstant-string-class=Own main.m && ./a.out");
}

// Without -Wa,-L clang gives a literal no symbol, and the packer does not move one that has.
Test(literals, the_text_is_kept_byte_for_byte_even_where_the_packer_cannot_widen_it)
{
    write_file("main.m", "#import <objc/NSObject.h>\n#include <string.h>\n"
                         "#define SAME(text) ([@text length] == sizeof text - 1 && \\\n"
                         "    memcmp([@text UTF8String], text, sizeof text) == 0)\n"
                         "int main(void) { return !(SAME(\"\") && SAME(\"é\\0😀\") &&\n"
                         "    SAME(\"\\xff\\xe2\\x82\") && [@\"a\" isEqual:@\"a\"]); }");
    cr_assert_str_eq(shell("for flags in '' -Wa,-L; do objro-cc -w $flags main.m; ./a.out\n"
                           "    readelf -SW a.out | grep -c ' objro_literals' || true; done"),
                     "1\n0\n");
}
