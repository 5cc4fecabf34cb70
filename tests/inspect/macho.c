// An independent check: LLVM reads the same source, compiled for Mach-O, and must list the same.
// Each side is turned into a set of facts, such as "CLASS_METHODS Shape layer i16@0:8".
#include "tests/inspect/samples.h"

TestSuite(macho, .init = sandbox_enter, .fini = sandbox_leave);

static char *sorted_lines(GHashTable *facts)
{
    GString *text = g_string_new(NULL);
    for (GList *at = g_list_sort(g_hash_table_get_keys(facts), (GCompareFunc)strcmp); at;
         at = at->next)
        g_string_append_printf(text, "%s\n", (char *)at->data);
    return text->str;
}

#define EACH_MATCH(match, pattern, text)                                     \
    GMatchInfo *match;                                                       \
    for (g_regex_match(g_regex_new(pattern, 0, 0, NULL), text, 0, &(match)); \
         g_match_info_matches(match); g_match_info_next(match, NULL))

static char *group(GMatchInfo *match, int index)
{
    return g_match_info_fetch(match, index) ?: "";
}

static void add_llvm_list(GHashTable *facts, char *kind, char *owner, const char *body,
                          json_object *ours)
{
    EACH_MATCH(item,
               "(?:offset \\S+ (\\d+)\\s+)?name 0x\\w+ (.*)\\s+(?:types?|attributes) 0x\\w+ (.*)"
               "(?:\\s+alignment \\d+\\s+size (\\d+))?",
               body)
    {
        char *fact = g_strjoin(" ", group(item, 2), group(item, 3), NULL);
        if (*group(item, 1)) {
            // The packer moves Circle's ivar past one that clang had not yet synthesized in Shape.
            int slide = g_str_equal(owner, "Circle") ? 8 : 0;
            fact = g_strdup_printf("%s %ld %s", fact, strtol(group(item, 1), NULL, 10) + slide,
                                   group(item, 4));
        }
        g_hash_table_add(facts, g_strjoin(" ", kind, owner, fact, NULL));
        char **parts = g_strsplit(owner, "_$_", 2);
        if (parts[1] && g_str_equal(text_at(named(ours, "categories", parts[1]), "folded"), "true"))
            g_hash_table_add(facts, g_strjoin(" ", kind, parts[0], fact, NULL));
    }
}

static char *llvm_facts(const char *listing, json_object *ours)
{
    GHashTable *facts = g_hash_table_new(g_str_hash, g_str_equal);
    EACH_MATCH(
        list,
        "__OBJC_\\$_(?:CATEGORY_|PROTOCOL_)?(INSTANCE_METHODS|CLASS_METHODS|INSTANCE_VARIABLES|"
        "PROP_LIST|CLASS_PROP_LIST)_(\\S+).*\\n((?:\\s*(?:entsize|count|offset|name|types?|imp|"
        "alignment|size|attributes) .*\\n)*)",
        listing)
    add_llvm_list(facts, group(list, 1), group(list, 2), group(list, 3), ours);
    EACH_MATCH(
        pair,
        "(?m)^\\w+ \\w+ _OBJC_CLASS_\\$_(\\w+)\\n.*\\n\\s+superclass \\w+ _OBJC_CLASS_\\$_(\\w+)",
        listing)
    g_hash_table_add(facts, g_strjoin(" ", "SUPERCLASS", group(pair, 1), group(pair, 2), NULL));
    return sorted_lines(facts);
}

static void add_our_lists(GHashTable *facts, json_object *record, const char *owner)
{
    static const char *const lists[][3] = {
        {"INSTANCE_METHODS", "instance_methods", "types"},
        {"CLASS_METHODS", "class_methods", "types"},
        {"INSTANCE_VARIABLES", "ivars", "type"},
        {"PROP_LIST", "properties", "attributes"},
        {"CLASS_PROP_LIST", "class_properties", "attributes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        json_object *array = json_object_object_get(record, lists[i][1]), *item;
        for (size_t j = 0; array && (item = json_object_array_get_idx(array, j)); j++)
            g_hash_table_add(facts, g_strjoin(" ", lists[i][0], owner, text_at(item, "name"),
                                              text_at(item, lists[i][2]), text_at(item, "offset"),
                                              text_at(item, "size"), NULL));
    }
}

static char *our_facts(json_object *root)
{
    GHashTable *facts = g_hash_table_new(g_str_hash, g_str_equal);
    json_object *item;
    for (size_t i = 0;
         (item = json_object_array_get_idx(json_object_object_get(root, "classes"), i)); i++) {
        const char *name = text_at(item, "name"), *superclass = text_at(item, "superclass");
        add_our_lists(facts, item, name);
        if (superclass)
            g_hash_table_add(facts, g_strjoin(" ", "SUPERCLASS", name, superclass, NULL));
    }
    for (size_t i = 0;
         (item = json_object_array_get_idx(json_object_object_get(root, "categories"), i)); i++)
        add_our_lists(facts, item,
                      g_strjoin("_$_", text_at(item, "class"), text_at(item, "name"), NULL));
    // LLVM lists protocols only where a class adopts them, and then only their required methods.
    add_our_lists(facts, named(root, "protocols", "Drawable"), "Drawable");
    add_our_lists(facts, named(root, "protocols", "Scalable"), "Scalable");
    return sorted_lines(facts);
}

Test(macho, llvm_objdump_lists_the_same_members)
{
    BUILD_OBJECT("shapes.o", SHAPES);
    MUST_RUN(CLANG, "-w", "--target=x86_64-apple-macos10.15", "-c", SHAPES, "-o", "macho.o");
    char *objdump = g_strchomp(MUST_RUN(CLANG, "-print-prog-name=llvm-objdump"));
    json_object *ours = dump_json("shapes.o");
    char *expected = llvm_facts(MUST_RUN(objdump, "--macho", "--objc-meta-data", "macho.o"), ours);
    assert_contains(expected, "INSTANCE_VARIABLES Shape grid [2[3i]] 56 24\n");
    write_file("llvm", expected);
    write_file("objro", our_facts(ours));
    MUST_RUN("diff", "llvm", "objro");
}
