// Files for the loader's and the inspector's tests, built in the sandbox.
#pragma once

#include "tests/support/sandbox.h"

#include <json.h>

#define SHAPES FIXTURE("inspect/shapes.m")

// Arguments after the source go to objro-cc.
#define BUILD_LIBRARY(output, ...) \
    MUST_RUN(OBJRO_CC, "-w", "-fblocks", "-shared", "-Wl,-rpath,$ORIGIN", "-o", output, __VA_ARGS__)
#define BUILD_OBJECT(output, ...)                                                 \
    (MUST_RUN(OBJRO_CC, "-w", "-fblocks", "-c", "-o", "unpacked.o", __VA_ARGS__), \
     MUST_RUN(OBJRO, "pack", "unpacked.o", "-o", output))

// libperson.so, libstudent.so and party.so.
void build_demo_libraries(void);

// `objro dump --json`, parsed.
json_object *dump_json(const char *path);
// The item of `object[list]` with that name.
json_object *named(json_object *object, const char *list, const char *name);
const char *text_at(json_object *object, const char *key);

GByteArray *read_bytes(const char *path);
void write_bytes(const char *path, const void *bytes, size_t size);
// Where the first image starts.
size_t header_offset(const GByteArray *file);

#define assert_lacks(text, part) \
    cr_assert(!strstr(text, part), "did not expect \"%s\" in:\n%s", part, text)
#define assert_matches(text, pattern) \
    cr_assert(g_regex_match_simple(pattern, text, 0, 0), "expected /%s/ in:\n%s", pattern, text)
