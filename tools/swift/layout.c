// Sizes, offsets and extra inhabitants, by Swift's rules. enums.c and existentials.c have theirs.
#include "tools/swift/module.h"

enum { UNMAPPED_BYTES = 4096, ACCESSORS_PER_VARIABLE = 3, TAG_BITS = 3 };

typedef struct {
    type_t *type;
    place_t place; // for errors in a type that has no place of its own
} request_t;

uint32_t stride_of(const type_t *type)
{
    return MAX(1, round_up(type->size, type->alignment));
}

void check_size(const type_t *type, uint64_t size, place_t place)
{
    if (size > MAX_TYPE_SIZE)
        refuse(place, "'%s' is larger than the limit of %d MiB", type->spelling,
               MAX_TYPE_SIZE >> 20);
}

// No object lies in the first page. On x86-64, Swift leaves its odd addresses to Objective-C's
// tagged pointers.
swift_spare_t pointer_spare(const module_t *module, uint32_t offset)
{
    uint16_t shift = module->cpu == SWIFT_CPU_X86_64 && module->has_objc_interop;
    return (swift_spare_t){UNMAPPED_BYTES >> shift, offset, 0, WORD, shift};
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
    type->alignment = CLAMP(type->size, 1, WORD);
    type->is_class_bound = is_reference(type);
    type->is_address_only = type->kind == SWIFT_ANY;
    if (type->kind == SWIFT_BOOL) type->spare = (swift_spare_t){254, .first = 2, .size = 1};
    if (type->kind <= SWIFT_BOOL || !type->size) return;
    type->flags |= SWIFT_NEEDS_DESTROY;

    if (type->kind == KIND_POINTER)
        type->spare = (swift_spare_t){1, .size = WORD}; // only null
    else if (type->kind == SWIFT_FUNCTION || type->kind == KIND_C_FUNCTION)
        type->spare = (swift_spare_t){UNMAPPED_BYTES, .size = WORD};
    else // Strings and Any keep their pointer last.
        type->spare = pointer_spare(module, type->size - WORD);
    // Any address with one of its low bits set may be one of objro's tagged pointers. So these have
    // as many extra inhabitants as in Swift, but further apart.
    if (type->kind == SWIFT_ANY_OBJECT || type->kind == SWIFT_OBJC_CLASS)
        type->spare.shift = TAG_BITS;
}

// Whether the generic parameter's own constraint certainly does not make it a class.
static bool can_be_any_type(module_t *module, const type_t *parameter)
{
    if (!parameter->inherits) return true;
    type_t *bound = resolve_inherited(module, parameter->inherits, parameter->parent);
    return is_existential(bound) && !value_problem(module, bound, parameter->place) &&
           !bound->is_class_bound;
}

G_NORETURN static void refuse_parameter(module_t *module, const type_t *parameter)
{
    problem_t *problem =
        new_problem(parameter->place, "it depends on the generic parameter '%s'", parameter->name);
    problem->is_generic = can_be_any_type(module, parameter);
    give_up(problem);
}

static void lay_out_field(module_t *module, const field_t *field, place_t place)
{
    lay_out_value(module, field->type, place);
    if (field->ownership && !referent(field)->is_class_bound)
        refuse(place, "'%s' is not a class, so it cannot be weak or unowned",
               referent(field)->spelling);
}

// Places the fields from `size` on, and returns where they end. A later one may lie in an earlier
// one's tail padding.
static uint32_t place_fields(module_t *module, type_t *type, uint32_t size, place_t place)
{
    EACH (field_t, field, type->fields) {
        place_t here = field->place.at ? field->place : place;
        type->culprit = field;
        lay_out_field(module, field, here);
        field->offset = round_up(size, alignment_as_member(field->type));
        size = field->offset + field->type->size;
        check_size(type, size, here);
    }
    type->culprit = NULL;
    return size;
}

void include_member(type_t *type, const type_t *member)
{
    type->alignment = MAX(type->alignment, alignment_as_member(member));
    type->depth = MAX(type->depth, member->depth);
    type->is_address_only |= member->is_address_only;
}

// Whether the runtime keeps the reference's address, to clear it. An unowned reference to what may
// be an Objective-C object is held as a weak one.
static bool is_registered(module_t *module, const field_t *field)
{
    if (field->ownership != SWIFT_UNOWNED) return field->ownership == SWIFT_WEAK;
    return module->has_objc_interop && root_class_of(module, referent(field))->kind != SWIFT_CLASS;
}

// How many extra inhabitants a weak or unowned reference has.
static uint32_t reference_spare_count(module_t *module, const field_t *field)
{
    bool is_optional = field->type->kind == SWIFT_OPTIONAL;
    // These are made of the spare bits of the witness tables.
    if (referent(field)->witness_count && is_registered(module, field)) return INT32_MAX;
    // With Objective-C, only null is certain to be no unowned reference.
    if (field->ownership == SWIFT_WEAK ||
        (field->ownership == SWIFT_UNOWNED && module->has_objc_interop))
        return !is_optional;
    return field->type->spare.count;
}

// A struct or a tuple has the extra inhabitants of its field that has most.
static void lay_out_record(module_t *module, type_t *type, place_t place)
{
    type->size = place_fields(module, type, 0, place);
    EACH (field_t, field, type->fields) {
        const type_t *member = field->type;
        type->culprit = field;
        include_member(type, member);
        if (field->ownership != SWIFT_UNMANAGED)
            type->flags |= member->flags & (SWIFT_NEEDS_DESTROY | SWIFT_PINNED);
        if (is_registered(module, field)) {
            type->flags |= SWIFT_PINNED;
            type->is_address_only = true;
        }
        swift_spare_t spare = member->spare;
        if (field->ownership) spare.count = reference_spare_count(module, field);
        spare.offset += field->offset;
        if (spare.count > type->spare.count) type->spare = spare;
    }
    type->culprit = NULL;
}

static void lay_out_any_kind(module_t *module, void *argument)
{
    const request_t *request = argument;
    type_t *type = request->type;
    check_nesting(request->place, ++module->depth);
    type->alignment = 1;
    if (type->kind == SWIFT_STRUCT || type->kind == SWIFT_ENUM) resolve_fields(module, type);

    if (type->kind == SWIFT_STRUCT || type->kind == SWIFT_TUPLE)
        lay_out_record(module, type, request->place);
    else if (has_cases(type))
        lay_out_enum(module, type, request->place);
    else if (type->kind == KIND_PROTOCOL || type->kind == KIND_EXISTENTIAL)
        lay_out_existential(module, type, request->place);
    else if (type->kind == KIND_UNKNOWN)
        refuse_parameter(module, type); // any other unknown type has its problem already
    else
        lay_out_leaf(module, type);
    apply_layout_attributes(module, type);
    check_nesting(request->place, ++type->depth);
}

const problem_t *value_problem(module_t *module, type_t *type, place_t place)
{
    if (type->layout == PASS_UNDER_WAY)
        return new_problem(place, "'%s' contains itself, so it would have no size", type->spelling);
    if (type->layout == PASS_TO_DO) {
        type->layout = PASS_UNDER_WAY;
        type->problem = attempt(module, lay_out_any_kind, &(request_t){type, place});
        type->layout = PASS_DONE;
    }
    return type->problem;
}

void lay_out_value(module_t *module, type_t *type, place_t place)
{
    const problem_t *problem = value_problem(module, type, place);
    if (problem) give_up(problem);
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

static void lay_out_instance(module_t *module, void *argument)
{
    type_t *type = argument;
    if (type->place.source == module->standard_source)
        refuse(type->place, "the fields of '%s' are private to the standard library", type->name);
    // Without Objective-C, NSObject is a Swift class with no fields.
    bool has_counts = root_class_of(module, type)->kind == SWIFT_CLASS || !module->has_objc_interop;
    type_t *base = swift_superclass(type);
    const problem_t *inherited = base ? lay_out_type(module, base, type->place) : NULL;
    if (inherited) give_up(inherited);
    resolve_fields(module, type);
    type->header_size = has_counts ? SWIFT_OBJECT_HEADER : WORD;
    type->instance_start = base ? base->instance_size : type->header_size;
    type->instance_size = place_fields(module, type, type->instance_start, type->place);
    if (all_have_defaults(type) && (!base || base->flags & SWIFT_CONSTRUCTIBLE))
        type->flags |= SWIFT_CONSTRUCTIBLE;
    lay_out_metadata(type, base);
}

const problem_t *lay_out_type(module_t *module, type_t *type, place_t place)
{
    const problem_t *problem = value_problem(module, type, place);
    if (problem || type->kind != SWIFT_CLASS) return problem;
    if (!type->instance_size && !type->instance_problem)
        type->instance_problem = attempt(module, lay_out_instance, type);
    return type->instance_problem;
}

void lay_out_module(module_t *module)
{
    EACH (type_t, type, module->types) {
        lay_out_type(module, type, type->place);
        if (type->kind == SWIFT_STRUCT && all_have_defaults(type))
            type->flags |= SWIFT_CONSTRUCTIBLE;
    }
    EACH (field_t, global, module->globals)
        lay_out_field(module, global, global->place);
}
