// `objro dump --dot`: the hierarchy as a Graphviz graph.
#include "tools/inspect/contents.h"
#include "tools/inspect/text.h"

// Graphviz shows a node's identifier as its label, and reads escapes and entities in it.
static void append_node(GString *out, const char *before, const char *name, const char *after)
{
    g_autofree char *plain = display_name(name);
    g_autofree char *text = printable(plain);
    g_string_append_printf(out, "\"%s", before);
    for (const char *at = text; *at; at++) {
        if (*at == '"' || *at == '\\') g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
        if (*at == '&') g_string_append(out, "amp;");
    }
    g_string_append_printf(out, "%s\"", after);
}

static void print_edge(const char *from, const char *before, const char *to, const char *after,
                       const char *attributes)
{
    g_autoptr(GString) target = g_string_new(NULL);
    append_node(target, before, to, after);
    printf("    %s -> %s%s;\n", from, target->str, attributes);
}

static void print_adopted(const char *from, const span_t *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        print_edge(from, "<", adopted_name(list, i), ">", " [style=dashed]");
}

void print_dot(const contents_t *contents)
{
    // Nodes that only an edge mentions, such as imported classes, keep the dashed default.
    puts("digraph classes {\n"
         "    rankdir=RL;\n"
         "    node [shape=box, style=dashed, fontname=\"sans-serif\"];\n"
         "    edge [arrowhead=empty];");
    g_autoptr(GString) node = g_string_new(NULL);
    EACH_ENTRY (entry, contents->classes) {
        const class_pair_t *pair = entry->record;
        append_node(g_string_truncate(node, 0), "", class_name(pair), "");
        printf("    %s [style=solid];\n", node->str);
        if (pair->cls.superclass)
            print_edge(node->str, "", class_ref_name(&pair->cls.superclass), "", "");
        print_adopted(node->str, &pair->cls.protocols);
    }
    EACH_ENTRY (entry, contents->protocols) {
        const protocol_t *protocol = entry->record;
        append_node(g_string_truncate(node, 0), "<", rel_follow(&protocol->name), ">");
        printf("    %s [shape=ellipse, style=solid];\n", node->str);
        print_adopted(node->str, &protocol->protocols);
    }
    EACH_ENTRY (entry, contents->categories) {
        const category_t *category = entry->record;
        const char *owner = class_ref_name(&category->cls);
        g_autofree char *plain = display_name(owner);
        g_autofree char *name =
            g_strdup_printf("%s (%s)", plain, (const char *)rel_follow(&category->name));
        append_node(g_string_truncate(node, 0), "", name, "");
        printf("    %s [shape=note, style=solid];\n", node->str);
        print_edge(node->str, "", owner, "", " [style=dotted, arrowhead=odot]");
        print_adopted(node->str, &category->protocols);
    }
    puts("}");
}
