// libobjro's public face: its headers, and the symbols that it exports.
#include "tests/support/sandbox.h"

#include <glob.h>

#define INCLUDE SOURCE_DIR "/runtime/include"
#define STRICT "-fsyntax-only", "-Wall", "-Wextra", "-pedantic", "-Werror", "-I", include

static const char include[] = INCLUDE, library[] = BUILD_DIR "/.libs/libobjro.so",
                  driver[] = OBJRO_CC;

TestSuite(interface, .init = sandbox_enter, .fini = sandbox_leave);

// By their own paths, since compilers keep quiet about system headers.
static char **headers(void)
{
    static glob_t found;
    cr_assert_eq(glob(INCLUDE "/{Block,objc/*,objro/{arc,category,spi,state,tagged}}.h", GLOB_BRACE,
                      NULL, &found),
                 0);
    return found.gl_pathv;
}

static void write_all_headers(void)
{
    g_autofree char *paths = g_strjoinv("\"\n#include \"", headers());
    write_file("all.c", g_strconcat("#include \"", paths, "\"\n", NULL));
}

Test(interface, each_header_stands_alone)
{
    for (char **header = headers(); *header; header++)
        MUST_RUN("gcc", STRICT, "-include", *header, "-include", "stdio.h", "-xc", "/dev/null");
}

Test(interface, the_headers_compile_cleanly_in_every_language)
{
    static const char *const modes[][3] = {
        {"gcc", "-xc", "-std=c99"},
        {"gcc", "-xc++", "-std=c++11"},
        {driver, "-xc", "-std=c11"},
        {driver, "-xc++", "-fno-blocks"},
        {driver, "-xobjective-c", "-fno-objc-arc"},
        {driver, "-xobjective-c", "-fobjc-arc"},
        {driver, "-xobjective-c++", "-fno-objc-arc"},
        {driver, "-xobjective-c++", "-fobjc-arc"},
    };
    write_all_headers();
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        const char *loud =
            g_str_equal(modes[i][0], "gcc") ? "-O0" : "--no-system-header-prefix=obj";
        MUST_RUN(modes[i][0], modes[i][1], modes[i][2], loud, STRICT, "all.c");
        MUST_RUN(modes[i][0], modes[i][1], modes[i][2], loud, STRICT, "all.c",
                 "-DOBJC_OLD_DISPATCH_PROTOTYPES=1", "-O2");
    }
}

// As with libobjc2's, any one of them gives the whole basic API.
Test(interface, each_header_for_gnustep_stands_alone)
{
    write_file(
        "use.c",
        "_Static_assert((BOOL)-1 > 0, \"unsigned\");\n"
        "id use(id object, SEL name) { return objc_msg_lookup(object, name)(object, name); }\n");
    glob_t found;
    cr_assert_eq(glob(INCLUDE "/{gnustep/objc/*,objc/{objc,objc-api,runtime,message}}.h",
                      GLOB_BRACE, NULL, &found),
                 0);
    for (char **header = found.gl_pathv; *header; header++)
        MUST_RUN("gcc", "-DOBJRO_GNUSTEP", STRICT, "-I", INCLUDE "/gnustep", "-include", *header,
                 "use.c");
    write_file("all.c", g_strconcat("#include \"", g_strjoinv("\"\n#include \"", found.gl_pathv),
                                    "\"\n", NULL));
    MUST_RUN(driver, "-fgnustep", "-xobjective-c", "-fobjc-arc", "--no-system-header-prefix=obj",
             STRICT, "all.c");
    MUST_RUN(driver, "-fgnustep", "-xobjective-c++", "--no-system-header-prefix=obj", STRICT,
             "all.c");
}

Test(interface, a_foundation_may_declare_the_string_classes_and_the_arc_entry_points)
{
    cr_assert_eq(g_mkdir_with_parents("Foundation", 0700), 0);
    write_file("Foundation/NSString.h", "#include <objc/NSObject.h>\n"
                                        "#include <objc/message.h>\n"
                                        "@interface NSString : NSObject\n@end\n"
                                        "@interface NSConstantString : NSString\n@end\n"
                                        "void *objc_retain(void *);\n");
    write_file("use.m", "#include <Foundation/NSString.h>\nNSString *text = @\"text\";\n");
    MUST_RUN(driver, "-fsyntax-only", "-Wall", "-Werror", "-I.", "use.m");
}

static GHashTable *matches(const char *pattern, const char *text)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    GMatchInfo *match;
    g_regex_match(g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL), text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        g_hash_table_add(names, g_match_info_fetch(match, 1));
    return names;
}

static void expect_within(GHashTable *part, GHashTable *whole, const char *fault)
{
    for (GList *name = g_hash_table_get_keys(part); name; name = name->next)
        cr_expect(g_hash_table_contains(whole, name->data), "%s is %s", (char *)name->data, fault);
}

Test(interface, the_exports_are_exactly_what_the_headers_declare)
{
    write_all_headers();
    GHashTable *declared = matches(
        "__visibility__\\(\"default\"\\)\\)\\)[^;]*?(?<!\\w)(?!__attribute__|void)(\\w+)(?:[(;[]"
        "|\\)\\()",
        MUST_RUN("sh", "-c",
                 "printf '#include \"%s\"\n' \"$0\"/*/*.h | cat all.c - | gcc -E -P "
                 "-DGNU_RUNTIME -I\"$0\" -I\"$0/..\" -",
                 INCLUDE "/gnustep"));
    // Classes, their ivars and their metaclasses have a dollar sign, which this passes over.
    GHashTable *exported = matches("^(\\w+) ", MUST_RUN("nm", "-DP", "--defined-only", library));
    // For packed images, libobjro-send.a and objro's other libraries.
    static char *const own[] = {"__objc_exec_class",
                                "__objc_load",
                                "objro_heap_give_slowly",
                                "objro_heap_keeps_spares",
                                "objro_heap_take_slowly",
                                "objro_thread_state",
                                "objro_cache_stubs",
                                "objro_class_responds",
                                "objro_class_superclass",
                                "objro_object_class",
                                "objro_class_ro",
                                "objro_gnustep_class_conforms",
                                "objro_debugger_describe",
                                "objro_debugger_signature",
                                "objro_debugger_tables",
                                "objro_load_image",
                                "objro_malloc_size",
                                "objro_runtime",
                                "objro_tag_classes",
                                "objro_realize_class",
#ifdef __x86_64__
                                "objro_vector_state",
#endif
                                "objro_send",
                                "objro_send_super2"};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        g_hash_table_add(declared, own[i]);
    // What <objro/meanings.h> puts in place of other names.
    GHashTable *renamed =
        matches("(\\w+_gnustep)\\b", read_file(INCLUDE "/gnustep/objro/meanings.h"));
    for (GList *name = g_hash_table_get_keys(renamed); name; name = name->next)
        g_hash_table_add(declared, name->data);
    cr_assert_gt(g_hash_table_size(declared), 200);
    expect_within(declared, exported, "declared but not exported");
    expect_within(exported, declared, "exported but not declared");
}
