// What the scripts in tools/debug/ use. It is exported, so that they work on a stripped libobjro.
#pragma once

#include "loader/format/literal.h"
#include "runtime/class/class.h"
#include "runtime/support/registry.h"

typedef struct {
    const Class *tag_classes;
    const uintptr_t *tag_scramble;
    const registry_t *selectors; // those that no image has
} debugger_tables_t;

EXPORT extern const debugger_tables_t objro_debugger_tables;

// The types of a message, until the next call: the first letter of the result's encoding, and of
// each argument's after the selector. Null if the receiver neither has the method nor forwards it.
EXPORT const char *objro_debugger_signature(id receiver, SEL sel);

// The text of the object's -debugDescription or -description, until the next call. Null if it has
// neither.
EXPORT const char *objro_debugger_describe(id object);
