// Initializes and deinitializes instances of classes, by a plan made on each class's first use.
#include "runtime/swift/counts.h"
#include "runtime/swift/memory.h"
#include "runtime/swift/plan.h"
#include "runtime/swift/values.h"

#include <objro/spi.h>
#include <string.h>

// The superclass whose fields this class's plan also covers, if any.
static const swift_descriptor_t *planned_superclass(const swift_descriptor_t *type)
{
    return type->flags & SWIFT_COUNTED ? superclass_of(type) : NULL;
}

// make_plan() goes through the fields twice. The first time, `late_steps` is null, and this
// function and the next only count the room that they will need.
static void plan_step(const swift_step_t *step, uint32_t offset, void *context)
{
    plan_t *plan = context;
    if (step->kind == STEP_OBJECT || step->kind == STEP_METADATA) {
        if (plan->late_steps) plan->late_steps[plan->late_count] = (late_step_t){step, offset};
        plan->late_count++;
    } else if (plan->late_steps) {
        run_step(step, plan->prototype + offset);
    }
}

static void plan_cleanup(plan_t *plan, const swift_field_t *field)
{
    if (!(type_of(field)->flags & SWIFT_NEEDS_DESTROY)) return;
    const swift_descriptor_t *type = referent_of(field);
    cleanup_t cleanup = {field, field->offset};
    if (!field->ownership && (type->flags & SWIFT_COUNTED || type->kind == SWIFT_STRING))
        cleanup = (cleanup_t){NULL, field->offset + type->size - sizeof(void *)};
    if (plan->late_steps) plan->cleanups[plan->cleanup_count] = cleanup;
    plan->cleanup_count++;
}

// As in Swift, a subclass's fields are made, and destroyed, before its superclass's.
static void plan_fields(plan_t *plan, const swift_descriptor_t *type)
{
    for (; type; type = planned_superclass(type)) {
        for (uint32_t i = 0; i < type->fields.count; i++) {
            const swift_field_t *field = &fields_of(type)[i];
            visit_steps(field, field->offset, plan_step, plan);
            plan_cleanup(plan, field);
        }
    }
}

// Whether the field is one word that needs no clean-up while it is null. An Objective-C weak
// variable does not count, since another thread may still be clearing it.
static bool is_one_reference(const swift_field_t *field)
{
    const swift_descriptor_t *type = referent_of(field);
    if (field->ownership) return type->flags & SWIFT_COUNTED;
    return type->size == sizeof(void *) && (type->kind < SWIFT_TUPLE || type->kind == SWIFT_CLASS);
}

// Gives the plan its short cut (see plan.h), if one word tells whether each field needs clean-up.
static void plan_shortcut(plan_t *plan, const swift_class_descriptor_t *cls)
{
    find_direct_size_limit();
    if (!is_direct(cls->instance_size, OBJECT_ALIGN_MASK)) return;
    uint32_t words = 0;
    for (uint32_t i = 0; i < plan->cleanup_count; i++) {
        const swift_field_t *field = plan->cleanups[i].field;
        if (field && !is_one_reference(field)) return;
        words |= 1u << plan->cleanups[i].offset / sizeof(void *);
    }
    plan->first_word = words ? __builtin_ctz(words) : 1;
    plan->other_words = words & (words - 1);
    plan->size_class = direct_size_class(cls->instance_size);
}

plan_t *make_plan(const swift_class_descriptor_t *cls)
{
    plan_t count = {0};
    plan_fields(&count, &cls->type);
    size_t size = (cls->instance_size + OBJECT_ALIGN_MASK) & ~OBJECT_ALIGN_MASK;
    plan_t *plan = must_calloc(1, sizeof *plan + size + count.late_count * sizeof(late_step_t) +
                                      count.cleanup_count * sizeof(cleanup_t));
    const swift_class_descriptor_t *base = rel_follow(&cls->superclass);
    plan->start = cls->type.flags & SWIFT_COUNTED ? sizeof(HeapObject)
                  : base                          ? base->instance_size
                                                  : sizeof(Class);
    plan->length = cls->instance_size - plan->start;
    plan->late_steps = (late_step_t *)(plan->prototype + size);
    plan->cleanups = (cleanup_t *)(plan->late_steps + count.late_count);
    plan_fields(plan, &cls->type);
    plan_shortcut(plan, cls);
    return plan;
}

static inline const plan_t *plan_of(const swift_class_descriptor_t *cls)
{
    const class_prefix_t *prefix = prefix_of(rel_follow(&cls->type.metadata));
    if (unlikely(!LOAD(prefix->plan, ACQUIRE) || under_tsan())) metadata_of(&cls->type);
    return prefix->plan;
}

void *objro_swift_initialize(void *object, const swift_class_descriptor_t *cls)
{
    const plan_t *plan = plan_of(cls);
    memcpy((char *)object + plan->start, plan->prototype + plan->start, plan->length);
    for (uint32_t i = 0; i < plan->late_count; i++)
        run_step(plan->late_steps[i].step, (char *)object + plan->late_steps[i].offset);
    return object;
}

static inline void deinitialize(char *object, const plan_t *plan)
{
    for (uint32_t i = 0; i < plan->cleanup_count; i++) {
        cleanup_t cleanup = plan->cleanups[i];
        HeapObject **word = (HeapObject **)(object + cleanup.offset);
        if (cleanup.field)
            destroy_field(cleanup.field, word);
        else if (is_heap_object(*word))
            release_native_field(*word);
    }
}

void *objro_swift_deinitialize(void *object, const swift_class_descriptor_t *cls)
{
    deinitialize(object, plan_of(cls));
    return object;
}

void objro_swift_deallocate(HeapObject *object, const swift_class_descriptor_t *cls)
{
    deinitialize((char *)object, plan_of(cls));
    swift_deallocClassInstance(object, cls->instance_size, OBJECT_ALIGN_MASK);
}

id objro_swift_new(const swift_class_descriptor_t *cls)
{
    return objc_alloc_init((Class)metadata_of(&cls->type));
}

// A class made at run time may add ivars, which start as zeros and may need destroying.
static SLOW_PATH HeapObject *allocate_unusual(Class cls)
{
    const ClassMetadata *metadata = objro_swift_class_metadata(cls);
    size_t size = class_getInstanceSize(cls);
    HeapObject *object = swift_allocObject((const HeapMetadata *)cls, size, SIZE_MAX);
    memset(object + 1, 0, size - sizeof *object);
    if ((Class)metadata != cls) note_objc_side_data(object);
    if (metadata)
        objro_swift_initialize(object, (const swift_class_descriptor_t *)metadata->description);
    return object;
}

HeapObject *allocate_instance(Class cls)
{
    const ClassMetadata *metadata = (const ClassMetadata *)cls;
    if (unlikely(!is_swift_class(metadata) || !LOAD(prefix_of(metadata)->plan, ACQUIRE)))
        return allocate_unusual(cls);
    const swift_class_descriptor_t *type = (const swift_class_descriptor_t *)metadata->description;
    HeapObject *(*allocating_init)(void) = rel_follow(&type->allocating_init);
    return likely(allocating_init) ? allocating_init() : allocate_unusual(cls);
}
