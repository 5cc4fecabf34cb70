// The read-only records of loader/format/swift/descriptor.h, and the zero-filled room for metadata.
#include "tools/swift/emit/emitter.h"

#include <string.h>

const char *descriptor_of(emitter_t *emitter, type_t *type)
{
    module_t *module = emitter->module;
    const char *label = g_hash_table_lookup(emitter->labels, type->full_name);
    if (label) return label;
    if (type->place.at && type->place.source != emitter->source) {
        label = formatted("\"%s\"", type_symbol(module, type, "Mn"));
        EMIT(emitter->strings, ".protected %s\n", label);
    } else {
        label = formatted(".Ld%u", type->id);
        g_ptr_array_add(emitter->described, type);
    }
    g_hash_table_insert(emitter->labels, (char *)type->full_name, (char *)label);
    return label;
}

static void emit_reference(emitter_t *emitter, type_t *type)
{
    if (type)
        EMIT(emitter->descriptors, ".long %s-.\n", descriptor_of(emitter, type));
    else
        EMIT(emitter->descriptors, ".long 0\n");
}

static void emit_text_reference(emitter_t *emitter, const char *text, size_t length)
{
    EMIT(emitter->descriptors, ".long .Ls%u-.\n",
         emit_string(emitter, emitter->strings, text, length));
}

static void emit_steps(emitter_t *emitter, const GArray *steps)
{
    for (unsigned i = 0; i < steps->len; i++) {
        const step_t *step = &g_array_index(steps, step_t, i);
        EMIT(emitter->descriptors, ".long %u,%u,%u\n", step->kind, step->offset, step->count);
        if (step->kind == STEP_STRING)
            emit_text_reference(emitter, step->text, step->count);
        else
            emit_reference(emitter, step->type);
        EMIT(emitter->descriptors, ".quad %#" G_GINT64_MODIFIER "x\n", step->bits);
    }
}

// Every record's size is a multiple of 8, so all stay aligned.
G_STATIC_ASSERT((sizeof(swift_field_t) | sizeof(swift_step_t) | sizeof(swift_descriptor_t) |
                 sizeof(swift_class_descriptor_t)) %
                    8 ==
                0);

void emit_fields(emitter_t *emitter, const GPtrArray *fields, const char *id)
{
    GString *out = emitter->descriptors;
    EMIT(out, ".Lf%s:\n", id);
    unsigned step_count = 0;
    EACH (field_t, field, fields) {
        const char *name = field->name ? field->name : "";
        unsigned count = field->steps ? field->steps->len : 0;
        emit_text_reference(emitter, name, strlen(name));
        emit_reference(emitter, field->type);
        EMIT(out, ".long %u,%u,%u\n.long .Li%s+%zu-.\n", field->offset, field->ownership, count, id,
             step_count * sizeof(swift_step_t));
        step_count += count;
    }
    EMIT(out, ".Li%s:\n", id);
    EACH (field_t, field, fields)
        if (field->steps) emit_steps(emitter, field->steps);
}

static void emit_class_part(emitter_t *emitter, const type_t *type)
{
    GString *out = emitter->descriptors;
    emit_reference(emitter, swift_superclass(type));
    EMIT(out, type->flags & SWIFT_COUNTED ? ".long .LfD%u-.\n" : ".long 0\n", type->id);
    EMIT(out, type->flags & SWIFT_CONSTRUCTIBLE ? ".long .LfC%u-.\n" : ".long 0\n", type->id);
    EMIT(out, ".long %u,%u,%u,%u,0\n", type->instance_size, type->class_size, type->field_vector,
         type->init_slot);
}

static void emit_storage(emitter_t *emitter, type_t *type, unsigned field_count)
{
    uint32_t size = SWIFT_VALUE_FIXED + field_count * SWIFT_VALUE_PER_FIELD;
    EMIT(emitter->storage, ".zero %u\n", SWIFT_VALUE_PREFIX);
    if (type->place.at)
        emit_data_symbol(emitter->storage, type_symbol(emitter->module, type, "N"), size);
    EMIT(emitter->storage, ".Lm%u: .zero %u\n", type->id, size);
}

void emit_descriptor(emitter_t *emitter, type_t *type)
{
    GString *out = emitter->descriptors;
    bool is_class = type->kind == SWIFT_CLASS;
    // A collection's or a function's arguments are no part of its value.
    unsigned field_count = type->kind >= SWIFT_TUPLE ? type->fields->len : 0;
    if (field_count) emit_fields(emitter, type->fields, formatted("%u", type->id));

    if (type->place.at)
        emit_data_symbol(out, type_symbol(emitter->module, type, "Mn"),
                         is_class ? sizeof(swift_class_descriptor_t) : sizeof(swift_descriptor_t));
    const swift_spare_t *spare = &type->spare;
    EMIT(out, ".Ld%u: .byte %u,%u,%u,%u\n.long %u,%u,%u,%u\n.short %u,%u\n", type->id,
         SWIFT_DESCRIPTOR_VERSION, type->kind, type->flags, type->alignment, type->size,
         spare->count, spare->offset, spare->first, spare->size, spare->shift);
    emit_text_reference(emitter, type->full_name, strlen(type->full_name));
    EMIT(out, ".long .Lm%u-.\n.long %u\n", type->id, field_count);
    EMIT(out, field_count ? ".long .Lf%u-.\n" : ".long 0\n", type->id);
    if (is_class)
        emit_class_part(emitter, type);
    else
        emit_storage(emitter, type, has_cases(type) ? 0 : field_count);
}
