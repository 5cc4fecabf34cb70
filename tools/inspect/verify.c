// `objro verify`: each file alone, and then the files as one process would hold them.
#include "loader/format/hash.h"
#include "tools/inspect/contents.h"
#include "tools/inspect/text.h"
#include "tools/support/commands.h"
#include "tools/support/report.h"

#include <stdlib.h>
#include <sys/stat.h>

typedef struct definition {
    const char *name, *path;
    const char *superclass;
    const struct definition *reached_from; // the class whose chain was first followed to here
} definition_t;

typedef struct {
    GHashTable *classes;   // name to definition_t
    GHashTable *selectors; // SEL to definition_t
    bool is_sound;
} process_t;

G_GNUC_PRINTF(2, 3) static void report_clash(process_t *process, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = printable(message);
    report("%s", text);
    process->is_sound = false;
}

// Returns the earlier definition, if there is one.
static const definition_t *add_definition(GHashTable *table, const void *key,
                                          definition_t definition)
{
    const definition_t *earlier = g_hash_table_lookup(table, key);
    if (!earlier)
        g_hash_table_insert(table, (void *)key, g_memdup2(&definition, sizeof definition));
    return earlier;
}

static void add_image(process_t *process, const char *path, const header_t *header)
{
    SPAN_EACH (class_pair_t, pair, &header->classes) {
        const char *name = class_name(pair);
        const definition_t *earlier =
            add_definition(process->classes, name,
                           (definition_t){name, path, class_ref_name(&pair->cls.superclass), NULL});
        if (earlier)
            report_clash(process, "%s: duplicate class %s, also defined in %s", path, name,
                         earlier->path);
    }
    const span_t *table = &header->tables[TABLE_SELECTORS];
    for (uint32_t i = 0; i < table->count; i++) {
        const char *name = rel_follow(&((const slot_t *)span_items(table))[i].record);
        if (!name) continue;
        const definition_t *earlier =
            add_definition(process->selectors, GSIZE_TO_POINTER(name_hash(name)),
                           (definition_t){.name = name, .path = path});
        if (earlier && !g_str_equal(earlier->name, name))
            report_clash(process, "%s: selector collision: %s has the hash of %s in %s", path, name,
                         earlier->name, earlier->path);
    }
}

// A chain of superclasses can form a cycle across files, though each file alone is sound.
static void check_chain(void *name, void *start, void *context)
{
    (void)name;
    process_t *process = context;
    definition_t *at = start;
    if (at->reached_from) return;
    for (; at && !at->reached_from;
         at = at->superclass ? g_hash_table_lookup(process->classes, at->superclass) : NULL)
        at->reached_from = start;
    if (at && at->reached_from == start)
        report_clash(process, "%s: the superclass chain of %s forms a cycle", at->path, at->name);
}

// A library named twice, as by `lib*.so*`, is loaded once and clashes with nothing.
static bool is_repeat(GHashTable *seen, const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           !g_hash_table_add(seen, g_strdup_printf("%lu %lu", status.st_dev, status.st_ino));
}

int command_verify(int argc, char **argv)
{
    gboolean quiet = false;
    const GOptionEntry options[] = {
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "Print only what is wrong", NULL},
        {0},
    };
    char **paths = command_operands(argc, argv, options, 1, G_MAXINT);
    process_t process = {g_hash_table_new(g_str_hash, g_str_equal), g_hash_table_new(NULL, NULL),
                         true};
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) summary = g_string_new(NULL);
    bool all_read = true;
    for (; *paths; paths++) {
        if (is_repeat(seen, *paths)) continue;
        objro_error_t error;
        const objro_file_t *file = objro_file_open(*paths, &error);
        if (!file || !objro_file_verify(file, &error)) {
            report_error(&error);
            all_read = false;
            continue;
        }
        for (size_t i = 0; i < file->view_count; i++)
            add_image(&process, *paths, file->views[i].header);
        append_text(summary, *paths, -1);
        g_string_append_printf(summary, ": ok, %zu class%s\n", file->class_count,
                               plural(file->class_count, "es"));
    }
    g_hash_table_foreach(process.classes, check_chain, &process);
    if (!quiet && process.is_sound) flush_text(summary);
    return all_read && process.is_sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
