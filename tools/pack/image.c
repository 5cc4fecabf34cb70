// Lays the model out as the class section that loader/format/section.h defines.
#include "loader/format/literal.h"
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"

#include <stdalign.h>
#include <string.h>

// A rel_t whose target may not be laid out yet.
typedef struct {
    uint32_t field;
    const uint32_t *target;
} link_t;

typedef struct {
    model_t *model;
    section_t *section;
    GArray *links;
} writer_t;

// The section moves as it grows, so records are held by their offsets.
#define RECORD(writer, type, at) ((type *)((writer)->section->buffer->data + (at)))
#define RESERVE(writer, type) section_grow((writer)->section, sizeof(type), alignof(type))
#define FIELD(at, type, member) ((at) + offsetof(type, member))

static void link_to(const writer_t *writer, uint32_t field, const uint32_t *target)
{
    link_t link = {field, target};
    g_array_append_val(writer->links, link);
}

static void link_text(const writer_t *writer, uint32_t field, const text_t *text)
{
    if (text) link_to(writer, field, &text->at);
}

static void link_class(const writer_t *writer, uint32_t field, const class_model_t *cls)
{
    if (!cls) return;
    *RECORD(writer, class_ref_t, field) = cls->import ? CLASS_REF_IMPORT : 0;
    link_to(writer, field, &cls->at);
}

// By its section rather than its symbol, which another file could take over.
static void link_outer(const writer_t *writer, uint32_t field, place_t target)
{
    target = final_place(target);
    add_reloc(writer->section, (reloc_t){field, section_start(target.section), target.offset,
                                         writer->model->cpu->relative_32});
}

static void link_function(const writer_t *writer, uint32_t field, pointer_t function)
{
    const section_t *code = function.symbol->place.section;
    // Of a COMDAT group, the linker may keep another object's copy.
    if (code && (!code->group || function.symbol->binding == STB_LOCAL))
        link_outer(writer, field, pointer_place(function));
    else
        add_reloc(writer->section, (reloc_t){field, function.symbol, function.addend,
                                             writer->model->cpu->function_32});
}

// Makes room for a span's items, and returns the offset of the first.
static uint32_t reserve_span(const writer_t *writer, uint32_t span, uint64_t count, size_t size,
                             size_t alignment)
{
    if (!count) return 0;
    uint32_t at = section_grow(writer->section, count * size, alignment);
    *RECORD(writer, span_t, span) = (span_t){count, at - FIELD(span, span_t, items)};
    return at;
}
#define RESERVE_SPAN(writer, span, count, type) \
    reserve_span(writer, span, count, sizeof(type), alignof(type))

static void write_text(const writer_t *writer, text_t *text)
{
    if (!text->at) text->at = section_append(writer->section, text->bytes, text->length + 1, 1);
}

static int compare_methods(const void *a, const void *b)
{
    uint64_t left = ((const method_model_t *)a)->name->hash;
    uint64_t right = ((const method_model_t *)b)->name->hash;
    return (left > right) - (left < right);
}

static void write_methods(const writer_t *writer, uint32_t span, GArray *methods)
{
    g_array_sort(methods, compare_methods); // stable
    uint32_t at = RESERVE_SPAN(writer, span, methods->len, method_t);
    for (guint i = 0; i < methods->len; i++, at += sizeof(method_t)) {
        const method_model_t *method = &g_array_index(methods, method_model_t, i);
        RECORD(writer, method_t, at)->sel = method->name->hash;
        link_text(writer, FIELD(at, method_t, types), method->types);
        link_function(writer, FIELD(at, method_t, imp), method->imp);
    }
}

static void write_protocol_methods(const writer_t *writer, uint32_t span, const GArray *methods)
{
    uint32_t at = RESERVE_SPAN(writer, span, methods->len, protocol_method_t);
    for (guint i = 0; i < methods->len; i++, at += sizeof(protocol_method_t)) {
        const method_model_t *method = &g_array_index(methods, method_model_t, i);
        RECORD(writer, protocol_method_t, at)->sel = method->name->hash;
        link_text(writer, FIELD(at, protocol_method_t, types), method->types);
        link_text(writer, FIELD(at, protocol_method_t, extended_types), method->extended_types);
    }
}

static void write_properties(const writer_t *writer, uint32_t span, const GArray *properties)
{
    uint32_t at = RESERVE_SPAN(writer, span, properties->len, property_t);
    for (guint i = 0; i < properties->len; i++, at += sizeof(property_t)) {
        const property_model_t *property = &g_array_index(properties, property_model_t, i);
        link_text(writer, FIELD(at, property_t, name), property->name);
        link_text(writer, FIELD(at, property_t, attributes), property->attributes);
    }
}

static void write_adopted(const writer_t *writer, uint32_t span, const GArray *protocols)
{
    uint32_t at = RESERVE_SPAN(writer, span, protocols->len, rel_t);
    for (guint i = 0; i < protocols->len; i++, at += sizeof(rel_t))
        link_to(writer, at, &g_array_index(protocols, protocol_model_t *, i)->at);
}

static void write_ivars(const writer_t *writer, uint32_t span, const GArray *ivars)
{
    uint32_t at = RESERVE_SPAN(writer, span, ivars->len, ivar_t);
    for (guint i = 0; i < ivars->len; i++, at += sizeof(ivar_t)) {
        const ivar_model_t *ivar = &g_array_index(ivars, ivar_model_t, i);
        *RECORD(writer, ivar_t, at) =
            (ivar_t){.offset = ivar->offset, .size = ivar->size, .alignment = ivar->alignment};
        link_text(writer, FIELD(at, ivar_t, name), ivar->name);
        link_text(writer, FIELD(at, ivar_t, type), ivar->type);
        link_outer(writer, FIELD(at, ivar_t, variable), ivar->variable);
    }
}

static void write_ro(const writer_t *writer, uint32_t at, const class_model_t *cls, int index)
{
    const class_side_t *side = &cls->sides[index];
    *RECORD(writer, class_ro_t, at) =
        (class_ro_t){.flags = side->flags,
                     .instance_start = side->instance_start,
                     .instance_size = side->instance_size,
                     .alignment = index == SIDE_INSTANCE ? cls->alignment : 0};
    link_text(writer, FIELD(at, class_ro_t, name), cls->name);
    link_outer(writer, FIELD(at, class_ro_t, object), side->record);
    link_text(writer, FIELD(at, class_ro_t, ivar_layout), side->ivar_layout);
    link_text(writer, FIELD(at, class_ro_t, weak_ivar_layout), side->weak_ivar_layout);
    write_methods(writer, FIELD(at, class_ro_t, methods), cls->members.methods[index]);
    write_properties(writer, FIELD(at, class_ro_t, properties), cls->members.properties[index]);
}

static void write_swift(const writer_t *writer, uint32_t from, const swift_model_t *swift)
{
    uint32_t at = RESERVE(writer, swift_class_t);
    *RECORD(writer, rel_t, from) = (rel_t)(at - from);
    link_outer(writer, FIELD(at, swift_class_t, descriptor), swift->descriptor);
    link_text(writer, FIELD(at, swift_class_t, declaration), swift->declaration);
}

static void write_class(const writer_t *writer, class_model_t *cls)
{
    uint32_t at = cls->at = section_grow(writer->section, sizeof(class_pair_t), FORMAT_ALIGNMENT);
    write_text(writer, cls->name); // on the page that a look-up by name has just read
    write_ro(writer, FIELD(at, class_pair_t, cls), cls, SIDE_INSTANCE);
    write_ro(writer, FIELD(at, class_pair_t, meta), cls, SIDE_CLASS);
    link_class(writer, FIELD(at, class_pair_t, cls.superclass), cls->superclass);
    write_adopted(writer, FIELD(at, class_pair_t, cls.protocols), cls->members.protocols);
    write_ivars(writer, FIELD(at, class_pair_t, cls.ivars), cls->ivars);
    if (cls->swift) write_swift(writer, FIELD(at, class_pair_t, cls.swift), cls->swift);
}

static void write_category(const writer_t *writer, category_model_t *category)
{
    uint32_t at = category->at = RESERVE(writer, category_t);
    const members_t *members = &category->members;
    RECORD(writer, category_t, at)->flags = category->is_folded ? CATEGORY_FOLDED : 0;
    link_text(writer, FIELD(at, category_t, name), category->name);
    link_class(writer, FIELD(at, category_t, cls), category->cls);
    for (int side = 0; side < SIDE_COUNT; side++) {
        write_methods(writer, FIELD(at, category_t, methods[side]), members->methods[side]);
        write_properties(writer, FIELD(at, category_t, properties[side]),
                         members->properties[side]);
    }
    write_adopted(writer, FIELD(at, category_t, protocols), members->protocols);
}

static void write_protocol(const writer_t *writer, protocol_model_t *protocol)
{
    uint32_t at = protocol->at = RESERVE(writer, protocol_t);
    const members_t *members = &protocol->members;
    RECORD(writer, protocol_t, at)->hash = protocol->name->hash;
    link_text(writer, FIELD(at, protocol_t, name), protocol->name);
    write_text(writer, protocol->name);
    write_adopted(writer, FIELD(at, protocol_t, protocols), members->protocols);
    for (int side = 0; side < SIDE_COUNT; side++) {
        write_protocol_methods(writer, FIELD(at, protocol_t, required[side]),
                               members->methods[side]);
        write_protocol_methods(writer, FIELD(at, protocol_t, optional[side]),
                               protocol->optional[side]);
        write_properties(writer, FIELD(at, protocol_t, properties[side]),
                         members->properties[side]);
    }
}

static void write_imports(const writer_t *writer)
{
    model_t *model = writer->model;
    uint32_t at = RESERVE_SPAN(writer, offsetof(header_t, imports), model->imports->len, import_t);
    EACH (class_model_t, cls, model->imports) {
        cls->at = at;
        RECORD(writer, import_t, at)->flags = cls->import->binding == STB_WEAK ? IMPORT_WEAK : 0;
        link_text(writer, FIELD(at, import_t, name), cls->name);
        link_outer(writer, FIELD(at, import_t, slot),
                   class_slot(model, (pointer_t){cls->import, 0}));
        at += sizeof(import_t);
    }
}

static void write_protocol_refs(const writer_t *writer)
{
    const GArray *refs = writer->model->protocol_refs;
    uint32_t at =
        RESERVE_SPAN(writer, offsetof(header_t, protocol_refs), refs->len, protocol_ref_t);
    for (guint i = 0; i < refs->len; i++, at += sizeof(protocol_ref_t)) {
        const protocol_ref_model_t *ref = &g_array_index(refs, protocol_ref_model_t, i);
        link_to(writer, FIELD(at, protocol_ref_t, protocol), &ref->protocol->at);
        link_outer(writer, FIELD(at, protocol_ref_t, slot), ref->slot);
    }
}

#define TAIL_FIELD(member) FIELD(sizeof(header_t), header_tail_t, member)

static void write_code_range(const writer_t *writer, code_model_t *code)
{
    if (code->at) return;
    code->at = RESERVE(writer, code_range_t);
    RECORD(writer, code_range_t, code->at)->size = code->section->size;
    link_outer(writer, FIELD(code->at, code_range_t, start), (place_t){code->section, 0});
}

static void write_sends(const writer_t *writer)
{
    const GArray *sends = writer->model->sends;
    uint32_t at = RESERVE_SPAN(writer, TAIL_FIELD(sends), sends->len, send_t);
    for (guint i = 0; i < sends->len; i++, at += sizeof(send_t)) {
        const send_model_t *send = &g_array_index(sends, send_model_t, i);
        RECORD(writer, send_t, at)->sel = send->sel;
        link_text(writer, FIELD(at, send_t, types), send->types);
        if (!send->code) continue;
        write_code_range(writer, send->code);
        link_to(writer, FIELD(at, send_t, code), &send->code->at);
    }
}

static void write_header_tail(const writer_t *writer)
{
    const model_t *model = writer->model;
    header_tail_t *tail = RECORD(writer, header_tail_t, sizeof(header_t));
    tail->flags = model->flags;
    tail->literal_count = model->literals->size / sizeof(wide_literal_t);
    if (tail->literal_count)
        link_outer(writer, TAIL_FIELD(literals), (place_t){model->literals, 0});
}

// How lists and tables see a class, a category, a protocol or a selector.
typedef struct {
    const text_t *key;
    const uint32_t *at;
} entry_t;
typedef entry_t entry_of_t(const void *item);

static entry_t class_entry(const void *item)
{
    const class_model_t *cls = item;
    return (entry_t){cls->name, &cls->at};
}

static entry_t category_entry(const void *item)
{
    const category_model_t *category = item;
    return (entry_t){category->cls->name, &category->at};
}

static entry_t protocol_entry(const void *item)
{
    const protocol_model_t *protocol = item;
    return (entry_t){protocol->name, &protocol->at};
}

static entry_t selector_entry(const void *item)
{
    const text_t *name = item;
    return (entry_t){name, &name->at};
}

static void write_list(const writer_t *writer, uint32_t span, const GPtrArray *items,
                       entry_of_t *entry_of)
{
    uint32_t at = RESERVE_SPAN(writer, span, items->len, rel_t);
    for (guint i = 0; i < items->len; i++, at += sizeof(rel_t))
        link_to(writer, at, entry_of(items->pdata[i]).at);
}

static void write_table(const writer_t *writer, table_kind_t kind, const GPtrArray *items,
                        entry_of_t *entry_of)
{
    if (!items->len) return;
    // From a third to two thirds full.
    uint64_t count = (uint64_t)1 << g_bit_storage(items->len + items->len / 2ul);
    uint32_t at = RESERVE_SPAN(writer, offsetof(header_t, tables[kind]), count, slot_t);
    // Each slot's distance to one that may be empty: thousands of categories can share a class.
    uint32_t *skips = JOB_NEW(uint32_t, count);
    for (guint i = 0; i < items->len; i++) {
        entry_t entry = entry_of(items->pdata[i]);
        uint32_t home = entry.key->hash & (count - 1), index = home;
        while (skips[index])
            index = (index + skips[index]) & (count - 1);
        skips[index] = 1;
        skips[home] = ((index - home) & (count - 1)) + 1;
        uint32_t slot = at + index * sizeof(slot_t);
        RECORD(writer, slot_t, slot)->hash = entry.key->hash;
        link_to(writer, FIELD(slot, slot_t, record), entry.at);
    }
}

// What loading reads shares the header's page.
static void write_load_lists(const writer_t *writer)
{
    const model_t *model = writer->model;
    GPtrArray *unfolded = job_list();
    EACH (category_model_t, category, model->categories)
        if (!category->is_folded) g_ptr_array_add(unfolded, category);
    write_list(writer, offsetof(header_t, unfolded_categories), unfolded, category_entry);
    write_list(writer, offsetof(header_t, load_classes), model->load_classes, class_entry);
    write_list(writer, offsetof(header_t, load_categories), model->load_categories, category_entry);
    write_protocol_refs(writer);
    write_imports(writer);
}

static void write_indexes(const writer_t *writer)
{
    const model_t *model = writer->model;
    write_list(writer, offsetof(header_t, classes), model->classes, class_entry);
    write_list(writer, offsetof(header_t, categories), model->categories, category_entry);
    write_list(writer, offsetof(header_t, protocols), model->protocols, protocol_entry);
    write_table(writer, TABLE_CLASSES, model->classes, class_entry);
    write_table(writer, TABLE_CATEGORIES, model->categories, category_entry);
    write_table(writer, TABLE_PROTOCOLS, model->protocols, protocol_entry);
}

section_t *add_image(model_t *model)
{
    section_t *section = add_section(model->added, FORMAT_SECTION, SHT_PROGBITS, SHF_ALLOC);
    const writer_t *writer = &(writer_t){model, section, job_array(sizeof(link_t))};
    section_grow(section, sizeof(header_t) + sizeof(header_tail_t), FORMAT_ALIGNMENT);
    write_header_tail(writer);
    write_load_lists(writer);
    write_indexes(writer);
    EACH (protocol_model_t, protocol, model->protocols)
        write_protocol(writer, protocol);
    EACH (class_model_t, cls, model->classes)
        write_class(writer, cls);
    EACH (category_model_t, category, model->categories)
        write_category(writer, category);
    write_sends(writer);
    write_table(writer, TABLE_SELECTORS, model->selectors, selector_entry);
    EACH (text_t, text, model->texts)
        write_text(writer, text);
    section_grow(section, 0, FORMAT_ALIGNMENT);

    for (guint i = 0; i < writer->links->len; i++) {
        const link_t *link = &g_array_index(writer->links, link_t, i);
        *RECORD(writer, uint32_t, link->field) += *link->target - link->field;
    }
    header_t *header = RECORD(writer, header_t, 0);
    memcpy(header->magic, FORMAT_MAGIC, sizeof header->magic);
    header->version = FORMAT_VERSION;
    header->size = section->size;
    header->machine = model->cpu->machine;
    header->selector_count = model->selectors->len;
    header->objects_size = model->objects->size;
    if (model->classes->len)
        link_outer(writer, offsetof(header_t, objects), (place_t){model->objects, 0});
    return section;
}
