// The layout of a value whose type is a protocol, or several joined by `&`.
//
// It is a buffer of three words and a pointer to the value's type or, if only classes can conform,
// one reference. Then comes a witness table for each protocol that no other one inherits. `any
// Error` alone is instead one reference to a box.
#include "tools/swift/module.h"

// Notes what one protocol, or one ancestor of it, asks of the value.
static void include_requirement(module_t *module, type_t *existential, type_t *part, place_t place)
{
    if (part->kind == KIND_UNKNOWN) lay_out_value(module, part, place); // gives up
    if (!is_existential(part))
        refuse(place, "objro does not lay out an existential that requires '%s'", part->spelling);
    if (part->obstacle) give_up(part->obstacle);
    existential->is_class_bound |= part->kind == SWIFT_ANY_OBJECT || part->is_objc;
}

static bool needs_witness_table(const module_t *module, const type_t *protocol)
{
    return !protocol->is_marker && !(protocol->is_objc && module->has_objc_interop);
}

void lay_out_existential(module_t *module, type_t *type, place_t place)
{
    GPtrArray *protocols = job_list();
    if (type->kind == KIND_PROTOCOL) g_ptr_array_add(protocols, type);
    EACH (field_t, member, type->fields)
        g_ptr_array_add(protocols, member->type);

    // The protocols that need no table of their own, because another one inherits them.
    GHashTable *implied = job_table(NULL, NULL);
    EACH (type_t, protocol, protocols) {
        include_requirement(module, type, protocol, place);
        if (protocol->kind != KIND_PROTOCOL) continue;
        EACH (type_t, ancestor, ancestors_of(module, protocol)) {
            include_requirement(module, type, ancestor, place);
            if (protocols->len > 1) g_hash_table_add(implied, ancestor);
        }
    }
    const type_t *last = NULL;
    unsigned count = 0;
    EACH (type_t, protocol, protocols) {
        if (protocol->kind != KIND_PROTOCOL || !g_hash_table_add(implied, protocol)) continue;
        last = protocol;
        count++;
        type->witness_count += needs_witness_table(module, protocol);
    }

    type->is_boxed = count == 1 && !type->is_class_bound &&
                     last == declarations_named(&module->standard, "Error")->pdata[0];
    type->is_address_only = !type->is_boxed && !type->is_class_bound;
    uint32_t buffer = type->is_address_only ? SWIFT_ANY_BUFFER : 0;
    type->size = type->is_boxed ? WORD : buffer + WORD + type->witness_count * WORD;
    type->alignment = WORD;
    type->spare = pointer_spare(module, buffer);
}
