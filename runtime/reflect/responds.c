// class_respondsToSelector. It is apart because it is defined with another type than it is
// declared with: it fills the whole result register, since frameworks' assembly tests all of it.
#define class_respondsToSelector declared_responds_to_selector
#include "runtime/dispatch/miss.h"
#undef class_respondsToSelector

static NOINLINE uintptr_t responds_slowly(Class cls, SEL sel)
{
    const method_t *method = method_resolve(cls, sel);
    return method && current_imp(method);
}

EXPORT __attribute__((aligned(64))) uintptr_t class_respondsToSelector(Class cls, SEL sel)
{
    if (unlikely(!cls || !sel)) return NO;
    const method_t *method = cache_get(cls, sel);
    if (unlikely(!method)) return responds_slowly(cls, sel);
    if (likely(method->imp)) return YES;
    return LOAD(method_as_live(method)->imp, RELAXED) != NULL;
}
