// The types of a forwarded send, in a program that is linked from several packed images.
#include "tests/support/sandbox.h"

TestSuite(send_types, .init = sandbox_enter, .fini = sandbox_leave);

static const char host[] = "#include <objc/hooks.h>\n"
                           "#include <stdio.h>\n"
                           "@interface Root @end\n"
                           "@implementation Root @end\n"
                           "void send_int(id), send_double(id), send_short(id);\n"
                           "static void ignore(void) {}\n"
                           "static IMP forward(id receiver, SEL sel) {\n"
                           "    puts(sel_getType_np(sel) ?: \"unknown\");\n"
                           "    return (IMP)ignore;\n"
                           "}\n"
                           "int main(void) {\n"
                           "    __objc_msg_forward2 = forward;\n"
                           "    id root = class_createInstance(objc_getClass(\"Root\"), 0);\n"
                           "    send_int(root), send_double(root), send_short(root);\n"
                           "}\n";

// Writes TYPE.o, which sends -take: with an argument of that type. Only a file with a method has a
// range of code.
static void compile_sender(const char *type)
{
    write_file(
        "sender.m",
        g_strdup_printf("@interface Taker - (void)take:(%s)value; @end\n"
                        "void send_%s(Taker *taker) { [taker take:1]; }\n"
                        "@interface Has_%s @end @implementation Has_%s - (void)code {} @end\n",
                        type, type, type, type));
    MUST_RUN(OBJRO_CC, "-fgnustep", "-w", "-c", "sender.m", "-o", g_strconcat(type, ".o", NULL));
}

// An image whose own files disagree has a range of code for each. One whose files agree has none.
Test(send_types, are_those_of_the_callers_file_in_any_order_of_images)
{
    compile_sender("int");
    compile_sender("double");
    compile_sender("short");
    write_file("host.m", host);
    MUST_RUN(OBJRO, "pack", "int.o", "double.o", "-o", "two.o");
    MUST_RUN(OBJRO, "pack", "short.o", "-o", "one.o");
    const char *images[] = {"two.o", "one.o"};
    for (int first = 0; first < 2; first++) {
        MUST_RUN(OBJRO_CC, "-fgnustep", "-w", "host.m", images[first], images[!first], "-o",
                 "host");
        const char *out = MUST_RUN("./host");
        // The third has no range, so it may be unknown, but it must not get another's types.
        cr_assert(
            g_regex_match_simple("^v20@0:8i16\nv24@0:8d16\n(v20@0:8s16|unknown)\n$", out, 0, 0),
            "%s", out);
    }
}
