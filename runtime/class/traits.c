// From a class's methods to its traits, and from its traits to what the runtime may skip.
#include "runtime/class/traits.h"

#include "runtime/class/hooks.h"
#include "runtime/class/replaced.h"
#include "runtime/class/selector.h"
#include "runtime/class/tree.h"

// With these two methods, a class written for GNUstep says that the runtime may skip its own
// counting methods; or its own +alloc and -init. They are not traits, and are never stored.
enum { COUNTS_PLAINLY = 1 << 28, ALLOCATES_PLAINLY = 1 << 29 };

#define FIELD(name) offsetof(struct known_selectors, name)
static const struct {
    uint32_t field, flags;
} groups[] = {
    {FIELD(retain), RW_CUSTOM_RETAIN_RELEASE | RW_CUSTOM_WEAK},
    {FIELD(release), RW_CUSTOM_RETAIN_RELEASE | RW_CUSTOM_WEAK},
    {FIELD(autorelease), RW_CUSTOM_RETAIN_RELEASE | RW_CUSTOM_WEAK},
    {FIELD(retainCount), RW_CUSTOM_WEAK},
    {FIELD(tryRetain), RW_CUSTOM_WEAK},
    {FIELD(isDeallocating), RW_CUSTOM_WEAK},
    {FIELD(allowsWeakReference), RW_CUSTOM_WEAK},
    {FIELD(retainWeakReference), RW_CUSTOM_WEAK},
    {FIELD(alloc), RW_CUSTOM_ALLOC},
    {FIELD(allocWithZone), RW_CUSTOM_ALLOC},
    {FIELD(init), RW_CUSTOM_INIT},
    {FIELD(dealloc), RW_CUSTOM_DEALLOC},
    {FIELD(new), RW_CUSTOM_CORE},
    {FIELD(self), RW_CUSTOM_CORE},
    {FIELD(class), RW_CUSTOM_CORE},
    {FIELD(isKindOfClass), RW_CUSTOM_CORE},
    {FIELD(respondsToSelector), RW_CUSTOM_CORE},
    {FIELD(initialize), RW_CUSTOM_INITIALIZE},
    {FIELD(cxx_construct), RW_CONSTRUCTS | RW_OWN_CONSTRUCTOR},
    {FIELD(cxx_destruct), RW_DESTRUCTS | RW_OWN_DESTRUCTOR},
    {FIELD(noteSideData), RW_NOTES_SIDE_DATA},
    {FIELD(countsPlainly), COUNTS_PLAINLY},
    {FIELD(allocatesPlainly), ALLOCATES_PLAINLY},
};
enum { GROUP_COUNT = sizeof groups / sizeof *groups };

// Every method of a class is looked up as the class is realized, so this is a hash table. An entry
// is an index into `groups` plus 1, or 0.
static uint8_t table[256];

static SEL selector_of_group(size_t index)
{
    return *(const SEL *)((const char *)&sels + groups[index].field);
}

void traits_start(void)
{
    for (size_t i = 0; i < GROUP_COUNT; i++) {
        uint8_t slot = (uintptr_t)selector_of_group(i);
        while (table[slot])
            slot++;
        table[slot] = i + 1;
    }
}

static inline uint32_t flags_of_selector(SEL sel)
{
    for (uint8_t slot = (uintptr_t)sel; unlikely(table[slot]); slot++)
        if (selector_of_group(table[slot] - 1) == sel) return groups[table[slot] - 1].flags;
    return 0;
}

uint32_t traits_of_selector(SEL sel)
{
    return flags_of_selector(sel) & ~(COUNTS_PLAINLY | ALLOCATES_PLAINLY);
}

uint32_t traits_of_new_class(const class_ro_t *ro, Class superclass)
{
    const class_pair_t *pair = ro_pair(ro);
    if (ro_object(&pair->cls) == &NSObject_class) return 0; // its methods are the ones skipped
    uint32_t own = superclass ? 0 : RW_CUSTOM_ALL;
    const method_t *methods = span_items(&ro->methods);
    for (uint32_t i = 0; i < ro->methods.count; i++)
        own |= flags_of_selector((SEL)methods[i].sel);

    if (!superclass && (own & COUNTS_PLAINLY || ro->flags & RO_FOR_GNUSTEP)) own |= RW_GNUSTEP;
    if (own & COUNTS_PLAINLY) own &= ~(RW_CUSTOM_RETAIN_RELEASE | RW_CUSTOM_WEAK);
    if (own & ALLOCATES_PLAINLY) own &= ~RW_CUSTOM_ALLOC;
    own &= ~(COUNTS_PLAINLY | ALLOCATES_PLAINLY);

    if (ro->swift) own |= RW_SWIFT;
    if (ro_is_libobjros(ro)) own |= RW_NEVER_PREFIXED;
    uint32_t inherited = superclass ? class_flags(superclass) : 0;
    return own | (inherited & (RW_TRAITS | RW_SWIFT | RW_NEVER_PREFIXED));
}

static uint8_t fast_flags(uint32_t flags)
{
    uint8_t fast = flags_give_prefix(flags) || flags & RW_GIVEN_PREFIXED ? FAST_COUNT_IN_PREFIX : 0;
    // Under TSan, counts go the long way round, which tells it what they order.
    if (under_tsan() || flags & RW_UNREGISTERED) return fast;
    if (!(flags & RW_CUSTOM_RETAIN_RELEASE))
        fast |= FAST_RETAIN_RELEASE | (flags & RW_CUSTOM_WEAK ? 0 : FAST_WEAK);
    // The rest stand for a message, which would have run +initialize first.
    if (!(flags & RW_INITIALIZED)) return fast;
    if (flags & RW_CUSTOM_RETAIN_RELEASE) fast |= FAST_KNOWN_TO_OVERRIDE;
    if ((flags & (RW_META | RW_CUSTOM_ALLOC)) == RW_META) fast |= FAST_ALLOC;
    if (!(flags & RW_CUSTOM_INIT)) fast |= FAST_INIT;
    if (!(flags & (RW_CUSTOM_DEALLOC | RW_DESTRUCTS)) && !heap_keeps_zombies) fast |= FAST_DEALLOC;
    if (!(flags & RW_CUSTOM_CORE)) fast |= FAST_CORE;
    return fast;
}

void traits_refresh(Class cls)
{
    assert_locked(runtime_lock);
    Class meta = class_own_meta(cls);
    STORE(cls->fast, fast_flags(class_flags(cls)), RELEASE);
    bool is_plain =
        (class_flags(cls) & (RW_INITIALIZED | RW_UNREGISTERED | RW_CONSTRUCTS)) == RW_INITIALIZED;
    STORE(cls->size_class, is_plain ? instance_size_class(cls, class_instance_size(cls)) : 0,
          RELEASE);
    STORE(meta->fast, fast_flags(class_flags(meta)), RELEASE);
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
