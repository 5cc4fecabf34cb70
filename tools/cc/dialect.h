// Whose conventions a command follows. The driver's name says, and so may its flags.
#pragma once

#include <stdbool.h>

typedef struct {
    bool is_cxx;
    bool is_gnustep;    // true with either of the next two
    bool is_gcc;        // the driver takes GCC's place
    bool is_apple;      // Apple's conventions, on GNUstep's Foundation
    const char *target; // the TRIPLET of a driver called TRIPLET-gcc, or null
} dialect_t;

dialect_t read_dialect(char **arguments);
