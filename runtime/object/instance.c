#include "runtime/object/instance.h"

#include "runtime/class/realize.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selector.h"
#include "runtime/object/side_data.h"

#include <objro/spi.h>
#include <string.h>

enum { MALLOC_ALIGNMENT = 16 };

static id call_structor(id object, Class cls, SEL sel)
{
    return ((id(*)(id, SEL))imp_if_any(cls, sel))(object, sel);
}

// Destructs the ivars of `cls` and its ancestors.
static void destruct(id object, Class cls)
{
    for (uint32_t flags; cls && (flags = class_flags(cls)) & RW_DESTRUCTS;
         cls = class_superclass(cls))
        if (flags & RW_OWN_DESTRUCTOR) call_structor(object, cls, sels.cxx_destruct);
}

typedef struct {
    id object; // nil once all is well
    Class constructed;
    bool owned;
} construction_t;

// Runs when a constructor fails or throws.
static void abandon(const construction_t *state)
{
    if (!state->object) return;
    destruct(state->object, state->constructed);
    if (object_may_have_side_data(state->object)) side_data_clear(state->object);
    if (state->owned) free(state->object);
}

static bool construct_from_root(construction_t *state, Class cls)
{
    if (cls && class_flags(cls) & RW_CONSTRUCTS) {
        if (!construct_from_root(state, class_superclass(cls))) return false;
        if (class_flags(cls) & RW_OWN_CONSTRUCTOR &&
            !call_structor(state->object, cls, sels.cxx_construct))
            return false;
    }
    state->constructed = cls;
    return true;
}

static id construct(id object, Class cls, bool owned)
{
    if (likely(!(class_flags(cls) & RW_CONSTRUCTS))) return object;
    __attribute__((cleanup(abandon))) construction_t state = {object, Nil, owned};
    if (!construct_from_root(&state, cls)) return nil;
    state.object = nil;
    return object;
}

// Swift keeps its counts in the next word, and reads this one as a plain pointer.
static id with_isa(void *memory, Class cls)
{
    *isa_word(memory) = class_flags(cls) & RW_SWIFT ? (uintptr_t)cls : isa_new(cls, 0);
    return memory;
}

static __attribute__((noinline)) id from_heap(Class cls, unsigned size_class)
{
    void *block = heap_take(size_class);
    return likely(block) ? instance_in_block(block, cls, size_class) : nil;
}

static id allocate(Class cls, size_t size)
{
    size_t alignment = class_alignment(cls);
    unsigned size_class = class_flags(cls) & RW_SWIFT ? 0 : heap_size_class(size, alignment);
    if (likely(size_class)) return from_heap(cls, size_class);
    void *memory;
    if (size < MALLOC_ALIGNMENT) size = MALLOC_ALIGNMENT;
    if (alignment <= MALLOC_ALIGNMENT)
        return (memory = calloc(1, size)) ? with_isa(memory, cls) : nil;
    return posix_memalign(&memory, alignment, size) == 0 ? with_isa(memset(memory, 0, size), cls)
                                                         : nil;
}

static __attribute__((noinline)) id create_slowly(Class cls, size_t extraBytes)
{
    size_t size;
    if (!class_ready(cls) || __builtin_add_overflow(class_instance_size(cls), extraBytes, &size))
        return nil;
    id object = allocate(cls, size);
    return object ? construct(object, cls, true) : nil;
}

id class_createInstance(Class cls, size_t extraBytes)
{
    if (unlikely(extraBytes || !cls || !class_is_fast(cls, FAST_CREATE)))
        return create_slowly(cls, extraBytes);
    id object = spare_instance(cls);
    return likely(object) ? object : from_heap(cls, LOAD(cls->size_class, RELAXED));
}

id objc_constructInstance(Class cls, void *bytes)
{
    return bytes && class_ready(cls) ? construct(with_isa(bytes, cls), cls, false) : nil;
}

void *objc_destructInstance(id object)
{
    if (!is_in_memory(object)) return object;
    destruct(object, class_ready(isa_class(isa_load(object))));
    if (unlikely(object_may_have_side_data(object))) side_data_clear(object);
    return object;
}

id object_dispose(id object)
{
    if (!is_in_memory(object)) return nil;
    uintptr_t isa = isa_load(object);
    bool is_plain = isa & ISA_PACKED && !object_may_have_side_data(object) &&
                    !(class_flags(isa_class(isa)) & RW_DESTRUCTS);
    instance_free(object, likely(is_plain) ? isa : isa_load(objc_destructInstance(object)));
    return nil;
}

void *object_getIndexedIvars(id object)
{
    if (!is_in_memory(object)) return NULL;
    return (char *)object + class_instance_size(class_ready(object_getClass(object)));
}
