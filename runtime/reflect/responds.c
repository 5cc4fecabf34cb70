// class_respondsToSelector. It is apart because it is defined with another type than it is
// declared with: it fills the whole result register, since frameworks' assembly tests all of it.
#define class_respondsToSelector declared_responds_to_selector
#include "runtime/dispatch/miss.h"
#undef class_respondsToSelector

static NOINLINE uintptr_t responds_in_general(Class cls, SEL sel)
{
    const method_t *method = cls && sel ? method_look_up(cls, sel) : NULL;
    return method && current_imp(method);
}

// The usual answer is a packed method at the first probe.
EXPORT __attribute__((aligned(64))) uintptr_t class_respondsToSelector(Class cls, SEL sel)
{
    if (unlikely(!cls)) return NO;
    bucket_t bucket = cache_bucket_at(cls, (uintptr_t)sel);
    if (likely(bucket && !bucket_has_mark(bucket, MARK_STAND_IN | MARK_FOR_TSAN) &&
               method_in(bucket)->sel == (uint64_t)sel))
        return YES;
    return responds_in_general(cls, sel);
}
