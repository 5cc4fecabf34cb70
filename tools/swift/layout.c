// Sizes, offsets and extra inhabitants, by Swift's rules.
#include "tools/swift/module.h"

enum { UNMAPPED_BYTES = 4096, ACCESSORS_PER_VARIABLE = 3 };

uint32_t stride_of(const type_t *type)
{
    return MAX(1, round_up(type->size, type->alignment));
}

// No object lies in the first page. On x86-64, odd addresses there may be tagged pointers.
static swift_spare_t pointer_spare(const module_t *module, uint32_t offset)
{
    uint16_t shift = module->cpu == SWIFT_CPU_X86_64;
    return (swift_spare_t){UNMAPPED_BYTES >> shift, offset, 0, WORD, shift};
}

static swift_spare_t spend(swift_spare_t spare, uint32_t count)
{
    spare.count -= count;
    spare.first += count << spare.shift;
    return spare;
}

bool is_counted(const type_t *type)
{
    while (type->superclass)
        type = type->superclass;
    return type->kind == SWIFT_CLASS;
}

static void lay_out_leaf(const module_t *module, type_t *type)
{
    if (type->kind == SWIFT_CLASS) {
        type->size = WORD;
        if (is_counted(type)) type->flags |= SWIFT_COUNTED;
    }
    type->alignment = MIN(type->size, WORD);
    if (type->kind == SWIFT_BOOL) type->spare = (swift_spare_t){254, .first = 2, .size = 1};
    if (type->kind <= SWIFT_BOOL) return;
    type->flags |= SWIFT_NEEDS_DESTROY;
    // Strings and Any keep their pointer last.
    type->spare = type->kind == SWIFT_FUNCTION ? (swift_spare_t){UNMAPPED_BYTES, .size = WORD}
                                               : pointer_spare(module, type->size - WORD);
}

static void check_size(const type_t *type, uint64_t size, place_t place)
{
    if (size > MAX_TYPE_SIZE)
        refuse(place, "'%s' is larger than the limit of %d MiB", type->spelling,
               MAX_TYPE_SIZE >> 20);
}

// An unowned reference to what may be an Objective-C object is held as a weak one.
static bool is_registered(const field_t *field)
{
    return field->ownership == SWIFT_WEAK ||
           (field->ownership == SWIFT_UNOWNED && !is_counted(referent(field)));
}

// Places the fields from `size` on, and returns where they end. A later one may lie in an earlier
// one's tail padding.
static uint32_t place_fields(module_t *module, const type_t *type, uint32_t size, place_t place)
{
    EACH (field_t, field, type->fields) {
        place_t here = field->place.at ? field->place : place;
        lay_out_value(module, field->type, here);
        field->offset = round_up(size, field->type->alignment);
        size = field->offset + field->type->size;
        check_size(type, size, here);
    }
    return size;
}

static void lay_out_record(module_t *module, type_t *type, place_t place)
{
    type->size = place_fields(module, type, 0, place);
    EACH (field_t, field, type->fields) {
        const type_t *member = field->type;
        type->alignment = MAX(type->alignment, member->alignment);
        type->depth = MAX(type->depth, member->depth);
        if (field->ownership != SWIFT_UNMANAGED)
            type->flags |= member->flags & (SWIFT_NEEDS_DESTROY | SWIFT_PINNED);

        swift_spare_t spare = member->spare;
        if (is_registered(field)) {
            type->flags |= SWIFT_PINNED;
            spare.count = member->kind != SWIFT_OPTIONAL;
        }
        spare.offset += field->offset;
        if (spare.count > type->spare.count) type->spare = spare;
    }
}

static uint32_t bytes_for(uint64_t values)
{
    return values <= 1 ? 0 : values <= 1 << 8 ? 1 : values <= 1 << 16 ? 2 : 4;
}

static void lay_out_plain_enum(type_t *type)
{
    uint32_t count = type->fields->len;
    type->size = bytes_for(count);
    type->alignment = MAX(type->size, 1);
    uint64_t unused = type->size ? ((uint64_t)1 << 8 * type->size) - count : 0;
    type->spare = (swift_spare_t){MIN(unused, INT32_MAX), .first = count, .size = type->size};
}

// The other cases take the payload's extra inhabitants. Those left over are numbered in the
// payload's bytes and a tag after them.
static void lay_out_enum(module_t *module, type_t *type, place_t place)
{
    type_t *payload = payload_of(type);
    if (payload) {
        lay_out_value(module, payload, type->place.at ? field_at(type, 0)->place : place);
        type->depth = payload->depth;
    }
    // Optional is generic, so it alone cannot treat an empty payload as none.
    if (!payload || (!payload->size && type->kind == SWIFT_ENUM)) {
        lay_out_plain_enum(type);
        return;
    }
    type->size = payload->size;
    type->alignment = payload->alignment;
    type->flags |= payload->flags & (SWIFT_NEEDS_DESTROY | SWIFT_PINNED);
    uint32_t others = type->fields->len - 1;
    if (others <= payload->spare.count) {
        type->spare = spend(payload->spare, others);
        return;
    }
    uint64_t per_tag = (uint64_t)1 << 8 * MIN(payload->size, 4);
    type->size += bytes_for(1 + round_up(others - payload->spare.count, per_tag) / per_tag);
}

void lay_out_value(module_t *module, type_t *type, place_t place)
{
    if (type->layout == PASS_DONE) return;
    if (type->layout == PASS_UNDER_WAY)
        refuse(place, "'%s' contains itself, so it would have no size", type->spelling);
    type->layout = PASS_UNDER_WAY;
    check_nesting(place, ++module->depth);
    type->alignment = 1;
    if (type->kind == SWIFT_STRUCT || type->kind == SWIFT_TUPLE)
        lay_out_record(module, type, place);
    else if (has_cases(type))
        lay_out_enum(module, type, place);
    else
        lay_out_leaf(module, type);
    check_nesting(place, ++type->depth);
    module->depth--;
    type->layout = PASS_DONE;
}

static bool all_have_defaults(const type_t *type)
{
    EACH (field_t, field, type->fields)
        if (!field->has_default) return false;
    return true;
}

// The metadata keeps room for the vtable that swiftc would make, so its members lie where Swift's
// do.
static void lay_out_metadata(type_t *type, const type_t *base)
{
    uint32_t words = ((base ? base->class_size - SWIFT_CLASS_PREFIX : SWIFT_CLASS_FIXED)) / WORD;
    type->field_vector = words;
    words += type->fields->len;
    EACH (field_t, field, type->fields)
        if (!field->is_constant && !field->is_final && !type->is_final)
            words += ACCESSORS_PER_VARIABLE;
    if (type->flags & SWIFT_COUNTED) type->init_slot = base ? base->init_slot : words++;
    type->class_size = SWIFT_CLASS_PREFIX + words * WORD;
}

static void lay_out_class(module_t *module, type_t *type)
{
    if (type->instance_size) return;
    type_t *base = swift_superclass(type);
    if (base) lay_out_class(module, base);
    lay_out_value(module, type, type->place);
    type->instance_start = base               ? base->instance_size
                           : type->superclass ? WORD
                                              : SWIFT_OBJECT_HEADER;
    type->instance_size = place_fields(module, type, type->instance_start, type->place);
    if (all_have_defaults(type) && (!base || base->flags & SWIFT_CONSTRUCTIBLE))
        type->flags |= SWIFT_CONSTRUCTIBLE;
    lay_out_metadata(type, base);
}

void lay_out_module(module_t *module)
{
    EACH (type_t, type, module->types) {
        lay_out_value(module, type, type->place);
        if (type->kind == SWIFT_CLASS) lay_out_class(module, type);
        if (type->kind == SWIFT_STRUCT && all_have_defaults(type))
            type->flags |= SWIFT_CONSTRUCTIBLE;
    }
    EACH (field_t, global, module->globals)
        lay_out_value(module, global->type, global->place);
}
