// Making instances and taking them apart, C++ ivars and all.
#include "runtime/object/instance.h"

#include "runtime/class/hooks.h"
#include "runtime/class/realize.h"
#include "runtime/class/selector.h"
#include "runtime/class/traits.h"
#include "runtime/dispatch/search.h"
#include "runtime/object/side_data.h"

#include <malloc.h>
#include <objro/spi.h>
#include <string.h>

uintptr_t isa_for_new_instance(Class cls)
{
    // Swift and GNUstep both read this word as a plain pointer, and a class is never counted.
    bool is_raw = class_flags(cls) & (RW_SWIFT | RW_GNUSTEP | RW_META);
    return is_raw ? (uintptr_t)cls : count_word_new(cls, 0);
}

static void *zeroed_memory(size_t size, size_t alignment)
{
    void *memory;
    if (size < MALLOC_ALIGNMENT) size = MALLOC_ALIGNMENT;
    if (alignment <= MALLOC_ALIGNMENT) return calloc(1, size);
    return posix_memalign(&memory, alignment, size) == 0 ? memset(memory, 0, size) : NULL;
}

// An instance with a prefix but no slot starts this far into its block. The distance is kept in the
// word before the prefix. free() writes in the first four words, and the rest must survive that for
// a release of the freed object to be caught.
static size_t prefix_room(size_t alignment)
{
    return (6 * sizeof(uintptr_t) + alignment - 1) & -alignment;
}

static char *block_of_prefix(count_t count)
{
    return (char *)(count.word + 1) - count.word[-1];
}

size_t prefixed_size(count_t count)
{
    if (count.value & ISA_SIZE_CLASS_MASK) return size_of_slot(count.word);
    char *block = block_of_prefix(count);
    return block + malloc_usable_size(block) - (char *)count.word;
}

static NOINLINE id allocate_in_size_class(Class cls, unsigned size_class)
{
    void *memory = size_class < SIZE_CLASS_COUNT ? heap_take(size_class) : slot_take_spare(size_class) ?: slot_take_slowly(size_class);
    return instance_in(memory, cls, size_class);
}

static id allocate(Class cls, size_t size)
{
    unsigned size_class = instance_size_class(cls, size);
    if (likely(size_class)) return allocate_in_size_class(cls, size_class);
    size_t alignment = class_alignment(cls);
    size_t before = flags_give_prefix(class_flags(cls)) ? prefix_room(alignment) : 0;
    char *block = zeroed_memory(before + size, alignment);
    if (!block) return nil;
    uintptr_t *words = (uintptr_t *)(block + before);
    words[0] = isa_for_new_instance(cls);
    if (before) {
        words[-1] = count_word_new(words, 0);
        words[-2] = before;
    }
    return (id)words;
}

static inline void free_counted(id object, count_t count)
{
    if (count.word == (uintptr_t *)object) {
        instance_free(count);
        return;
    }
    count_mark_freed(count);
    if (likely(count.value & ISA_SIZE_CLASS_MASK)) {
        slot_give(count.word);
        return;
    }
    if (asan_is_loaded()) object->isa = Nil; // so that a later message is reported
    free(block_of_prefix(count));
}

static NOINLINE void deallocate(id object)
{
    count_t count = count_of(object);
    if (unlikely(heap_keeps_zombies))
        become_zombie(object);
    else if (unlikely(!count.word))
        free(object);
    else
        free_counted(object, count);
}

static id call_structor(id object, Class cls, SEL sel)
{
    return ((id(*)(id, SEL))imp_if_any(cls, sel))(object, sel);
}

// Destructs the ivars of `cls` and its ancestors.
static void destruct_ivars(id object, Class cls)
{
    for (uint32_t flags; cls && (flags = class_flags(cls)) & RW_DESTRUCTS;
         cls = class_superclass(cls))
        if (flags & RW_OWN_DESTRUCTOR) call_structor(object, cls, sels.cxx_destruct);
}

typedef struct {
    id object;         // nil once all is well
    Class constructed; // the last class whose ivars are whole
    bool owns_memory;
} construction_t;

// Runs when a constructor fails or throws.
static void abandon_construction(const construction_t *state)
{
    if (!state->object) return;
    destruct_ivars(state->object, state->constructed);
    if (object_may_have_side_data(state->object)) side_data_clear(state->object);
    if (state->owns_memory) deallocate(state->object);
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

static id construct_ivars(id object, Class cls, bool owns_memory)
{
    if (likely(!(class_flags(cls) & RW_CONSTRUCTS))) return object;
    __attribute__((cleanup(abandon_construction))) construction_t state = {object, Nil,
                                                                           owns_memory};
    if (!construct_from_root(&state, cls)) return nil;
    state.object = nil;
    return object;
}

static NOINLINE id create_slowly(Class cls, size_t extraBytes)
{
    if (!class_ready(cls) || extraBytes > PTRDIFF_MAX) return nil;
    id object = allocate(cls, class_instance_size(cls) + extraBytes);
    return object ? construct_ivars(object, cls, true) : nil;
}

// For a class that has a size class without them.
static inline unsigned size_class_with_extra(Class cls, unsigned size_class, size_t extra)
{
    if (extra >= LARGEST_SLOT) return 0;
    size_t size = class_instance_size(cls) + extra;
    return size_class < SIZE_CLASS_COUNT ? heap_size_class(size, 1)
                                         : slot_size_class(sizeof(uintptr_t) + size, 1);
}

id class_createInstance(Class cls, size_t extraBytes)
{
    unsigned size_class = likely(cls) ? LOAD(cls->size_class, ACQUIRE) : 0;
    // Strings and collections often keep their contents in extra bytes.
    if (extraBytes && size_class) size_class = size_class_with_extra(cls, size_class, extraBytes);
    if (unlikely(!size_class)) return create_slowly(cls, extraBytes);
    return spare_instance_of_size(cls, size_class) ?: allocate_in_size_class(cls, size_class);
}

unsigned class_createInstances(Class cls, size_t extraBytes, id *results, unsigned count)
{
    unsigned made = 0;
    while (results && made < count && (results[made] = class_createInstance(cls, extraBytes)))
        made++;
    return made;
}

id objc_constructInstance(Class cls, void *bytes)
{
    if (!bytes || !class_ready(cls)) return nil;
    *(uintptr_t *)bytes = isa_for_new_instance(cls);
    return construct_ivars(bytes, cls, false);
}

void *objc_destructInstance(id object)
{
    if (!is_in_memory(object)) return object;
    destruct_ivars(object, class_ready(isa_class(isa_load(object))));
    if (unlikely(object_may_have_side_data(object))) side_data_clear(object);
    return object;
}

id object_dispose(id object)
{
    if (!is_in_memory(object)) return nil;
    count_t count = count_of(object);
    if (unlikely(count.word && count.value & ISA_FREED)) {
        report_freed_object(object, "deallocated twice");
        return nil;
    }
    bool is_plain = count.word && !(count.value & (ISA_SIDE_DATA | ISA_SPILLED)) &&
                    !(class_flags(isa_class(isa_load(object))) & RW_DESTRUCTS);
    if (likely(is_plain && count.value & ISA_SIZE_CLASS_MASK))
        free_counted(object, count);
    else
        deallocate(objc_destructInstance(object));
    return nil;
}

void *object_getIndexedIvars(id object)
{
    if (!is_in_memory(object)) return NULL;
    return (char *)object + class_instance_size(class_ready(class_of(object)));
}
