// Random inputs for the differential test: source files that mean the same to a linker as
// Objective-C and as C, and link lines for them.
#pragma once

#include <glib.h>

enum { UNIT_COUNT = 12 };

// The source of unit `number`. When it is loaded, it prints its number, and the number of the unit
// whose definition each of its references has reached.
char *random_unit(GRand *dice, int number);

typedef struct {
    GString *setup; // shell commands that make its archives and scripts from u0.o, u1.o and so on
    GString *arguments; // for the driver
    gboolean is_shared;
} line_t;

// `linker` is bfd, gold, lld or mold.
line_t random_line(GRand *dice, const char *linker);
