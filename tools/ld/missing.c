// Once packed, all uses of a class from another file go through one slot in the added object. So
// when the class is missing, the linker can blame only that object. Here its lines about the slots
// give way to ours, which come from the objects as the compiler wrote them.
#include "tools/ld/missing.h"

#include "tools/ld/foreign.h"
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"
#include "tools/support/input.h"
#include "tools/support/process.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <stdio.h>
#include <string.h>

enum { MOST_USERS = 5 }; // to show for one class

typedef struct {
    GHashTable *users; // the symbol of each missing class, to an array of lines that name its users
    const file_t *file;
} search_t;

// lld's hints, which start with ">>>", may name a class that is there.
static GHashTable *classes_in_messages(const char *text)
{
    GHashTable *classes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GRegex) pattern = g_regex_new("^(?!>>>).*(OBJC_CLASS_\\$_[\\w$\\x80-\\xff]+)",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_insert(classes, g_match_info_fetch(match, 1), g_ptr_array_new());
    return classes;
}

// The symbol that a relocation names, either itself or through one of clang's class references.
static const symbol_t *final_target(const section_t *section, const reloc_t *reloc)
{
    place_t place = reloc_place(reloc);
    if (!place.section || place.section->role != ROLE_CLASS_REFS) return reloc->symbol;
    if (section->flags & SHF_EXECINSTR)
        place.offset += 2 * section->owner->cpu->shortfall(reloc->type);
    EACH_RELOC (slot, place.section)
        if (slot->offset / WORD == place.offset / WORD) return slot->symbol;
    return NULL;
}

static char *describe_user(const section_t *section, uint64_t offset)
{
    // A category's record has no symbol, but its section ends in CLASS_$_NAME.
    if (strstr(section->name, "_OBJC_$_CATEGORY_"))
        return g_strconcat(" for the category ", g_strrstr(section->name, "_$_") + strlen("_$_"),
                           NULL);
    EACH (symbol_t, symbol, section->owner->symbols) {
        if (symbol->place.section != section || offset - symbol->place.offset >= symbol->size)
            continue;
        const char *name = AFTER(symbol->name, CLASS_SYMBOL_PREFIX);
        if (name) return g_strconcat(" as the superclass of ", name, NULL);
        return g_strconcat(" in ", symbol->name, NULL);
    }
    return g_strdup("");
}

static void find_users(void *argument)
{
    const search_t *search = argument;
    const file_t *file = search->file;
    object_t *object = read_object(&(pack_input_t){file->name, file->bytes, .size = file->size});
    EACH (section_t, section, object->sections)
        load_relocs(section);
    EACH (section_t, section, object->sections) {
        if (section->role == ROLE_CLASS_REFS || !(section->flags & SHF_ALLOC)) continue;
        EACH_RELOC (reloc, section) {
            const symbol_t *target = final_target(section, reloc);
            if (!target || !is_undefined(target)) continue;
            GPtrArray *lines = g_hash_table_lookup(search->users, target->name);
            if (!lines || lines->len == MOST_USERS) continue;
            g_autofree char *user = describe_user(section, reloc->offset);
            g_autofree char *line =
                g_strdup_printf("%s: undefined class %s (%s), used%s", file->name,
                                AFTER(target->name, CLASS_SYMBOL_PREFIX), target->name, user);
            if (!g_ptr_array_find_with_equal_func(lines, line, g_str_equal, NULL))
                g_ptr_array_add(lines, g_steal_pointer(&line));
        }
    }
}

static void print_other_lines(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        bool is_about_slots = strstr(*line, ADDED_OBJECT_NAME) || strstr(*line, ".objro_slots");
        if (**line && !is_about_slots) fprintf(stderr, "%s\n", *line);
    }
}

void end_naming_users(const outcome_t *outcome, const GPtrArray *objects)
{
    size_t size;
    const char *bytes = map_descriptor(outcome->err, "the linker's messages", &size);
    g_autofree char *text = g_strndup(bytes ?: "", size);
    if (!outcome->status || !strstr(text, ADDED_OBJECT_NAME)) end_with(outcome);

    search_t search = {classes_in_messages(text), NULL};
    EACH (file_t, file, objects) {
        search.file = file;
        g_free(job_run(find_users, &search)); // the packer has already read it without error
    }
    g_autoptr(GList) symbols =
        g_list_sort(g_hash_table_get_keys(search.users), (GCompareFunc)strcmp);
    bool has_users = false;
    for (GList *node = symbols; node; node = node->next)
        has_users |= ((GPtrArray *)g_hash_table_lookup(search.users, node->data))->len > 0;
    if (!has_users) end_with(outcome);

    print_held_output(outcome->out, stdout);
    print_other_lines(text);
    for (GList *node = symbols; node; node = node->next) {
        const GPtrArray *lines = g_hash_table_lookup(search.users, node->data);
        EACH (char, line, lines)
            report("%s", line);
        report_foreign_class(AFTER(node->data, CLASS_SYMBOL_PREFIX));
    }
    end_as(outcome->status);
}
