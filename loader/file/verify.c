// Checks a whole file: every record, and what the runtime assumes about how they fit together.
#include "loader/file/read.h"

#include "loader/format/hash.h"
#include "loader/format/literal.h"

#include <stdlib.h>

// In a linked file, a reference out of the section must land in memory with these permissions.
static bool check_outer(reader_t *reader, const outer_t *field, uint64_t size, uint32_t permissions,
                        const char *what)
{
    const objro_file_t *file = reader->file;
    if (!file->segments) return true;
    const Elf64_Phdr *segment = segment_holding(file->segments, file->segment_count,
                                                view_target(reader->view, field), size);
    if (*field && segment && (segment->p_flags & permissions) == permissions) return true;
    return read_fault(reader, field, "%s lies outside the file's %s", what,
                      permissions & PF_X ? "code" : "data");
}

static bool check_imps(reader_t *reader, const span_t *methods)
{
    for (uint32_t i = 0; i < methods->count; i++) {
        const method_t *method = (const method_t *)span_items(methods) + i;
        if (!check_outer(reader, &method->imp, 1, PF_X, "a method's implementation")) return false;
    }
    return true;
}

// A record must be the one that its name finds in the hash table. check_table has shown that the
// table has no more entries than the header's list, so such a record is in that list too.
static bool check_listed(reader_t *reader, table_kind_t kind, const rel_t *field)
{
    const char *key = read_key(reader, kind, field);
    if (!key) return false;
    search_t search = search_start(reader, kind, key);
    const slot_t *slot = search_next(reader, &search);
    if (slot && rel_follow(&slot->record) == rel_follow(field)) return true;
    return read_fault(reader, field,
                      slot ? "%.100s is defined twice" : "%.100s is not in its table", key);
}

static bool check_all_listed(reader_t *reader, table_kind_t kind, const span_t *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (!check_listed(reader, kind, span_ref(list, i))) return false;
    return true;
}

static bool check_class_ref(reader_t *reader, const class_ref_t *ref)
{
    const import_t *import = class_ref_import(ref);
    if (!import) return !*ref || check_listed(reader, TABLE_CLASSES, ref);
    const span_t *imports = &reader->view->header->imports;
    uintptr_t offset = (uintptr_t)import - (uintptr_t)&imports->items - (uintptr_t)imports->items;
    return (offset / sizeof *import < imports->count && offset % sizeof *import == 0) ||
           read_fault(reader, ref, "an import is not in the import list");
}

// A table must have an empty slot, and as many entries as the header lists. Each selector must be
// the one that its hash finds.
static bool check_table(reader_t *reader, table_kind_t kind, uint32_t expected)
{
    const span_t *table = &reader->view->header->tables[kind];
    uint32_t used = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        const slot_t *slot = (const slot_t *)span_items(table) + i;
        if (!slot->record) continue;
        used++;
        if (kind != TABLE_SELECTORS) continue;
        const char *name = read_key(reader, kind, &slot->record);
        if (!name) return false;
        if (slot != read_selector(reader, slot, name_hash(name)))
            return read_fault(reader, slot, "selector %.100s shares its hash with another", name);
    }
    if (used && used == table->count) return read_fault(reader, table, "a table has no empty slot");
    return used == expected ||
           read_fault(reader, table, "a table has %u entries, not %u", used, expected);
}

static bool check_ascends(reader_t *reader, const span_t *list, uint32_t index)
{
    return !index || span_target(list, index - 1) < span_target(list, index) ||
           read_fault(reader, span_ref(list, index), "a list of records is out of order");
}

// The runtime finds a class's record from the place of its object.
static bool check_objects(reader_t *reader, const class_pair_t *pair, uint64_t *next)
{
    const view_t *view = reader->view;
    if (!reader->file->segments) return true;
    uint64_t area = view_target(view, &view->header->objects);
    uint64_t meta = view_target(view, &pair->meta.object) - area;
    uint64_t cls = view_target(view, &pair->cls.object) - area;
    bool in_place = pair->cls.swift ? meta >= *next && cls > meta && cls - meta >= CLASS_OBJECT_SIZE
                                    : meta == *next && cls == meta + CLASS_OBJECT_SIZE;
    *next = cls + CLASS_OBJECT_SIZE;
    return (in_place && cls < *next && *next <= view->header->objects_size) ||
           read_fault(reader, &pair->cls.object, "the class object is out of place");
}

static bool check_class(reader_t *reader, const class_pair_t *pair)
{
    const class_ro_t *ro = &pair->cls;
    if (strcmp(rel_follow(&ro->name), rel_follow(&pair->meta.name)) != 0)
        return read_fault(reader, &pair->meta.name, "the metaclass has another name");
    for (uint32_t i = 0; i < ro->ivars.count; i++) {
        const outer_t *variable = &((const ivar_t *)span_items(&ro->ivars))[i].variable;
        if (*variable &&
            !check_outer(reader, variable, sizeof(int), 0, "an ivar's offset variable"))
            return false;
    }
    const swift_class_t *swift = rel_follow(&ro->swift);
    return (!swift || check_outer(reader, &swift->descriptor, 1, 0, "a Swift descriptor")) &&
           check_class_ref(reader, &ro->superclass) && check_imps(reader, &ro->methods) &&
           check_imps(reader, &pair->meta.methods) &&
           check_all_listed(reader, TABLE_PROTOCOLS, &ro->protocols);
}

static bool check_classes(reader_t *reader, const span_t *list)
{
    uint64_t next_object = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const class_pair_t *pair = read_class(reader, span_ref(list, i));
        if (!pair || !check_ascends(reader, list, i) || !check_class(reader, pair) ||
            !check_objects(reader, pair, &next_object))
            return false;
    }
    return true;
}

static bool check_categories(reader_t *reader, const span_t *list, const span_t *unfolded)
{
    uint32_t unfolded_seen = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const category_t *category = read_category(reader, span_ref(list, i));
        if (!category || !check_ascends(reader, list, i) ||
            !check_class_ref(reader, &category->cls) ||
            !check_imps(reader, &category->methods[SIDE_INSTANCE]) ||
            !check_imps(reader, &category->methods[SIDE_CLASS]) ||
            !check_all_listed(reader, TABLE_PROTOCOLS, &category->protocols))
            return false;
        bool is_folded = category->flags & CATEGORY_FOLDED;
        bool is_next =
            unfolded_seen < unfolded->count && span_target(unfolded, unfolded_seen) == category;
        if (is_folded ? class_ref_import(&category->cls) != NULL : !is_next)
            return read_fault(reader, &category->flags, "a category's folded flag is wrong");
        unfolded_seen += !is_folded;
    }
    return unfolded_seen == unfolded->count ||
           read_fault(reader, unfolded, "the unfolded category list is too long");
}

static int compare_targets(const void *field, const void *item)
{
    const char *wanted = rel_follow(field), *listed = rel_follow(item);
    return (wanted > listed) - (wanted < listed);
}

// The entry of the header's list of categories, which ascends, that leads where `field` does.
static const rel_t *find_category(reader_t *reader, const rel_t *field)
{
    const span_t *list = &reader->view->header->categories;
    const rel_t *found =
        bsearch(field, span_items(list), list->count, sizeof *field, compare_targets);
    if (!found) read_fault(reader, field, "a category is not in the category list");
    return found;
}

// A class may have thousands of categories, all under one key, so they are not sought one by one.
// One pass over the table shows that a search would reach each slot, and that no two are the same.
static bool check_category_slots(reader_t *reader, const header_t *header, bool *seen)
{
    const span_t *table = &header->tables[TABLE_CATEGORIES];
    const slot_t *slots = span_items(table);
    uint32_t mask = table->count - 1, empty = 0, run = 0;
    while (empty < table->count && slots[empty].record)
        empty++;
    for (uint32_t i = empty; i - empty < table->count; i++) {
        const slot_t *slot = &slots[i & mask];
        run = slot->record ? run + 1 : 0;
        if (!run) continue;
        const rel_t *listed = find_category(reader, &slot->record);
        const char *key = listed ? read_key(reader, TABLE_CATEGORIES, listed) : NULL;
        if (!key) return false;
        bool *is_seen = &seen[listed - span_ref(&header->categories, 0)];
        if (*is_seen || slot->hash != (uint32_t)name_hash(key) || ((i - slot->hash) & mask) >= run)
            return read_fault(reader, slot, "a category of %.100s is not in its table", key);
        *is_seen = true;
    }
    return true;
}

static bool check_category_indexes(reader_t *reader, const header_t *header)
{
    for (uint32_t i = 0; i < header->load_categories.count; i++)
        if (!find_category(reader, span_ref(&header->load_categories, i))) return false;
    bool *seen = calloc((size_t)header->categories.count + 1, sizeof *seen);
    bool sound =
        seen ? check_category_slots(reader, header, seen)
             : file_error(reader->file->path, reader->error, OBJRO_ERROR_SYSTEM, "out of memory");
    free(seen);
    return sound;
}

// Goes through the hash table and not the list. The list has no order, so it could repeat one
// protocol and leave another unchecked.
static bool check_protocols(reader_t *reader, const span_t *table)
{
    for (uint32_t i = 0; i < table->count; i++) {
        const rel_t *field = &((const slot_t *)span_items(table))[i].record;
        if (!*field) continue;
        const protocol_t *protocol = read_protocol(reader, field);
        if (!protocol || !check_listed(reader, TABLE_PROTOCOLS, field) ||
            !check_all_listed(reader, TABLE_PROTOCOLS, &protocol->protocols))
            return false;
        if (protocol->hash != name_hash(rel_follow(&protocol->name)))
            return read_fault(reader, protocol, "a protocol's hash is not its name's");
    }
    return true;
}

static bool check_slots(reader_t *reader, const header_t *header)
{
    for (uint32_t i = 0; i < header->imports.count; i++) {
        const import_t *import = (const import_t *)span_items(&header->imports) + i;
        if (!read_string(reader, &import->name, "an import's name") ||
            !check_outer(reader, &import->slot, sizeof(void *), 0, "an import's slot"))
            return false;
    }
    for (uint32_t i = 0; i < header->protocol_refs.count; i++) {
        const protocol_ref_t *ref = (const protocol_ref_t *)span_items(&header->protocol_refs) + i;
        if (!check_listed(reader, TABLE_PROTOCOLS, &ref->protocol) ||
            !check_outer(reader, &ref->slot, sizeof(void *), PF_W, "an @protocol() slot"))
            return false;
    }
    return !header->objects_size || check_outer(reader, &header->objects, header->objects_size,
                                                PF_W, "the area of class objects");
}

static bool check_send(reader_t *reader, const send_t *send)
{
    if (!read_selector(reader, send, send->sel) ||
        (send->types && !read_string(reader, &send->types, "a send's type encoding")))
        return false;
    if (!send->code) return true;
    const code_range_t *code = READ(reader, &send->code, code_range_t, "a send's range of code");
    return code && check_outer(reader, &code->start, code->size, PF_X, "a send's range of code");
}

static bool check_tail(reader_t *reader, const header_tail_t *tail)
{
    reader->owner = NULL;
    for (uint32_t i = 0; i < tail->sends.count; i++) {
        const send_t *send = (const send_t *)span_items(&tail->sends) + i;
        if (!check_send(reader, send)) return false;
        if (i && send[-1].sel > send->sel)
            return read_fault(reader, send, "the list of sends is out of order");
    }
    return !tail->literal_count ||
           check_outer(reader, &tail->literals, tail->literal_count * sizeof(wide_literal_t), PF_W,
                       "the area of string literals");
}

static bool check_records(reader_t *reader, const header_t *header)
{
    // Tables first, since the records' checks look names up.
    if (!check_table(reader, TABLE_SELECTORS, header->selector_count) ||
        !check_table(reader, TABLE_CLASSES, header->classes.count) ||
        !check_table(reader, TABLE_PROTOCOLS, header->protocols.count) ||
        !check_table(reader, TABLE_CATEGORIES, header->categories.count) ||
        !check_all_listed(reader, TABLE_CLASSES, &header->classes) ||
        !check_all_listed(reader, TABLE_PROTOCOLS, &header->protocols) ||
        !check_all_listed(reader, TABLE_CLASSES, &header->load_classes))
        return false;
    return check_slots(reader, header) && check_classes(reader, &header->classes) &&
           check_categories(reader, &header->categories, &header->unfolded_categories) &&
           check_category_indexes(reader, header) &&
           check_protocols(reader, &header->tables[TABLE_PROTOCOLS]) &&
           check_tail(reader, header_tail(header));
}

// What a class or a protocol inherits from within its image: the item `index`, or null.
static const void *parent_of(table_kind_t kind, const void *record, uint32_t index)
{
    if (kind == TABLE_CLASSES)
        return index ? NULL : class_ref_local(&((const class_pair_t *)record)->cls.superclass);
    const span_t *adopted = &((const protocol_t *)record)->protocols;
    return index < adopted->count ? span_target(adopted, index) : NULL;
}

typedef struct {
    const void *record;
    uint32_t next_parent;
} visit_t;

enum { UNSEEN, ON_PATH, DONE };
enum { MARK_SPACING = _Alignof(class_pair_t) };

// Walks up from each record, depth first. `path` is the stack, as a chain may be too deep for
// recursion. `marks` has an entry for each offset at which a record can start.
static bool check_no_cycle(reader_t *reader, table_kind_t kind, const span_t *list, visit_t *path,
                           unsigned char *marks)
{
    const char *base = (const char *)reader->view->header;
    for (uint32_t i = 0; i < list->count; i++) {
        size_t depth = 0;
        const char *record = span_target(list, i);
        do {
            if (!record) {
                marks[((const char *)path[--depth].record - base) / MARK_SPACING] = DONE;
            } else if (marks[(record - base) / MARK_SPACING] == ON_PATH) {
                reader->owner = read_key(reader, kind, span_ref(list, i));
                return read_fault(reader, record, "%s forms a cycle",
                                  kind == TABLE_CLASSES ? "the superclass chain" : "adoption");
            } else if (marks[(record - base) / MARK_SPACING] == UNSEEN) {
                marks[(record - base) / MARK_SPACING] = ON_PATH;
                path[depth++] = (visit_t){record, 0};
            }
            if (depth)
                record = parent_of(kind, path[depth - 1].record, path[depth - 1].next_parent++);
        } while (depth);
    }
    return true;
}

static bool check_inheritance(reader_t *reader, const header_t *header)
{
    visit_t *path =
        calloc((size_t)header->classes.count + header->protocols.count + 1, sizeof *path);
    unsigned char *marks = calloc(header->size / MARK_SPACING + 1, 1);
    bool sound =
        path && marks
            ? check_no_cycle(reader, TABLE_CLASSES, &header->classes, path, marks) &&
                  check_no_cycle(reader, TABLE_PROTOCOLS, &header->protocols, path, marks)
            : file_error(reader->file->path, reader->error, OBJRO_ERROR_SYSTEM, "out of memory");
    free(path);
    free(marks);
    return sound;
}

bool objro_file_verify(const objro_file_t *file, objro_error_t *error)
{
    reader_t reader = reader_start(file, error);
    for (; reader.view < file->views + file->view_count; reader.view++) {
        const header_t *header = reader.view->header;
        reader.owner = NULL;
        if (!check_records(&reader, header) || !check_inheritance(&reader, header)) return false;
    }
    return true;
}
