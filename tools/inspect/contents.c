// Gathers checked records from a file.
#include "tools/inspect/contents.h"

#include "loader/format/swift/demangle.h"
#include "tools/inspect/text.h"
#include "tools/support/report.h"

#include <fnmatch.h>
#include <stdlib.h>

char *display_name(const char *name)
{
    return (g_str_has_prefix(name, "_Tt") ? demangle_symbol(name, strlen(name)) : NULL)
               ?: g_strdup(name);
}

static const table_kind_t kinds[] = {TABLE_CLASSES, TABLE_CATEGORIES, TABLE_PROTOCOLS};

typedef struct {
    contents_t *contents;
    reader_t reader;
    GHashTable *taken; // records, since two names may select the same one
} gathering_t;

static bool add_record(gathering_t *gathering, table_kind_t kind, const rel_t *field)
{
    reader_t *reader = &gathering->reader;
    contents_t *contents = gathering->contents;
    entry_t entry = {.header = reader->view->header};
    GArray *array;
    if (kind == TABLE_CLASSES)
        entry.record = read_class(reader, field), array = contents->classes;
    else if (kind == TABLE_CATEGORIES)
        entry.record = read_category(reader, field), array = contents->categories;
    else
        entry.record = read_protocol(reader, field), array = contents->protocols;
    if (!entry.record) return false;
    if (!gathering->taken || g_hash_table_add(gathering->taken, (void *)entry.record))
        g_array_append_val(array, entry);
    return true;
}

// A Swift class answers to its mangled name, and to its plain one with or without the module.
static bool name_matches(const char *name, const char *pattern)
{
    if (fnmatch(pattern, name, 0) == 0) return true;
    if (!g_str_has_prefix(name, "_Tt")) return false;
    g_autofree char *plain = display_name(name), *in_any = g_strconcat("*.", pattern, NULL);
    return fnmatch(pattern, plain, 0) == 0 || fnmatch(in_any, plain, 0) == 0;
}

// Looks at every record's name. A null pattern takes them all. Returns whether any matched.
static bool add_matching(gathering_t *gathering, const char *pattern)
{
    reader_t *reader = &gathering->reader;
    const objro_file_t *file = reader->file;
    bool found = false;
    for (reader->view = file->views; reader->view < file->views + file->view_count;
         reader->view++) {
        const header_t *header = reader->view->header;
        const span_t *lists[] = {&header->classes, &header->categories, &header->protocols};
        for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++)
            for (uint32_t i = 0; i < lists[k]->count && !reader->failed; i++) {
                const rel_t *field = span_ref(lists[k], i);
                const char *name = pattern ? read_key(reader, kinds[k], field) : NULL;
                if (!pattern || (name && name_matches(name, pattern)))
                    found |= add_record(gathering, kinds[k], field);
            }
    }
    return found;
}

// Goes through the hash tables, and so reads no other record.
static bool add_exact(gathering_t *gathering, const char *name)
{
    reader_t *reader = &gathering->reader;
    const objro_file_t *file = reader->file;
    bool found = false;
    for (reader->view = file->views; reader->view < file->views + file->view_count; reader->view++)
        for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
            search_t search = search_start(reader, kinds[i], name);
            for (const slot_t *slot; (slot = search_next(reader, &search));)
                found |= add_record(gathering, kinds[i], &slot->record);
        }
    return found;
}

static bool add_named(gathering_t *gathering, const char *name)
{
    reader_t *reader = &gathering->reader;
    reader->allowance = reader_start(reader->file, reader->error).allowance; // for each name
    bool found = add_exact(gathering, name) || add_matching(gathering, name);
    if (reader->failed) return false;
    return found || file_error(reader->file->path, reader->error, OBJRO_ERROR_NO_CLASS,
                               "no class or protocol is named %s", name);
}

bool contents_read(contents_t *contents, const objro_file_t *file, char **names,
                   objro_error_t *error)
{
    *contents = (contents_t){file, g_array_new(false, false, sizeof(entry_t)),
                             g_array_new(false, false, sizeof(entry_t)),
                             g_array_new(false, false, sizeof(entry_t))};
    g_autoptr(GHashTable) taken = names && *names ? g_hash_table_new(NULL, NULL) : NULL;
    gathering_t gathering = {contents, reader_start(file, error), taken};
    if (!taken) add_matching(&gathering, NULL);
    bool is_read = !gathering.reader.failed;
    for (; is_read && names && *names; names++)
        is_read = add_named(&gathering, *names);
    if (!is_read) contents_free(contents);
    return is_read;
}

void contents_free(contents_t *contents)
{
    g_array_unref(contents->classes);
    g_array_unref(contents->categories);
    g_array_unref(contents->protocols);
}

void report_error(const objro_error_t *error)
{
    g_autofree char *message = printable(error->message);
    report("%s", message);
}

objro_file_t *open_or_fail(const char *path)
{
    objro_error_t error;
    objro_file_t *file = objro_file_open(path, &error);
    if (file) return file;
    report_error(&error);
    exit(EXIT_FAILURE);
}

contents_t contents_or_fail(const objro_file_t *file, char **names)
{
    objro_error_t error;
    contents_t contents;
    if (contents_read(&contents, file, names, &error)) return contents;
    report_error(&error);
    exit(EXIT_FAILURE);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const named_method_t *)left)->name, ((const named_method_t *)right)->name);
}

GArray *named_methods(const header_t *header, const span_t *list)
{
    GArray *methods = g_array_sized_new(false, false, sizeof(named_method_t), list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        const method_t *method = (const method_t *)span_items(list) + i;
        named_method_t named = {selector_name(header, method->sel), rel_follow(&method->types)};
        g_array_append_val(methods, named);
    }
    g_array_sort(methods, compare_names); // stable, so the one that wins stays first
    return methods;
}

GArray *named_protocol_methods(const header_t *header, const span_t *list, bool extended)
{
    GArray *methods = g_array_sized_new(false, false, sizeof(named_method_t), list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        const protocol_method_t *method = (const protocol_method_t *)span_items(list) + i;
        named_method_t named = {selector_name(header, method->sel),
                                rel_follow(extended && method->extended_types
                                               ? &method->extended_types
                                               : &method->types)};
        g_array_append_val(methods, named);
    }
    return methods;
}
