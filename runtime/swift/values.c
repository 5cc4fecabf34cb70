// Runs the steps that make an initial value, and destroys values.
#include "runtime/swift/values.h"

#include "runtime/support/thread.h"
#include "runtime/swift/counts.h"

#include <objro/spi.h>
#include <stdlib.h>
#include <string.h>

Class objc_class_of(const swift_descriptor_t *type)
{
    return objc_getRequiredClass(strchr(text_at(&type->name), '.') + 1);
}

static void *construct(const swift_descriptor_t *type)
{
    if (type->kind == SWIFT_OBJC_CLASS) return objc_alloc_init(objc_class_of(type));
    void *(*allocating_init)(void) =
        rel_follow(&((const swift_class_descriptor_t *)type)->allocating_init);
    return allocating_init();
}

void run_step(const swift_step_t *step, char *value)
{
    const void *operand = rel_follow(&step->operand);
    if (step->kind == STEP_BYTES)
        memcpy(value, &step->bits, step->count);
    else if (step->kind == STEP_STRING)
        *(SwiftString *)value = literal_string(operand, step->count);
    else if (step->kind == STEP_CASE)
        store_case(operand, value, step->count);
    else if (step->kind == STEP_OBJECT)
        *(void **)value = construct(operand);
    else
        *(const Metadata **)value = metadata_of(operand);
}

void visit_steps(const swift_field_t *field, uint32_t offset, step_visitor_t *visit, void *context)
{
    if (!type_of(field)->size) return;
    const swift_step_t *step = span_items(&field->initial);
    for (uint32_t left = field->initial.count; left--; step++) {
        if (step->kind != STEP_FIELD && step->kind != STEP_FIELDS) {
            visit(step, offset + step->offset, context);
            continue;
        }
        const swift_descriptor_t *type = rel_follow(&step->operand);
        uint32_t end = step->kind == STEP_FIELD ? step->count + 1 : type->fields.count;
        for (const swift_field_t *part = fields_of(type) + step->count;
             part < fields_of(type) + end; part++)
            visit_steps(part, offset + step->offset + part->offset, visit, context);
    }
}

static void run_at(const swift_step_t *step, uint32_t offset, void *start)
{
    run_step(step, (char *)start + offset);
}

void objro_swift_initialize_global(void *variable, const swift_field_t *global)
{
    visit_steps(global, 0, run_at, variable);
}

// Releasing the head of a long list would take a stack frame for each link. So past a depth,
// releases wait in a queue for the frame at that depth to do them.
enum { MAX_RELEASE_DEPTH = 128 };

typedef struct {
    void *object;
    bool is_native;
} reference_t;

static THREAD_LOCAL struct {
    unsigned depth;
    size_t count, room;
    reference_t *waiting;
} releases;

static void release_now(reference_t reference)
{
    if (reference.is_native)
        swift_release(reference.object);
    else
        objc_release(reference.object);
}

static SLOW_PATH void postpone(reference_t reference)
{
    if (releases.count == releases.room) {
        releases.room = 2 * releases.room + 16;
        releases.waiting = must_realloc(releases.waiting, releases.room, sizeof reference);
    }
    releases.waiting[releases.count++] = reference;
}

// Also runs when a -dealloc throws.
static inline void leave_release(const unsigned *depth)
{
    if (unlikely(*depth == MAX_RELEASE_DEPTH) && releases.waiting) {
        while (releases.count)
            release_now(releases.waiting[--releases.count]);
        free(releases.waiting);
        releases.waiting = NULL;
        releases.room = 0;
    }
    releases.depth--;
}

static inline void release_field(reference_t reference)
{
    if (unlikely(releases.depth == MAX_RELEASE_DEPTH)) {
        postpone(reference);
        return;
    }
    __attribute__((cleanup(leave_release), unused)) const unsigned depth = ++releases.depth;
    release_now(reference);
}

void release_native_field(HeapObject *object)
{
    if (is_heap_object(object)) release_field((reference_t){object, true});
}

void destroy_value(const swift_descriptor_t *type, void *value)
{
    if (!(type->flags & SWIFT_NEEDS_DESTROY)) return;
    const swift_field_t *fields = fields_of(type);
    void *first_word = *(void **)value;
    const SwiftAny *any = value;
    switch (type->kind) {
    case SWIFT_STRING:
    case SWIFT_FUNCTION:
        release_native_field(((HeapObject **)value)[1]);
        break;
    case SWIFT_ANY:
        if (any->type && is_inline(descriptor_of(any->type)))
            destroy_value(descriptor_of(any->type), value);
        else if (any->type)
            release_native_field(first_word); // a box
        break;
    case SWIFT_TUPLE:
    case SWIFT_STRUCT:
        for (uint32_t i = 0; i < type->fields.count; i++)
            destroy_field(&fields[i], (char *)value + fields[i].offset);
        break;
    case SWIFT_OPTIONAL:
    case SWIFT_ENUM:
        if (case_of(type, value) == 0) destroy_value(type_of(fields), value);
        break;
    default:
        release_field((reference_t){first_word,
                                    type->kind == SWIFT_COLLECTION || type->flags & SWIFT_COUNTED});
    }
}

void destroy_field(const swift_field_t *field, void *value)
{
    if (field->ownership == SWIFT_STRONG)
        destroy_value(type_of(field), value);
    else if (field->ownership == SWIFT_UNMANAGED)
        return;
    else if (!(referent_of(field)->flags & SWIFT_COUNTED))
        objc_destroyWeak(value);
    else if (field->ownership == SWIFT_WEAK)
        swift_weakDestroy(value);
    else
        swift_unownedDestroy(value);
}
