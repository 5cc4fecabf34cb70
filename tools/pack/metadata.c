// Builds the model from clang's records, starting at its lists of classes, categories and
// protocols.
#include "tools/pack/cpu.h"
#include "tools/pack/facts.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"
#include "tools/pack/swift.h"

#include <string.h>

// Offsets in the records of Apple's 64-bit ABI.
enum { CLASS_ISA = 0, CLASS_SUPERCLASS = 8, CLASS_DATA = 32 };
enum {
    RO_FLAGS = 0,
    RO_START = 4,
    RO_SIZE = 8,
    RO_IVAR_LAYOUT = 16,
    RO_NAME = 24,
    RO_METHODS = 32,
    RO_PROTOCOLS = 40,
    RO_IVARS = 48,
    RO_WEAK_LAYOUT = 56,
    RO_PROPERTIES = 64,
};
enum {
    CATEGORY_NAME = 0,
    CATEGORY_CLASS = 8,
    CATEGORY_METHODS = 16, // instance, then class
    CATEGORY_PROTOCOLS = 32,
    CATEGORY_PROPERTIES = 40, // instance, then class
};
enum {
    PROTOCOL_NAME = 8,
    PROTOCOL_PROTOCOLS = 16,
    PROTOCOL_REQUIRED = 24, // instance, then class
    PROTOCOL_OPTIONAL = 40, // instance, then class
    PROTOCOL_PROPERTIES = 56,
    PROTOCOL_EXTENDED_TYPES = 72,
    PROTOCOL_CLASS_PROPERTIES = 88,
};
enum { METHOD_NAME = 0, METHOD_TYPES = 8, METHOD_IMP = 16, METHOD_END = 24 };
enum { PROPERTY_NAME = 0, PROPERTY_ATTRIBUTES = 8, PROPERTY_END = 16 };
enum {
    IVAR_VARIABLE = 0,
    IVAR_NAME = 8,
    IVAR_TYPE = 16,
    IVAR_ALIGNMENT = 24,
    IVAR_SIZE = 28,
    IVAR_END = 32,
};

enum { PROTOCOL_DEPTH_LIMIT = 256, CLANG_FLAGS = 0xffff };

typedef struct {
    model_t *model;
    GHashTable *classes, *imports, *protocols; // by text_t
    GHashTable *categories;                    // by the address of the record's bytes
    GArray *empty;
} reader_t;

typedef struct {
    place_t first;
    uint32_t count;
} list_t;

// A list that starts with its entry size and its count.
static list_t read_list(const reader_t *reader, place_t pointer, uint32_t entry_size)
{
    place_t list = read_record(reader->model, pointer);
    if (!list.section) return (list_t){0};
    if (read_number(list, sizeof(uint32_t)) != entry_size)
        fail_record(list, "a list has entries of an unknown size");
    list_t result = {field(list, WORD), read_number(field(list, 4), sizeof(uint32_t))};
    bytes_at(result.first, (uint64_t)result.count * entry_size);
    return result;
}

static GArray *new_items(const reader_t *reader, uint64_t count, size_t size)
{
    return count ? g_array_set_size(job_array(size), count) : reader->empty;
}

static GArray *read_methods(const reader_t *reader, place_t pointer, bool implemented)
{
    list_t list = read_list(reader, pointer, METHOD_END);
    GArray *methods = new_items(reader, list.count, sizeof(method_model_t));
    for (uint64_t i = 0; i < list.count; i++) {
        place_t entry = field(list.first, i * METHOD_END);
        method_model_t *method = &g_array_index(methods, method_model_t, i);
        method->name = read_selector_name(reader->model, field(entry, METHOD_NAME));
        // clang gives up on the types of a method that takes a vector.
        method->types = read_optional_text(reader->model, field(entry, METHOD_TYPES));
        if (!method->types) method->types = intern(reader->model, "");
        if (implemented) method->imp = require_pointer(reader->model, field(entry, METHOD_IMP));
    }
    return methods;
}

static GArray *read_properties(const reader_t *reader, place_t pointer)
{
    list_t list = read_list(reader, pointer, PROPERTY_END);
    GArray *properties = new_items(reader, list.count, sizeof(property_model_t));
    for (uint64_t i = 0; i < list.count; i++) {
        place_t entry = field(list.first, i * PROPERTY_END);
        property_model_t *property = &g_array_index(properties, property_model_t, i);
        property->name = read_text(reader->model, field(entry, PROPERTY_NAME));
        property->attributes = read_text(reader->model, field(entry, PROPERTY_ATTRIBUTES));
    }
    return properties;
}

static protocol_model_t *read_protocol(const reader_t *reader, place_t pointer, int depth);

static GArray *read_protocols(const reader_t *reader, place_t pointer, int depth)
{
    place_t list = read_record(reader->model, pointer);
    if (!list.section) return reader->empty;
    uint64_t count = read_number(list, WORD);
    bytes_at(field(list, WORD), MIN(count, UINT32_MAX) * WORD);
    GArray *protocols = new_items(reader, count, sizeof(protocol_model_t *));
    for (uint64_t i = 0; i < count; i++)
        g_array_index(protocols, protocol_model_t *, i) =
            read_protocol(reader, field(list, (i + 1) * WORD), depth);
    return protocols;
}

static void read_protocol_methods(const reader_t *reader, protocol_model_t *protocol,
                                  place_t record)
{
    // One array holds the extended types of all four lists.
    GArray **lists[] = {&protocol->members.methods[SIDE_INSTANCE],
                        &protocol->members.methods[SIDE_CLASS], &protocol->optional[SIDE_INSTANCE],
                        &protocol->optional[SIDE_CLASS]};
    place_t types = read_record(reader->model, field(record, PROTOCOL_EXTENDED_TYPES));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        GArray *methods = read_methods(reader, field(record, PROTOCOL_REQUIRED + i * WORD), false);
        for (guint j = 0; types.section && j < methods->len; j++, types.offset += WORD)
            g_array_index(methods, method_model_t, j).extended_types =
                read_optional_text(reader->model, types);
        *lists[i] = methods;
    }
}

static protocol_model_t *read_protocol(const reader_t *reader, place_t pointer, int depth)
{
    place_t record = require_record(reader->model, pointer);
    text_t *name = read_text(reader->model, field(record, PROTOCOL_NAME));
    protocol_model_t *protocol = g_hash_table_lookup(reader->protocols, name);
    if (protocol && !protocol->height)
        job_fail("%s: protocol %s adopts itself", record.section->owner->name, name->bytes);
    if (depth + (protocol ? protocol->height : 1) > PROTOCOL_DEPTH_LIMIT)
        job_fail("%s: protocols adopt one another more than %d deep, at %s",
                 record.section->owner->name, PROTOCOL_DEPTH_LIMIT, name->bytes);
    if (protocol) return protocol;

    protocol = JOB_NEW(protocol_model_t, 1);
    protocol->name = name;
    g_hash_table_insert(reader->protocols, name, protocol);
    members_t *members = &protocol->members;
    members->protocols = read_protocols(reader, field(record, PROTOCOL_PROTOCOLS), depth + 1);
    members->properties[SIDE_INSTANCE] =
        read_properties(reader, field(record, PROTOCOL_PROPERTIES));
    members->properties[SIDE_CLASS] =
        read_properties(reader, field(record, PROTOCOL_CLASS_PROPERTIES));
    read_protocol_methods(reader, protocol, record);
    correct_protocol(reader->model, record.section->owner, protocol);
    for (guint i = 0; i < members->protocols->len; i++)
        protocol->height =
            MAX(protocol->height, g_array_index(members->protocols, protocol_model_t *, i)->height);
    protocol->height++;
    g_ptr_array_add(reader->model->protocols, protocol);
    return protocol;
}

static void read_ivars(const reader_t *reader, class_model_t *cls, place_t pointer)
{
    model_t *model = reader->model;
    class_side_t *side = &cls->sides[SIDE_INSTANCE];
    list_t list = read_list(reader, pointer, IVAR_END);
    cls->ivars = list.count ? job_array(sizeof(ivar_model_t)) : reader->empty;
    for (uint64_t i = 0; i < list.count; i++) {
        place_t entry = field(list.first, i * IVAR_END);
        pointer_t variable = read_pointer(model, field(entry, IVAR_VARIABLE));
        if (!variable.symbol) continue; // padding between bit-fields
        ivar_model_t ivar = {.variable = pointer_place(variable)};
        if (!ivar.variable.section) fail_record(entry, "an ivar's offset is not defined");
        ivar.name = read_text(model, field(entry, IVAR_NAME));
        ivar.type = read_text(model, field(entry, IVAR_TYPE));
        ivar.size = read_number(field(entry, IVAR_SIZE), sizeof ivar.size);
        ivar.alignment = read_number(field(entry, IVAR_ALIGNMENT), sizeof ivar.alignment);
        if (ivar.alignment == UINT32_MAX) ivar.alignment = 3;
        uint64_t offset = read_number(ivar.variable, model->cpu->ivar_offset_size);
        if (ivar.alignment > ALIGNMENT_LOG_LIMIT || offset > side->instance_size)
            fail_record(entry, "an ivar is outside its object");
        ivar.offset = offset;

        variable.symbol->is_ivar_offset = true;
        if (!(ivar.variable.section->flags & SHF_WRITE)) side->flags |= RO_FIXED_LAYOUT;
        cls->alignment = MAX(cls->alignment, ivar.alignment);
        g_array_append_val(cls->ivars, ivar);
    }
}

// Reads a class or its metaclass, and returns its class_ro_t.
static place_t read_side(const reader_t *reader, class_model_t *cls, int index, place_t record)
{
    model_t *model = reader->model;
    bool is_swift = index == SIDE_INSTANCE && is_swift_record(record);
    if (!is_swift && (record.offset != 0 || record.section->size != CLASS_OBJECT_SIZE))
        fail_record(record, "a class record is padded; compile it with objro-cc");
    if (!g_hash_table_insert(model->class_by_section, record.section, cls))
        fail_record(record, "two classes share a record");

    place_t ro = require_record(model, field(record, CLASS_DATA));
    if (is_swift) ro = read_swift_class(model, cls, record, ro);
    class_side_t *side = &cls->sides[index];
    side->record = record;
    side->flags = read_number(field(ro, RO_FLAGS), sizeof side->flags) & CLANG_FLAGS;
    side->instance_start = read_number(field(ro, RO_START), sizeof side->instance_start);
    side->instance_size = read_number(field(ro, RO_SIZE), sizeof side->instance_size);
    if (!(side->flags & RO_META) != (index == SIDE_INSTANCE))
        fail_record(ro, "a class and its metaclass do not match");
    if (side->instance_start > side->instance_size)
        fail_record(ro, "a class ends before it starts");
    side->ivar_layout = read_optional_text(model, field(ro, RO_IVAR_LAYOUT));
    side->weak_ivar_layout = read_optional_text(model, field(ro, RO_WEAK_LAYOUT));
    cls->members.methods[index] = read_methods(reader, field(ro, RO_METHODS), true);
    cls->members.properties[index] = read_properties(reader, field(ro, RO_PROPERTIES));
    return ro;
}

// Whether a list names a class whose symbol another object's class has won. Only a link that
// allows multiple definitions gets far with one.
static bool is_overridden(const reader_t *reader, place_t pointer)
{
    return require_record(reader->model, pointer).section->owner != pointer.section->owner;
}

static void read_class(const reader_t *reader, place_t pointer)
{
    if (is_overridden(reader, pointer)) return;
    model_t *model = reader->model;
    class_model_t *cls = JOB_NEW(class_model_t, 1);
    place_t record = require_record(model, pointer);
    place_t ro = read_side(reader, cls, SIDE_INSTANCE, record);
    read_side(reader, cls, SIDE_CLASS, require_record(model, field(record, CLASS_ISA)));
    cls->name = read_text(model, field(ro, RO_NAME));
    cls->members.protocols = read_protocols(reader, field(ro, RO_PROTOCOLS), 0);
    read_ivars(reader, cls, field(ro, RO_IVARS));
    correct_class(model, record.section->owner, cls);

    const class_model_t *rival = g_hash_table_lookup(reader->classes, cls->name);
    if (rival)
        job_fail("duplicate class %s: defined in %s and in %s", cls->name->bytes,
                 rival->sides[SIDE_INSTANCE].record.section->owner->name,
                 record.section->owner->name);
    g_hash_table_insert(reader->classes, cls->name, cls);
    g_ptr_array_add(model->classes, cls);
}

// All of the image's own classes must have been read.
static class_model_t *read_class_ref(const reader_t *reader, place_t pointer)
{
    pointer_t target = require_pointer(reader->model, pointer);
    place_t record = pointer_place(target);
    class_model_t *cls = g_hash_table_lookup(reader->model->class_by_section, record.section);
    if (cls && cls->sides[SIDE_INSTANCE].record.section == record.section) return cls;
    if (cls || target.addend || !g_str_has_prefix(target.symbol->name, CLASS_SYMBOL_PREFIX))
        fail_record(pointer, "a class is expected");

    text_t *name = intern(reader->model, target.symbol->name + strlen(CLASS_SYMBOL_PREFIX));
    if ((cls = g_hash_table_lookup(reader->imports, name))) return cls;
    cls = JOB_NEW(class_model_t, 1);
    *cls = (class_model_t){.name = name, .import = target.symbol};
    g_hash_table_insert(reader->imports, name, cls);
    g_ptr_array_add(reader->model->imports, cls);
    return cls;
}

static void read_superclass(const reader_t *reader, class_model_t *cls)
{
    const class_side_t *side = &cls->sides[SIDE_INSTANCE];
    if (side->flags & RO_ROOT) return;
    cls->superclass = read_class_ref(reader, field(side->record, CLASS_SUPERCLASS));
    cls->superclass->has_subclass = true;
}

static void read_category(const reader_t *reader, place_t pointer)
{
    place_t record = require_record(reader->model, pointer);
    category_model_t *category = JOB_NEW(category_model_t, 1);
    category->name = read_text(reader->model, field(record, CATEGORY_NAME));
    category->cls = read_class_ref(reader, field(record, CATEGORY_CLASS));
    if (!g_hash_table_insert(reader->categories, (void *)bytes_at(record, WORD), category))
        fail_record(record, "a category is listed twice");
    members_t *members = &category->members;
    for (int side = 0; side < SIDE_COUNT; side++) {
        members->methods[side] =
            read_methods(reader, field(record, CATEGORY_METHODS + side * WORD), true);
        members->properties[side] =
            read_properties(reader, field(record, CATEGORY_PROPERTIES + side * WORD));
    }
    members->protocols = read_protocols(reader, field(record, CATEGORY_PROTOCOLS), 0);
    correct_category(reader->model, record.section->owner, category);
    g_ptr_array_add(reader->model->categories, category);
}

static void read_load_class(const reader_t *reader, place_t pointer)
{
    if (is_overridden(reader, pointer)) return;
    class_model_t *cls = read_class_ref(reader, pointer);
    if (cls->import) fail_record(pointer, "a class with +load is not listed");
    g_ptr_array_add(reader->model->load_classes, cls);
}

static void read_load_category(const reader_t *reader, place_t pointer)
{
    category_model_t *category = g_hash_table_lookup(
        reader->categories, bytes_at(require_record(reader->model, pointer), WORD));
    if (!category) fail_record(pointer, "a category with +load is not listed");
    category->cls->has_loading_category = true;
    g_ptr_array_add(reader->model->load_categories, category);
}

static void read_listed_protocol(const reader_t *reader, place_t pointer)
{
    read_protocol(reader, pointer, 0);
}

static void read_protocol_ref(const reader_t *reader, place_t slot)
{
    protocol_ref_model_t ref = {read_protocol(reader, slot, 0), slot};
    g_array_append_val(reader->model->protocol_refs, ref);
}

static void read_each(const reader_t *reader, const GPtrArray *lists, role_t role,
                      void (*read)(const reader_t *, place_t))
{
    EACH (section_t, section, lists) {
        if (section->role != role) continue;
        for (uint64_t offset = 0; offset < section->size; offset += WORD)
            read(reader, (place_t){section, offset});
    }
}

static GPtrArray *find_lists(const GPtrArray *objects)
{
    GPtrArray *lists = job_list();
    EACH (object_t, object, objects) {
        refuse_unsupported_sections(object);
        EACH (section_t, section, object->sections)
            if (section->role >= ROLE_PROTOCOL_REFS && section->role < ROLE_RECORD)
                g_ptr_array_add(lists, section);
    }
    return lists;
}

void read_metadata(model_t *model)
{
    reader_t reader = {.model = model,
                       .classes = job_table(NULL, NULL),
                       .imports = job_table(NULL, NULL),
                       .protocols = job_table(NULL, NULL),
                       .categories = job_table(NULL, NULL),
                       .empty = job_array(1)};
    const GPtrArray *lists = find_lists(model->inputs);
    read_each(&reader, lists, ROLE_PROTOCOL_LIST, read_listed_protocol);
    read_each(&reader, lists, ROLE_PROTOCOL_REFS, read_protocol_ref);
    read_each(&reader, lists, ROLE_CLASS_LIST, read_class);
    put_swift_classes_last(reader.model);
    EACH (class_model_t, cls, reader.model->classes)
        read_superclass(&reader, cls);
    read_each(&reader, lists, ROLE_CATEGORY_LIST, read_category);
    read_each(&reader, lists, ROLE_LOAD_CLASS_LIST, read_load_class);
    read_each(&reader, lists, ROLE_LOAD_CATEGORY_LIST, read_load_category);
}
