// The little that the driver needs to know of its command line; clang reads the rest.
#pragma once

#include "tools/cc/dialect.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    enum { LINK, COMPILE, PREPROCESS } last_step;
    bool has_objc_source, has_address_sanitizer, keeps_objc_members, wants_help;
    bool names_linker_path, is_position_dependent;
    bool needs_foundation;
    // It links something. Flags for the linker would turn any other command into a link.
    bool takes_link_flags;
    dialect_t dialect;
    bool writes_dependencies, names_dependency_file, names_dependency_target;
    const char *target; // null for the default
    const char *output; // null for the default
    GStrvBuilder *toolchain_flags;
} request_t;

// Fails the program if the target is one that objro does not support.
request_t read_request(char **arguments, dialect_t dialect);
