// Storing in a weak variable, by the rules that the caller needs.
#pragma once

#include <objc/objc.h>

typedef enum {
    WEAK_STRICT = 0,  // a dying object stops the program
    WEAK_OR_NIL = 1,  // it is stored as nil
    WEAK_MOVABLE = 2, // the variable may be moved or copied as plain memory
    // The rules of GNUstep's code, and of its objects whoever stores them.
    WEAK_AS_GNUSTEP = WEAK_OR_NIL | WEAK_MOVABLE,
} weak_rules_t;

// These return what was stored. The first takes fresh memory, and the second a weak variable.
id weak_init(id *variable, id object, weak_rules_t rules);
id weak_store(id *variable, id object, weak_rules_t rules);
