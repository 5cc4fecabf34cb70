// The layout of enums and optionals.
//
// An enum tells its cases apart as cheaply as its payloads allow. With one payload, the other cases
// take that payload's extra inhabitants: bit patterns that are no value of it. With several, the
// case goes in the spare bits: those that every payload leaves unused in every value. What does
// not fit goes in a tag after the payload.
#include "tools/swift/module.h"

#include <string.h>

enum { MAX_SHARED_PAYLOAD = 1 << 16 }; // bytes; each has a byte of spare bits in memory

// What the layout needs to know of an enum's cases.
typedef struct {
    GPtrArray *payloads; // type_t
    uint32_t empty_count;
} cases_t;

// How many bits can number this many values.
static uint32_t bits_for(uint64_t values)
{
    return values <= 1 ? 0 : g_bit_storage(values - 1);
}

static uint32_t bytes_for(uint32_t bits)
{
    return bits <= 16 ? (bits + 7) / 8 : 4;
}

// How many values of a tag it takes to number cases, when `bits` other bits help.
static uint64_t tags_for(uint32_t case_count, uint64_t bits)
{
    uint64_t per_tag = (uint64_t)1 << MIN(bits, 32);
    return (case_count + per_tag - 1) / per_tag;
}

static void add_tag(type_t *type, uint32_t payload_size, uint32_t tag_bits)
{
    type->payload_size = payload_size;
    type->tag_bits = tag_bits;
    type->size = payload_size + bytes_for(tag_bits);
}

// What a case stores. An indirect case stores a reference to a box, which is like an array's.
static type_t *stored_payload(module_t *module, const field_t *field)
{
    return field->is_indirect ? builtin_of(module, "Array", field->type, NULL) : field->type;
}

// Spare bits

static void keep_bits(uint8_t *bits, uint64_t mask, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bits[i] &= i < sizeof mask ? mask >> 8 * i : 0;
}

// An aligned pointer leaves its low three bits unused, and no address has the highest ones.
static void keep_pointer_bits(const module_t *module, uint8_t *bits)
{
    keep_bits(bits, module->cpu == SWIFT_CPU_X86_64 ? 0xFF00000000000007 : 0xF000000000000007,
              WORD);
}

// A reference, and any witness tables after it. With Objective-C, a reference that is unowned, or
// not known to be to a Swift object, may be a tagged pointer and use every bit.
static void keep_reference_bits(const module_t *module, const type_t *type,
                                swift_ownership_t ownership, uint8_t *bits)
{
    if (module->has_objc_interop && (type->kind != SWIFT_CLASS || ownership == SWIFT_UNOWNED))
        keep_bits(bits, 0, WORD);
    for (uint32_t offset = 0; offset < type->size; offset += WORD)
        keep_pointer_bits(module, bits + offset);
}

static bool is_plain_pointer(const type_t *type)
{
    return type->kind == KIND_METATYPE || type->is_boxed ||
           (type->kind == SWIFT_COLLECTION && g_str_equal(type->name, "Array"));
}

// Clears, in a mask that lies over a value, each bit that the value may use.
static void keep_spare_bits(module_t *module, const type_t *type, uint8_t *bits)
{
    if (!type->size) return;
    if (type->kind == SWIFT_STRUCT || type->kind == SWIFT_TUPLE) {
        EACH (field_t, field, type->fields) {
            if (field->ownership)
                keep_reference_bits(module, referent(field), field->ownership,
                                    bits + field->offset);
            else
                keep_spare_bits(module, field->type, bits + field->offset);
        }
    } else if (type->kind == SWIFT_ENUM && type->fields->len == 1 && !type->declaration->is_objc) {
        keep_spare_bits(module, stored_payload(module, field_at(type, 0)), bits);
    } else if (has_cases(type)) {
        for (uint32_t i = 0; i < type->payload_size; i++)
            bits[i] &= type->spare_bits ? type->spare_bits[i] : 0;
        keep_bits(bits + type->payload_size, UINT64_MAX << type->tag_bits,
                  type->size - type->payload_size);
    } else if (type->kind == SWIFT_BOOL) {
        keep_bits(bits, 0xFE, 1);
    } else if (type->is_class_bound) {
        keep_reference_bits(module, type, SWIFT_STRONG, bits);
    } else if (is_plain_pointer(type)) {
        for (uint32_t offset = 0; offset < type->size; offset += WORD)
            keep_pointer_bits(module, bits + offset);
    } else {
        keep_bits(bits, 0, type->size);
    }
}

// Swift's runtime lays out some enums itself, and knows nothing of spare bits. Those are the enums
// with a payload that cannot be held in registers, or whose size depends on a generic parameter.
static bool can_use_spare_bits(module_t *module, const type_t *type, place_t place)
{
    if (type->is_address_only) return false;
    // A where clause is not read, and may give a parameter a fixed size.
    bool is_constrained = type->declaration->is_constrained;
    for (const type_t *outer = type->declaration->parent; outer; outer = outer->parent)
        is_constrained |= outer->is_constrained;
    const problem_t *doubt = NULL;
    EACH (field_t, field, type->declaration->fields) {
        if (!field->type || field->is_indirect) continue;
        const problem_t *problem = value_problem(module, field->type, place);
        if (problem && problem->is_generic && !is_constrained) return false;
        if (problem) doubt = problem;
    }
    if (doubt) give_up(doubt);
    return true;
}

// Layouts

static void lay_out_without_payload(type_t *type, uint32_t count)
{
    add_tag(type, 0, bits_for(count));
    type->alignment = MAX(type->size, 1);
    uint64_t unused = type->size ? ((uint64_t)1 << 8 * type->size) - count : 0;
    type->spare = (swift_spare_t){MIN(unused, INT32_MAX), .first = count, .size = type->size};
}

// The cases that find no extra inhabitant are numbered in the payload's bytes and the tag.
static void lay_out_one_payload(type_t *type, const type_t *payload, uint32_t empty_count)
{
    uint32_t left_over = empty_count - MIN(empty_count, payload->spare.count);
    add_tag(type, payload->size, bits_for(1 + tags_for(left_over, 8 * (uint64_t)payload->size)));
    if (left_over) return;
    type->spare = payload->spare;
    type->spare.count -= empty_count;
    type->spare.first += empty_count << type->spare.shift;
}

// Each payload has a tag value. The cases with none share further values, and are numbered in the
// payloads' used bits.
static void lay_out_many_payloads(module_t *module, type_t *type, cases_t cases, place_t place)
{
    uint32_t size = 0, spare_count = 0;
    EACH (type_t, payload, cases.payloads)
        size = MAX(size, payload->size);
    if (can_use_spare_bits(module, type, place)) {
        if (size > MAX_SHARED_PAYLOAD)
            refuse(type->place, "one of several payloads is larger than the limit of %d KiB",
                   MAX_SHARED_PAYLOAD >> 10);
        type->spare_bits = memset(JOB_NEW(uint8_t, size), 0xFF, size);
        EACH (type_t, payload, cases.payloads)
            keep_spare_bits(module, payload, type->spare_bits);
        for (uint32_t i = 0; i < size; i++)
            spare_count += __builtin_popcount(type->spare_bits[i]);
    }
    uint64_t tags = cases.payloads->len + tags_for(cases.empty_count, 8 * size - spare_count);
    uint32_t in_payload = MIN(bits_for(tags), spare_count);
    add_tag(type, size, bits_for(tags) - in_payload);

    // Any unused value of all those bits is an extra inhabitant.
    uint32_t room = spare_count + 8 * (type->size - size);
    type->spare.count = room >= 32 ? INT32_MAX : MIN(((uint64_t)1 << room) - tags, INT32_MAX);
    // The tag takes the highest spare bits, and leaves the rest to an outer enum.
    for (uint32_t bit = 8 * size - 1; in_payload; bit--) {
        in_payload -= type->spare_bits[bit / 8] >> bit % 8 & 1;
        type->spare_bits[bit / 8] &= ~(1 << bit % 8);
    }
}

// An `@objc` enum is stored as its raw value, as in C.
static void lay_out_c_enum(module_t *module, type_t *type)
{
    if (!type->inherits) refuse(type->place, "'%s' needs a raw type", type->spelling);
    type_t *raw = resolve_inherited(module, type->inherits, type);
    lay_out_value(module, raw, type->place);
    add_tag(type, raw->size, 0);
    type->alignment = raw->alignment;
}

// A payload of no size counts as none, unless only a generic argument makes it so. That keeps the
// numbers of a generic enum's cases the same for all arguments.
static bool has_payload(module_t *module, const type_t *type, const field_t *field, place_t place)
{
    if (!field->type) return false;
    type_t *payload = stored_payload(module, field);
    lay_out_value(module, payload, place);
    if (payload->size || type->kind == SWIFT_OPTIONAL) return true;
    return value_problem(module, field_at(type->declaration, field->index)->type, place);
}

void lay_out_enum(module_t *module, type_t *type, place_t place)
{
    if (type->is_objc) {
        lay_out_c_enum(module, type);
        return;
    }
    cases_t cases = {job_list(), 0};
    EACH (field_t, field, type->fields) {
        type->culprit = field;
        if (!has_payload(module, type, field, field->place.at ? field->place : place)) {
            cases.empty_count++;
            continue;
        }
        type_t *payload = stored_payload(module, field);
        g_ptr_array_add(cases.payloads, payload);
        include_member(type, payload);
        type->flags |= payload->flags & (SWIFT_NEEDS_DESTROY | SWIFT_PINNED);
    }
    type->culprit = NULL;
    if (cases.payloads->len > 1)
        lay_out_many_payloads(module, type, cases, place);
    else if (cases.payloads->len)
        lay_out_one_payload(type, cases.payloads->pdata[0], cases.empty_count);
    else
        lay_out_without_payload(type, cases.empty_count);
}
