// The types that go with a selector. Call these without runtime_lock.
#pragma once

#include <objc/objc.h>
#include <stdbool.h>

// Has the selector carry these types on this thread, until another is given some. They may be null,
// and are copied. With `hides_others`, they are also the only types that the name is said to have.
void selector_carry_types(SEL sel, const char *types, bool hides_others);
