// OBJRO_TRACE: a line on standard error for each class that is realized or extended.
#pragma once

#include "loader/format/section.h"

void trace_start(void);

// `reason` may be null.
void trace_class(const char *event, const class_ro_t *ro, const char *reason);
