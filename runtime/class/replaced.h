// A framework may bring its own NSObject, NSString and so on. Such a class replaces libobjro's of
// the same name, whichever was loaded first: the name finds it, and ours is no longer listed.
#pragma once

#include "runtime/class/class.h"

// Says which image is libobjro's own. Needs runtime_lock.
void replacements_start(const header_t *own);

// Notes the classes of a new image that replace ours, and says if any does. Needs runtime_lock.
bool replacements_add_image(const header_t *header);

// The rest need no lock.

bool any_class_is_replaced(void);

// Whether the record is in libobjro's own image.
bool ro_is_libobjros(const class_ro_t *ro);

// The framework's record that replaces this class's; or else the same record.
const class_ro_t *ro_replacement(const class_ro_t *ro);

// The framework's record that replaces libobjro's class of this name, or null.
const class_ro_t *replacement_named(const char *name);

// Whether this is a class of ours that descends from the framework's NSObject, if there is one.
// Blocks and protocols do, so that they answer the framework's messages.
bool ro_joins_framework(const class_ro_t *ro);

// Whether this is a class of ours that is out of use: it is replaced, or it is the subclass of a
// replaced class and does not join the framework.
bool ro_is_retired(const class_ro_t *ro);
