// Prints records as the Objective-C declarations that they came from, in an order that compiles.
#include "tools/inspect/contents.h"
#include "tools/inspect/text.h"
#include "tools/inspect/types.h"

typedef struct {
    scope_t scope;
    GString *out;
    GHashTable *classes, *protocols; // name to entry_t, of those still to print
    GHashTable *folded;              // class_pair_t to a GPtrArray of its folded categories
    bool has_nsobject;               // from the runtime's header
} printer_t;

static void finish_declaration(printer_t *printer)
{
    if (printer->scope.preamble->len) flush_text(g_string_prepend_c(printer->scope.preamble, '\n'));
    flush_text(printer->out);
}

static void append_heading(printer_t *printer, const char *keyword, const char *name)
{
    GString *out = printer->out;
    append_styled(out, STYLE_KEYWORD, keyword);
    append_identifier(g_string_append(g_string_append_c(out, ' '), style(STYLE_NAME)), name, -1);
    g_string_append(out, style(STYLE_NONE));
}

static void begin_declaration(printer_t *printer, const char *keyword, const char *name)
{
    g_string_append_c(printer->out, '\n');
    if (!is_identifier(name)) {
        append_literal(g_string_append(printer->out, "__attribute__((objc_runtime_name("), name);
        g_string_append(printer->out, ")))\n");
    }
    append_heading(printer, keyword, name);
}

static void end_declaration(printer_t *printer)
{
    append_styled(printer->out, STYLE_KEYWORD, "@end");
    g_string_append_c(printer->out, '\n');
    finish_declaration(printer);
}

static void append_adopted(printer_t *printer, const span_t *list, uint32_t first)
{
    for (uint32_t i = first; i < list->count; i++)
        append_reference(&printer->scope, g_string_append(printer->out, i == first ? " <" : ", "),
                         "@protocol", adopted_name(list, i), -1);
    if (first < list->count) g_string_append_c(printer->out, '>');
}

static void append_properties(printer_t *printer, const span_t *list, uint32_t first, int side)
{
    for (uint32_t i = first; i < list->count; i++) {
        const property_t *property = (const property_t *)span_items(list) + i;
        append_styled(printer->out, STYLE_KEYWORD, "@property ");
        append_property(&printer->scope, printer->out, rel_follow(&property->name),
                        rel_follow(&property->attributes), side == SIDE_CLASS);
        g_string_append_c(printer->out, '\n');
    }
}

// Frees `methods`. `omitted`, if not null, maps a name to how many methods of that name to skip.
static void append_methods(printer_t *printer, GArray *methods, int side, GHashTable *omitted)
{
    GString *out = printer->out;
    for (guint i = 0; i < methods->len; i++) {
        const named_method_t *method = &g_array_index(methods, named_method_t, i);
        gsize count = omitted ? GPOINTER_TO_SIZE(g_hash_table_lookup(omitted, method->name)) : 0;
        if (count) {
            g_hash_table_insert(omitted, (void *)method->name, GSIZE_TO_POINTER(count - 1));
            continue;
        }
        const char *sign = side == SIDE_CLASS ? "+ " : "- ";
        if (method->name[0] == '.') { // the compiler's own, such as .cxx_destruct
            g_string_append_printf(out, "%s// %s", style(STYLE_COMMENT), sign);
            append_text(out, method->name, -1);
            g_string_append_printf(out, "%s\n", style(STYLE_NONE));
        } else {
            append_method(&printer->scope, g_string_append(out, sign), method->name, method->types);
            g_string_append(out, ";\n");
        }
    }
    g_array_unref(methods);
}

static void append_ivars(printer_t *printer, const class_ro_t *ro)
{
    GString *out = printer->out;
    for (uint32_t i = 0; i < ro->ivars.count; i++) {
        const ivar_t *ivar = (const ivar_t *)span_items(&ro->ivars) + i;
        append_variable(&printer->scope, g_string_append(out, "    "), rel_follow(&ivar->type),
                        rel_follow(&ivar->name));
        g_string_append_printf(out, "; %s// offset %u, size %u%s\n", style(STYLE_COMMENT),
                               ivar->offset, ivar->size, style(STYLE_NONE));
    }
}

// Declares an empty class to fill the gap left by a superclass, or a category's class, that is not
// being printed.
static void require_interface(printer_t *printer, const char *name)
{
    if (!scope_claim(&printer->scope, "@interface", name, -1)) return;
    scope_claim(&printer->scope, "@class", name, -1);
    begin_declaration(printer, "@interface", name);
    if (printer->has_nsobject) g_string_append(printer->out, " : NSObject");
    append_styled(printer->out, STYLE_COMMENT, " // a gap: it is declared elsewhere");
    g_string_append_c(printer->out, '\n');
    end_declaration(printer);
}

// What folded categories added to a class's lists is shown with them, not with the class.
typedef struct {
    uint32_t protocols, properties[SIDE_COUNT];
    GHashTable *methods[SIDE_COUNT];
} additions_t;

static additions_t folded_additions(printer_t *printer, const entry_t *entry)
{
    additions_t added = {0};
    const GPtrArray *categories = g_hash_table_lookup(printer->folded, entry->record);
    for (int side = 0; categories && side < SIDE_COUNT; side++) {
        GHashTable *counts = added.methods[side] = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < categories->len; i++) {
            const category_t *category = categories->pdata[i];
            if (side == SIDE_INSTANCE) added.protocols += category->protocols.count;
            added.properties[side] += category->properties[side].count;
            for (uint32_t j = 0; j < category->methods[side].count; j++) {
                const method_t *method = (const method_t *)span_items(&category->methods[side]) + j;
                const char *name = selector_name(entry->header, method->sel);
                gsize count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, name));
                g_hash_table_insert(counts, (void *)name, GSIZE_TO_POINTER(count + 1));
            }
        }
    }
    return added;
}

static void print_class(printer_t *printer, const entry_t *entry)
{
    const class_pair_t *pair = entry->record;
    const char *name = class_name(pair), *superclass = class_ref_name(&pair->cls.superclass);
    GString *out = printer->out;
    if (superclass) require_interface(printer, superclass);
    scope_claim(&printer->scope, "@interface", name, -1);
    scope_claim(&printer->scope, "@class", name, -1);

    additions_t added = folded_additions(printer, entry);
    begin_declaration(printer, "@interface", name);
    if (superclass) append_identifier(g_string_append(out, " : "), superclass, -1);
    append_adopted(printer, &pair->cls.protocols, added.protocols);
    g_string_append_printf(out, "%s %s// instance size %u%s\n", pair->cls.ivars.count ? " {" : "",
                           style(STYLE_COMMENT), pair->cls.instance_size, style(STYLE_NONE));
    append_ivars(printer, &pair->cls);
    if (pair->cls.ivars.count) g_string_append(out, "}\n");
    for (int side = SIDE_COUNT; side--;)
        append_properties(printer, &class_side(pair, side)->properties, added.properties[side],
                          side);
    for (int side = SIDE_COUNT; side--;) {
        append_methods(printer, named_methods(entry->header, &class_side(pair, side)->methods),
                       side, added.methods[side]);
        if (added.methods[side]) g_hash_table_unref(added.methods[side]);
    }
    end_declaration(printer);
}

static void print_category(printer_t *printer, const entry_t *entry)
{
    const category_t *category = entry->record;
    const char *name = class_ref_name(&category->cls);
    require_interface(printer, name);
    g_string_append_c(printer->out, '\n');
    append_heading(printer, "@interface", name);
    append_identifier(g_string_append(printer->out, " ("), rel_follow(&category->name), -1);
    g_string_append_c(printer->out, ')');
    append_adopted(printer, &category->protocols, 0);
    append_styled(printer->out, STYLE_COMMENT,
                  category->flags & CATEGORY_FOLDED ? " // folded into its class"
                                                    : " // attached at run time");
    g_string_append_c(printer->out, '\n');
    for (int side = SIDE_COUNT; side--;)
        append_properties(printer, &category->properties[side], 0, side);
    for (int side = SIDE_COUNT; side--;)
        append_methods(printer, named_methods(entry->header, &category->methods[side]), side, NULL);
    end_declaration(printer);
}

static void print_protocol(printer_t *printer, const entry_t *entry)
{
    const protocol_t *protocol = entry->record;
    const char *name = rel_follow(&protocol->name);
    if (printer->has_nsobject && g_str_equal(name, "NSObject")) return;
    scope_claim(&printer->scope, "@protocol", name, -1);
    begin_declaration(printer, "@protocol", name);
    append_adopted(printer, &protocol->protocols, 0);
    g_string_append_c(printer->out, '\n');
    for (int side = SIDE_COUNT; side--;)
        append_properties(printer, &protocol->properties[side], 0, side);
    for (int side = SIDE_COUNT; side--;)
        append_methods(printer,
                       named_protocol_methods(entry->header, &protocol->required[side], true), side,
                       NULL);
    if (protocol->optional[SIDE_INSTANCE].count || protocol->optional[SIDE_CLASS].count) {
        append_styled(printer->out, STYLE_KEYWORD, "@optional");
        g_string_append_c(printer->out, '\n');
    }
    for (int side = SIDE_COUNT; side--;)
        append_methods(printer,
                       named_protocol_methods(entry->header, &protocol->optional[side], true), side,
                       NULL);
    end_declaration(printer);
}

// If there is Objective-C too, the Swift goes inside `#if 0`, so that the output still compiles.
static void print_swift_class(printer_t *printer, const class_pair_t *pair, bool set_aside)
{
    const swift_class_t *swift = rel_follow(&pair->cls.swift);
    GString *out = g_string_append(printer->out, set_aside ? "\n#if 0 // Swift\n" : "\n");
    g_autofree char *text = g_strchomp(g_strdup(rel_follow(&swift->declaration)));
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++) {
        if (set_aside && (*line)[strspn(*line, " ")] == '#') g_string_append(out, "// ");
        append_text(out, *line, -1);
        g_string_append_c(out, '\n');
    }
    if (set_aside) g_string_append(out, "#endif\n");
    finish_declaration(printer);
}

// A class's one base is its superclass, and a protocol's bases are the protocols that it adopts.
// Returns the name of base number `index`, or null after the last.
static const char *base_name(const entry_t *entry, bool is_class, uint32_t index)
{
    if (is_class)
        return index ? NULL
                     : class_ref_name(&((const class_pair_t *)entry->record)->cls.superclass);
    const span_t *adopted = &((const protocol_t *)entry->record)->protocols;
    return index < adopted->count ? adopted_name(adopted, index) : NULL;
}

// Prints the bases of `name` and then `name`, each at most once. A chain of bases can be long, so
// this keeps its own stack and does not recurse.
static void print_in_order(printer_t *printer, bool is_class, const char *name)
{
    typedef struct {
        const entry_t *entry;
        uint32_t next_base;
    } step_t;
    GHashTable *waiting = is_class ? printer->classes : printer->protocols;
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(step_t));
    do {
        step_t step = {0};
        if (name && g_hash_table_steal_extended(waiting, name, NULL, (void **)&step.entry))
            g_array_append_val(path, step);
        if (!path->len) return;
        step_t *top = &g_array_index(path, step_t, path->len - 1);
        if ((name = base_name(top->entry, is_class, top->next_base++))) continue;
        (is_class ? print_class : print_protocol)(printer, top->entry);
        g_array_set_size(path, path->len - 1);
    } while (path->len);
}

static void index_contents(printer_t *printer, const contents_t *contents)
{
    EACH_ENTRY (entry, contents->classes) {
        const class_pair_t *pair = entry->record;
        if (!pair->cls.swift && !g_hash_table_contains(printer->classes, class_name(pair)))
            g_hash_table_insert(printer->classes, (void *)class_name(pair), (void *)entry);
    }
    EACH_ENTRY (entry, contents->protocols) {
        char *name = rel_follow(&((const protocol_t *)entry->record)->name);
        if (!g_hash_table_contains(printer->protocols, name))
            g_hash_table_insert(printer->protocols, name, (void *)entry);
    }
    EACH_ENTRY (entry, contents->categories) {
        const category_t *category = entry->record;
        void *pair = (void *)class_ref_local(&category->cls);
        if (!(category->flags & CATEGORY_FOLDED)) continue;
        if (!g_hash_table_contains(printer->folded, pair))
            g_hash_table_insert(printer->folded, pair, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(printer->folded, pair), (void *)category);
    }
}

static bool is_string_class(const char *name)
{
    return g_strcmp0(name, "NSString") == 0 || g_strcmp0(name, "NSConstantString") == 0;
}

// Whether the output declares NSString or NSConstantString, which NSObject.h must then leave out.
static bool declares_string_class(const contents_t *contents)
{
    EACH_ENTRY (entry, contents->classes) {
        const class_pair_t *pair = entry->record;
        if (is_string_class(class_name(pair)) ||
            is_string_class(class_ref_name(&pair->cls.superclass)))
            return true;
    }
    EACH_ENTRY (entry, contents->categories)
        if (is_string_class(class_ref_name(&((const category_t *)entry->record)->cls))) return true;
    return false;
}

static void print_preamble(printer_t *printer, const contents_t *contents)
{
    printer->has_nsobject = !g_hash_table_contains(printer->classes, "NSObject");
    if (printer->has_nsobject && declares_string_class(contents))
        puts("#define OBJRO_STRING_CLASSES 0");
    printf("#import <objc/%s.h>\n", printer->has_nsobject ? "NSObject" : "objc");
    const char *keywords[] = {"@interface", "@class", "@protocol"};
    for (size_t i = 0; printer->has_nsobject && i < G_N_ELEMENTS(keywords); i++)
        scope_claim(&printer->scope, keywords[i], "NSObject", -1);

    // Only ivars record the names of structs' fields, so they get to define the structs.
    EACH_ENTRY (entry, contents->classes) {
        const class_ro_t *ro = entry->record;
        for (uint32_t i = 0; !ro->swift && i < ro->ivars.count; i++) {
            const char *type = rel_follow(&((const ivar_t *)span_items(&ro->ivars))[i].type);
            if (strpbrk(type, "{(")) append_variable(&printer->scope, printer->out, type, NULL);
            g_string_truncate(printer->out, 0);
        }
    }
}

void print_declarations(const contents_t *contents)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GHashTable) classes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) protocols = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) folded =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    printer_t printer = {scope_new(), out, classes, protocols, folded, false};
    index_contents(&printer, contents);

    bool has_objc =
        g_hash_table_size(classes) || contents->protocols->len || contents->categories->len;
    if (has_objc) print_preamble(&printer, contents);
    EACH_ENTRY (entry, contents->protocols)
        print_in_order(&printer, false, rel_follow(&((const protocol_t *)entry->record)->name));
    EACH_ENTRY (entry, contents->classes) {
        const class_pair_t *pair = entry->record;
        if (pair->cls.swift)
            print_swift_class(&printer, pair, has_objc);
        else
            print_in_order(&printer, true, class_name(pair));
    }
    EACH_ENTRY (entry, contents->categories)
        print_category(&printer, entry);
    scope_free(&printer.scope);
}
