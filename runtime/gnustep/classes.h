// Telling GNUstep of the classes that an image brings.
#pragma once

#include "loader/format/section.h"

// Calls _objc_load_callback, if it is set. The classes stay clean.
void gnustep_announce_image(const header_t *header);
