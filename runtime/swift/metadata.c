// Builds each type's metadata from its descriptor, on first use.
#include "runtime/swift/metadata.h"

#include "runtime/class/realize.h"
#include "runtime/swift/plan.h"
#include "runtime/swift/values.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// What lies before the address point of a type that is no class.
typedef struct {
    ValueWitnessTable table;
    const swift_descriptor_t *descriptor;
    const ValueWitnessTable *witnesses;
} value_prefix_t;

_Static_assert(sizeof(value_prefix_t) == SWIFT_VALUE_PREFIX, "see descriptor.h");
_Static_assert(sizeof(TupleMetadata) == SWIFT_VALUE_FIXED, "see descriptor.h");
_Static_assert(sizeof(TupleElement) == SWIFT_VALUE_PER_FIELD, "see descriptor.h");

// Held only while metadata is written: all that it needs is made ready first.
static pthread_mutex_t metadata_lock = PTHREAD_MUTEX_INITIALIZER;

static void lock_metadata(void)
{
    pthread_mutex_lock(&metadata_lock);
}

static void unlock_metadata(void)
{
    pthread_mutex_unlock(&metadata_lock);
}

__attribute__((constructor)) static void guard_forks(void)
{
    pthread_atfork(lock_metadata, unlock_metadata, unlock_metadata);
}

static void destroy_witness(void *value, const Metadata *type)
{
    destroy_value(descriptor_of(type), value);
}

static ValueWitnessTable witnesses_for(const swift_descriptor_t *type)
{
    size_t mask = type->alignment - 1;
    uint32_t flags = mask;
    if (type->flags & SWIFT_NEEDS_DESTROY) flags |= ValueWitnessIsNonPOD;
    if (type->flags & SWIFT_PINNED) flags |= ValueWitnessIsNonBitwiseTakable;
    if (!is_inline(type)) flags |= ValueWitnessIsNonInline;
    return (ValueWitnessTable){.destroy = destroy_witness,
                               .size = type->size,
                               .stride = type->size ? (type->size + mask) & ~mask : 1,
                               .flags = flags,
                               .extraInhabitantCount = type->spare.count};
}

static void write_members(uintptr_t *words, const swift_class_descriptor_t *cls)
{
    if (cls->init_slot) words[cls->init_slot] = (uintptr_t)rel_follow(&cls->allocating_init);
    for (const swift_descriptor_t *part = &cls->type; part; part = superclass_of(part)) {
        uintptr_t *offsets = words + ((const swift_class_descriptor_t *)part)->field_vector;
        for (uint32_t i = 0; i < part->fields.count; i++)
            offsets[i] = fields_of(part)[i].offset;
    }
}

ValueWitnessTable reference_witnesses[2];

static void build_class(const swift_class_descriptor_t *cls, ClassMetadata *metadata)
{
    if (superclass_of(&cls->type)) metadata_of(superclass_of(&cls->type));
    objro_realize_class((Class)metadata);
    plan_t *plan = make_plan(cls);

    lock_metadata();
    class_prefix_t *prefix = prefix_of(metadata);
    if (!prefix->plan) {
        if (!reference_witnesses->size)
            reference_witnesses[0] = reference_witnesses[1] = witnesses_for(&cls->type);
        metadata->flags = cls->type.flags & SWIFT_COUNTED ? ClassFlagUsesSwiftRefcounting : 0;
        metadata->instanceSize = cls->instance_size;
        metadata->instanceAlignMask = OBJECT_ALIGN_MASK;
        metadata->classSize = cls->class_size;
        metadata->classAddressPoint = SWIFT_CLASS_PREFIX;
        metadata->description = &cls->type;
        write_members((uintptr_t *)metadata, cls);
        STORE(prefix->witnesses, &reference_witnesses[false], RELAXED);
        STORE(prefix->destroy, (destroy_t *)rel_follow(&cls->destroy), RELEASE);
        STORE(prefix->plan, plan, RELEASE);
        STORE(prefix->witnesses, &reference_witnesses[plan->size_class != 0], RELEASE);
        plan = NULL;
    }
    unlock_metadata();
    free(plan);
}

static char *tuple_labels(const swift_descriptor_t *type)
{
    size_t length = 0;
    for (uint32_t i = 0; i < type->fields.count; i++)
        length += strlen(text_at(&fields_of(type)[i].name));
    if (!length) return NULL;
    char *labels = must_calloc(length + type->fields.count + 1, 1), *end = labels;
    for (uint32_t i = 0; i < type->fields.count; i++)
        end = stpcpy(stpcpy(end, text_at(&fields_of(type)[i].name)), " ");
    return labels;
}

// Writes all but the kind, which it returns. The metadata that it names is already built.
static MetadataKind write_value(const swift_descriptor_t *type, void *metadata, Class objc_class)
{
    const swift_field_t *fields = fields_of(type);
    EnumMetadata *nominal = metadata;
    TupleMetadata *tuple = metadata;
    switch (type->kind) {
    case SWIFT_FUNCTION:
        return MetadataKindFunction;
    case SWIFT_ANY:
    case SWIFT_ANY_OBJECT:
        return MetadataKindExistential;
    case SWIFT_OBJC_CLASS:
        ((Class *)metadata)[1] = objc_class;
        return MetadataKindObjCClassWrapper;
    case SWIFT_TUPLE:
        tuple->numElements = type->fields.count;
        tuple->labels = tuple_labels(type);
        for (uint32_t i = 0; i < type->fields.count; i++)
            ((TupleElement *)(tuple + 1))[i] =
                (TupleElement){rel_follow(&type_of(&fields[i])->metadata), fields[i].offset};
        return MetadataKindTuple;
    case SWIFT_OPTIONAL:
        nominal->description = type;
        nominal->wrapped = rel_follow(&type_of(fields)->metadata);
        return MetadataKindOptional;
    case SWIFT_ENUM:
        nominal->description = type;
        return MetadataKindEnum;
    default:
        nominal->description = type;
        for (uint32_t i = 0; i < type->fields.count; i++)
            ((uint32_t *)((StructMetadata *)metadata + 1))[i] = fields[i].offset;
        return MetadataKindStruct;
    }
}

static void build_value(const swift_descriptor_t *type, Metadata *metadata)
{
    bool names_its_parts = type->kind == SWIFT_TUPLE || type->kind == SWIFT_OPTIONAL;
    for (uint32_t i = 0; names_its_parts && i < type->fields.count; i++)
        if (type_of(&fields_of(type)[i])) metadata_of(type_of(&fields_of(type)[i]));
    Class objc_class = type->kind == SWIFT_OBJC_CLASS ? objc_class_of(type) : Nil;

    lock_metadata();
    if (!metadata->kind) {
        value_prefix_t *prefix = (value_prefix_t *)metadata - 1;
        *prefix = (value_prefix_t){witnesses_for(type), type, &prefix->table};
        STORE(metadata->kind, write_value(type, metadata, objc_class), RELEASE);
    }
    unlock_metadata();
}

const Metadata *metadata_of(const swift_descriptor_t *type)
{
    if (type->version != SWIFT_DESCRIPTOR_VERSION)
        fatal("a Swift type was compiled by another version of objro; compile it again");
    void *metadata = rel_follow(&type->metadata);
    if (type->kind != SWIFT_CLASS) {
        if (!LOAD(((Metadata *)metadata)->kind, ACQUIRE)) build_value(type, metadata);
    } else if (!LOAD(prefix_of(metadata)->plan, ACQUIRE)) {
        build_class((const swift_class_descriptor_t *)type, metadata);
    }
    tsan_acquire(&metadata_lock);
    return metadata;
}

metadata_response_t objro_swift_access_metadata(const swift_descriptor_t *type)
{
    return (metadata_response_t){metadata_of(type), 0};
}

const ClassMetadata *objro_swift_class_metadata(Class cls)
{
    for (; cls; cls = class_getSuperclass(cls)) {
        const swift_class_t *swift = rel_follow(&objro_class_ro(cls)->swift);
        if (swift) return (const ClassMetadata *)metadata_of(rel_follow(&swift->descriptor));
    }
    return NULL;
}

const swift_descriptor_t *descriptor_of(const Metadata *metadata)
{
    if (objro_swift_metadata_kind(metadata) != MetadataKindClass)
        return ((const value_prefix_t *)metadata - 1)->descriptor;
    const ClassMetadata *cls = objro_swift_class_metadata((Class)metadata);
    if (!cls) fatal("%s is not a Swift class", class_getName((Class)metadata));
    return cls->description;
}

const ValueWitnessTable *objro_swift_value_witnesses(const Metadata *type)
{
    if (objro_swift_metadata_kind(type) == MetadataKindClass)
        type = metadata_of(descriptor_of(type));
    return LOAD(((const ValueWitnessTable *const *)type)[-1], ACQUIRE);
}

MetadataKind objro_swift_metadata_kind(const void *metadata)
{
    uintptr_t word = LOAD(((const Metadata *)metadata)->kind, RELAXED);
    return word > MetadataKindLastEnumerated ? MetadataKindClass : (MetadataKind)word;
}

const char *objro_swift_kind_name(MetadataKind kind)
{
#define NAME(name) \
    if (kind == MetadataKind##name) return #name
    NAME(Class);
    NAME(Struct);
    NAME(Enum);
    NAME(Optional);
    NAME(ForeignClass);
    NAME(ForeignReferenceType);
    NAME(Opaque);
    NAME(Tuple);
    NAME(Function);
    NAME(Existential);
    NAME(Metatype);
    NAME(ObjCClassWrapper);
    NAME(ExistentialMetatype);
    NAME(ExtendedExistential);
    NAME(FixedArray);
    NAME(Borrow);
    NAME(HeapLocalVariable);
    NAME(HeapGenericLocalVariable);
    NAME(ErrorObject);
    NAME(Task);
    NAME(Job);
    return NULL;
}
