// The types that go with a selector. Call these without runtime_lock.
#pragma once

#include <objc/objc.h>

// The selector's types, if every class and protocol that has it agrees; otherwise null.
const char *selector_only_type(SEL sel);

// Has this thread's next call of sel_getType_np give null, if it is for this selector.
void selector_hide_type_once(SEL sel);
