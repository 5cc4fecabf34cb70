#include "runtime/class/traits.h"

#include "runtime/class/tree.h"
#include "runtime/dispatch/selector.h"
#include "runtime/object/heap.h"

// Every method of a class is looked up here as it is realized. The multiplier gives each known
// selector a slot of its own, so that a look-up has no branch to mispredict.
static uint64_t multiplier;
static struct trait {
    SEL sel;
    uint32_t flags;
} table[64];

static size_t slot_of(SEL sel)
{
    return (uintptr_t)sel * multiplier >> 58;
}

static bool has_clash(const struct trait *traits, size_t count)
{
    uint64_t taken = 0, clashes = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t slot = (uint64_t)1 << slot_of(traits[i].sel);
        clashes |= taken & slot;
        taken |= slot;
    }
    return clashes;
}

static void fill_table(void)
{
    const struct trait traits[] = {
        {sels.retain, RW_CUSTOM_RETAIN_RELEASE | RW_CUSTOM_WEAK},
        {sels.release, RW_CUSTOM_RETAIN_RELEASE | RW_CUSTOM_WEAK},
        {sels.autorelease, RW_CUSTOM_RETAIN_RELEASE | RW_CUSTOM_WEAK},
        {sels.retainCount, RW_CUSTOM_WEAK},
        {sels.tryRetain, RW_CUSTOM_WEAK},
        {sels.isDeallocating, RW_CUSTOM_WEAK},
        {sels.allowsWeakReference, RW_CUSTOM_WEAK},
        {sels.retainWeakReference, RW_CUSTOM_WEAK},
        {sels.alloc, RW_CUSTOM_ALLOC},
        {sels.allocWithZone, RW_CUSTOM_ALLOC},
        {sels.init, RW_CUSTOM_INIT},
        {sels.dealloc, RW_CUSTOM_DEALLOC},
        {sels.new, RW_CUSTOM_CORE},
        {sels.self, RW_CUSTOM_CORE},
        {sels.class, RW_CUSTOM_CORE},
        {sels.isKindOfClass, RW_CUSTOM_CORE},
        {sels.respondsToSelector, RW_CUSTOM_CORE},
        {sels.initialize, RW_CUSTOM_INITIALIZE},
        {sels.cxx_construct, RW_CONSTRUCTS | RW_OWN_CONSTRUCTOR},
        {sels.cxx_destruct, RW_DESTRUCTS | RW_OWN_DESTRUCTOR},
        {sels.noteSideData, RW_NOTES_SIDE_DATA},
    };
    size_t count = sizeof traits / sizeof *traits;
    while (has_clash(traits, count))
        multiplier++;
    for (size_t i = 0; i < count; i++)
        table[slot_of(traits[i].sel)] = traits[i];
}

uint32_t traits_of_selector(SEL sel)
{
    if (unlikely(!multiplier)) fill_table();
    const struct trait *entry = &table[slot_of(sel)];
    return entry->sel == sel ? entry->flags : 0;
}

uint32_t traits_of_methods(const span_t *methods)
{
    const method_t *items = span_items(methods);
    uint32_t flags = 0;
    for (uint32_t i = 0; i < methods->count; i++)
        flags |= traits_of_selector((SEL)items[i].sel);
    return flags;
}

static uint8_t fast_flags(uint32_t flags)
{
    uint8_t fast = 0;
    // Under TSan, counts go the long way round, which tells it what they order.
    if (!(flags & (RW_CUSTOM_RETAIN_RELEASE | RW_UNREGISTERED)) && !under_tsan())
        fast |= FAST_RETAIN_RELEASE | (flags & RW_CUSTOM_WEAK ? 0 : FAST_WEAK);
    if (!(flags & RW_INITIALIZED) || under_tsan()) return fast;
    if (flags & RW_CUSTOM_RETAIN_RELEASE) fast |= FAST_SEND_RETAIN_RELEASE;
    if (!(flags & RW_CUSTOM_INIT)) fast |= FAST_INIT;
    if (!(flags & (RW_CUSTOM_DEALLOC | RW_DESTRUCTS))) fast |= FAST_DEALLOC;
    if (!(flags & RW_CUSTOM_CORE)) fast |= FAST_CORE;
    return fast;
}

void traits_refresh(Class cls)
{
    assert_locked(runtime_lock);
    uint32_t flags = class_flags(cls), meta_flags = class_flags(cls->isa);
    uint8_t size_class = 0, fast = fast_flags(flags);
    if (!(flags & (RW_UNREGISTERED | RW_SWIFT)))
        size_class = heap_size_class(class_instance_size(cls), class_alignment(cls));
    if (size_class && (flags & (RW_INITIALIZED | RW_CONSTRUCTS)) == RW_INITIALIZED)
        fast |= FAST_CREATE | (meta_flags & RW_CUSTOM_ALLOC ? 0 : FAST_ALLOC);
    STORE(cls->size_class, size_class, RELAXED);
    STORE(cls->fast, fast, RELEASE);
    STORE(cls->isa->fast, fast_flags(meta_flags), RELEASE);
}

void traits_add(Class top, uint32_t flags)
{
    assert_locked(runtime_lock);
    for (Class cls = top; cls; flags &= RW_TRAITS) {
        bool had = (class_flags(cls) & flags) == flags; // and then so have its descendants
        if (!had) {
            class_set_flags(cls, flags);
            traits_refresh(class_nonmeta(cls));
        }
        cls = tree_next(cls, top, had);
    }
}
