// class_respondsToSelector. It is apart because it is defined with another type than it is
// declared with: it fills the whole result register, since frameworks' assembly tests all of it.
#define class_respondsToSelector declared_responds_to_selector
#include "runtime/dispatch/miss.h"
#undef class_respondsToSelector

static NOINLINE uintptr_t responds_in_general(Class cls, SEL sel)
{
    return sel && imp_look_up(cls, sel);
}

// The usual answer is a packed method in the cache.
EXPORT __attribute__((aligned(64))) uintptr_t class_respondsToSelector(Class cls, SEL sel)
{
    if (unlikely(!cls)) return NO;
    return likely(cache_peek(cls, sel)) ? YES : responds_in_general(cls, sel);
}
