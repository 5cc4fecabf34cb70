// Switches that a user sets in the environment.
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// Set to anything but "" or "0". A set-uid program ignores them all.
static inline bool is_switched_on(const char *variable)
{
    const char *value = secure_getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}
