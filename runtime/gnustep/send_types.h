// The types that compiled code sends a selector with, as the images record them. No lock is needed.
#pragma once

#include "runtime/support/list.h"

#include <objc/objc.h>
#include <stdbool.h>

typedef struct {
    const char *types; // null if they are unknown
    bool is_sure;      // no send that has no record could be taken for this one
} sent_t;

// The types of the send that returns to `caller`.
sent_t types_sent_from(SEL sel, const void *caller);

// Adds the types of each record of the selector to the list. Null stands for unknown types.
void list_types_sent(SEL sel, list_t *types);
