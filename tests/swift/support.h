// For the Swift suites: tables of expected values, and declarations made at random.
#pragma once

#include "tests/toolchain/support.h"

#include <json.h>

// The rows of a table in tests/swift, without its heading, each split at tabs. Ends in null.
char ***read_table(const char *name);

// Checks one type of the output of `objro layout --json`. `expected` is words such as size=8 and
// offsets=0,8, and `context` goes in the message if one is wrong.
void assert_figures(json_object *layout, const char *expected, const char *context);

// Each thing as it is written, and as objro should print it.
typedef struct {
    char *source, *printed;
} phrase_t;

typedef struct {
    phrase_t type, value; // the value is null if it cannot be constructed
} sample_t;

typedef struct {
    GRand *random;
    const char *module;
    GString *source;  // the declarations so far
    GArray *declared; // sample_t, of the structs, enums and classes in `source`
    unsigned name_count;
} maker_t;

maker_t new_maker(unsigned seed, const char *module);
// A new identifier, of words that others have too. Some are not ASCII.
char *random_name(maker_t *maker);
// A type that nests up to `depth` deep, with a value of it if `constructible`.
sample_t random_sample(maker_t *maker, int depth, bool constructible);
// Adds a struct or an enum to the source.
void declare_random_type(maker_t *maker);
