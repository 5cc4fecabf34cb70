// The types that compiled code sends a selector with, as the images record them. No lock is needed.
#pragma once

#include "runtime/support/list.h"

#include <objc/objc.h>
#include <stdbool.h>

// The types of the send that returns to `caller`; null if that is unknown.
const char *types_sent_from(SEL sel, const void *caller);

// Whether code that has no records may send the selector. Its send may be a tail call, and then
// seems to come from the code that called it.
bool may_be_sent_unrecorded(SEL sel);

// Adds the types of each record of the selector to the list. Null stands for unknown types.
void list_types_sent(SEL sel, list_t *types);
