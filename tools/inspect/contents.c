// Gathers checked records from a file.
#include "tools/inspect/contents.h"

#include "loader/format/swift/demangle.h"
#include "tools/inspect/text.h"
#include "tools/support/report.h"

#include <stdlib.h>

char *display_name(const char *name)
{
    return (g_str_has_prefix(name, "_Tt") ? demangle_symbol(name, strlen(name)) : NULL)
               ?: g_strdup(name);
}

static bool add(contents_t *contents, reader_t *reader, table_kind_t kind, const rel_t *field)
{
    entry_t entry = {.header = reader->view->header};
    GArray *array;
    if (kind == TABLE_CLASSES)
        entry.record = read_class(reader, field), array = contents->classes;
    else if (kind == TABLE_CATEGORIES)
        entry.record = read_category(reader, field), array = contents->categories;
    else
        entry.record = read_protocol(reader, field), array = contents->protocols;
    if (entry.record) g_array_append_val(array, entry);
    return entry.record;
}

static void add_list(contents_t *contents, reader_t *reader, table_kind_t kind, const span_t *list)
{
    for (uint32_t i = 0; i < list->count && !reader->failed; i++)
        add(contents, reader, kind, span_ref(list, i));
}

static bool add_all(contents_t *contents, reader_t *reader)
{
    const objro_file_t *file = contents->file;
    for (reader->view = file->views; reader->view < file->views + file->view_count;
         reader->view++) {
        add_list(contents, reader, TABLE_CLASSES, &reader->view->header->classes);
        add_list(contents, reader, TABLE_CATEGORIES, &reader->view->header->categories);
        add_list(contents, reader, TABLE_PROTOCOLS, &reader->view->header->protocols);
    }
    return !reader->failed;
}

static bool add_exact(contents_t *contents, reader_t *reader, const char *name)
{
    static const table_kind_t kinds[] = {TABLE_CLASSES, TABLE_CATEGORIES, TABLE_PROTOCOLS};
    const objro_file_t *file = contents->file;
    bool found = false;
    for (reader->view = file->views; reader->view < file->views + file->view_count; reader->view++)
        for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
            search_t search = search_start(reader, kinds[i], name);
            for (const slot_t *slot; (slot = search_next(reader, &search));)
                found |= add(contents, reader, kinds[i], &slot->record);
        }
    return found;
}

// The mangled names of the Swift classes that are called `name`, with their module or without.
static GPtrArray *swift_names(reader_t *reader, const char *name)
{
    const objro_file_t *file = reader->file;
    g_autofree char *ending = g_strconcat(".", name, NULL);
    GPtrArray *found = g_ptr_array_new();
    for (reader->view = file->views; reader->view < file->views + file->view_count;
         reader->view++) {
        const span_t *classes = &reader->view->header->classes;
        for (uint32_t i = classes->count; i--;) { // they come last
            const char *mangled = read_key(reader, TABLE_CLASSES, span_ref(classes, i));
            if (!mangled || !((const class_pair_t *)span_target(classes, i))->cls.swift) break;
            g_autofree char *plain = display_name(mangled);
            if (g_str_equal(plain, name) || g_str_has_suffix(plain, ending))
                g_ptr_array_add(found, (void *)mangled);
        }
    }
    return found;
}

static bool add_named(contents_t *contents, reader_t *reader, const char *name)
{
    bool found = add_exact(contents, reader, name);
    g_autoptr(GPtrArray) mangled = found ? NULL : swift_names(reader, name);
    for (guint i = 0; mangled && i < mangled->len; i++)
        found |= add_exact(contents, reader, mangled->pdata[i]);
    if (reader->failed) return false;
    return found || file_error(contents->file->path, reader->error, OBJRO_ERROR_NO_CLASS,
                               "no class or protocol is named %s", name);
}

bool contents_read(contents_t *contents, const objro_file_t *file, char **names,
                   objro_error_t *error)
{
    *contents = (contents_t){file, g_array_new(false, false, sizeof(entry_t)),
                             g_array_new(false, false, sizeof(entry_t)),
                             g_array_new(false, false, sizeof(entry_t))};
    reader_t reader = reader_start(file, error);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool is_read = (names && *names) || add_all(contents, &reader);
    for (; is_read && names && *names; names++)
        if (g_hash_table_add(seen, *names)) is_read = add_named(contents, &reader, *names);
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
