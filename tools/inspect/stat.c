// `objro stat`: where the section's bytes go, and what loading the file will cost.
#include "tools/inspect/contents.h"
#include "tools/inspect/costs.h"
#include "tools/inspect/text.h"

#include <inttypes.h>

typedef enum {
    CLASSES,
    METHODS,
    IVARS,
    PROPERTIES,
    CATEGORIES,
    PROTOCOLS,
    SELECTORS,
    TABLES,
    PART_COUNT
} part_t;

typedef struct {
    uint64_t count[PART_COUNT], bytes[PART_COUNT];
    uint64_t class_objects;
} sizes_t;

static void count_items(sizes_t *sizes, part_t part, uint64_t items, size_t item_size)
{
    sizes->count[part] += items;
    sizes->bytes[part] += items * item_size;
}

static void count_header(sizes_t *sizes, const header_t *header)
{
    count_items(sizes, CLASSES, header->classes.count, sizeof(class_pair_t));
    count_items(sizes, CATEGORIES, header->categories.count, sizeof(category_t));
    count_items(sizes, PROTOCOLS, header->protocols.count, sizeof(protocol_t));
    sizes->class_objects += header->objects_size;
    sizes->bytes[TABLES] +=
        header_size(header) + header_tail(header)->sends.count * sizeof(send_t) +
        header->imports.count * sizeof(import_t) +
        header->protocol_refs.count * sizeof(protocol_ref_t) +
        sizeof(rel_t) * ((uint64_t)header->classes.count + header->categories.count +
                         header->protocols.count + header->unfolded_categories.count +
                         header->load_classes.count + header->load_categories.count);
    for (int kind = 0; kind < TABLE_COUNT; kind++)
        sizes->bytes[TABLES] += header->tables[kind].count * sizeof(slot_t);
    const span_t *table = &header->tables[TABLE_SELECTORS];
    for (uint32_t i = 0; i < table->count; i++) {
        const char *name = rel_follow(&((const slot_t *)span_items(table))[i].record);
        if (name) count_items(sizes, SELECTORS, 1, strlen(name) + 1);
    }
}

static sizes_t measure_section(const contents_t *contents)
{
    sizes_t sizes = {0};
    for (size_t i = 0; i < contents->file->view_count; i++)
        count_header(&sizes, contents->file->views[i].header);
    for (int side = 0; side < SIDE_COUNT; side++) {
        EACH_ENTRY (entry, contents->classes) {
            const class_ro_t *ro = class_side(entry->record, side);
            count_items(&sizes, METHODS, ro->methods.count, sizeof(method_t));
            count_items(&sizes, IVARS, ro->ivars.count, sizeof(ivar_t));
            count_items(&sizes, PROPERTIES, ro->properties.count, sizeof(property_t));
            sizes.bytes[CLASSES] += ro->protocols.count * sizeof(rel_t);
        }
        EACH_ENTRY (entry, contents->categories) {
            const category_t *category = entry->record;
            sizes.bytes[CATEGORIES] += category->methods[side].count * sizeof(method_t) +
                                       category->properties[side].count * sizeof(property_t) +
                                       (side ? 0 : category->protocols.count * sizeof(rel_t));
        }
        EACH_ENTRY (entry, contents->protocols) {
            const protocol_t *protocol = entry->record;
            sizes.bytes[PROTOCOLS] +=
                ((uint64_t)protocol->required[side].count + protocol->optional[side].count) *
                    sizeof(protocol_method_t) +
                protocol->properties[side].count * sizeof(property_t) +
                (side ? 0 : protocol->protocols.count * sizeof(rel_t));
        }
    }
    return sizes;
}

static void print_share(const char *label, const char *items, uint64_t bytes, uint64_t total)
{
    enum { BAR_WIDTH = 30 };
    printf("  %-26s%9s%12" PRIu64 "%7.1f%%", label, items, bytes, 100.0 * bytes / total);
    int width = (int)(MIN(bytes, total) * BAR_WIDTH / total);
    if (width) printf("  %.*s", width, "##############################");
    putchar('\n');
}

static void print_sizes(const contents_t *contents)
{
    static const char *const labels[PART_COUNT] = {
        "classes",    "methods",   "ivars",          "properties",
        "categories", "protocols", "selector names", "headers and tables"};
    sizes_t sizes = measure_section(contents);
    uint64_t total = MAX(contents->file->image_bytes, 1), rest = total;
    printf("\n%s%-28s%9s%12s%s\n", style(STYLE_NAME), "Class section (never dirty)", "count",
           "bytes", style(STYLE_NONE));
    for (int part = 0; part < PART_COUNT; part++) {
        char items[24] = "";
        if (part != TABLES) snprintf(items, sizeof items, "%" PRIu64, sizes.count[part]);
        print_share(labels[part], items, sizes.bytes[part], total);
        rest -= MIN(rest, sizes.bytes[part]);
    }
    print_share("other strings and padding", "", rest, total);
    printf("  %-35s%12" PRIu64 "\n", "total", total);
    printf("\n%s%-37s%s%12" PRIu64 "\n", style(STYLE_NAME), "Class objects (zero until used)",
           style(STYLE_NONE), sizes.class_objects);
}

static void print_cost(const char *label, uint64_t number)
{
    printf("  %-44s%3" PRIu64 "\n", label, number);
}

static void print_names(const char *label, uint64_t number, const GPtrArray *names, guint most)
{
    print_cost(label, number);
    for (guint i = 0; i < MIN(names->len, most); i++) {
        g_autofree char *text = printable(names->pdata[i]);
        printf("      %s\n", text);
    }
    if (names->len > most)
        printf("      %s... and %u more, which --all shows%s\n", style(STYLE_COMMENT),
               names->len - most, style(STYLE_NONE));
}

static char *category_title(const char *before, const category_t *category, const char *after)
{
    return g_strconcat(before, class_ref_name(&category->cls), "(", rel_follow(&category->name),
                       ")", after, NULL);
}

static void print_runtime_costs(const objro_file_t *file, guint most)
{
    g_autoptr(GPtrArray) loads = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) categories = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) protocols = g_ptr_array_new();
    g_autoptr(GPtrArray) classes = g_ptr_array_new();
    for (const view_t *view = file->views; view < file->views + file->view_count; view++) {
        const header_t *header = view->header;
        SPAN_EACH (class_pair_t, pair, &header->load_classes)
            g_ptr_array_add(loads, g_strconcat("+[", class_name(pair), " load]", NULL));
        SPAN_EACH (category_t, category, &header->load_categories)
            g_ptr_array_add(loads, category_title("+[", category, " load]"));
        SPAN_EACH (category_t, category, &header->unfolded_categories)
            g_ptr_array_add(categories, category_title("", category, ""));
        for (uint32_t i = 0; i < header->protocol_refs.count; i++) {
            const protocol_ref_t *ref =
                (const protocol_ref_t *)span_items(&header->protocol_refs) + i;
            g_ptr_array_add(protocols,
                            rel_follow(&((protocol_t *)rel_follow(&ref->protocol))->name));
        }
        for (uint32_t i = 0; i < header->imports.count; i++)
            g_ptr_array_add(classes,
                            rel_follow(&((import_t *)span_items(&header->imports))[i].name));
    }
    print_names("+load methods", loads->len, loads, most);
    print_names("categories that attach at run time", categories->len, categories, most);
    print_names("@protocol() expressions", protocols->len, protocols, most);
    print_names("imported superclasses and category targets", classes->len, classes, most);
}

static void print_link_costs(const objro_file_t *file, guint most)
{
    link_costs_t costs = link_costs(file);
    print_names("string literals", costs.literal_count, costs.literals, most);
    print_names("imported symbols", costs.imports->len, costs.imports, most);
    if (file->segments) {
        g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < costs.sections->len; i++) {
            const section_cost_t *cost = &g_array_index(costs.sections, section_cost_t, i);
            g_ptr_array_add(
                lines, g_strdup_printf("%" PRIu64 " in %.100s", cost->relocations, cost->name));
        }
        print_names("dynamic relocations", costs.relocations, lines, most);
        print_cost("pages of 4 KiB that they make dirty", costs.dirty_pages);
    }
    link_costs_free(&costs);
}

static const char *kind_of(const objro_file_t *file)
{
    if (!file->segments) return file->elf ? "packed object" : "bare class section";
    for (size_t i = 0; i < file->segment_count; i++)
        if (file->segments[i].p_type == PT_INTERP) return "program";
    return file->ehdr->e_type == ET_EXEC ? "program" : "shared library";
}

void print_stat(const contents_t *contents, guint most)
{
    const objro_file_t *file = contents->file;
    g_autofree char *path = printable(file->path);
    printf("%s: %s for %s, %zu bytes, %zu image%s\n", path, kind_of(file),
           machine_name(file->views->header->machine), file->size, file->view_count,
           plural(file->view_count, "s"));
    print_sizes(contents);
    printf("\n%sWork at load%s\n", style(STYLE_NAME), style(STYLE_NONE));
    print_runtime_costs(file, most);
    if (file->elf && elf_nextscn(file->elf, NULL))
        print_link_costs(file, most);
    else
        puts("  Literals, imports and relocations are not counted: there are no section headers.");
}
