// The packer: clang's objects in, one object with a class section out.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name; // for messages
    void *bytes;      // untrusted; the packer changes them
    size_t size;
} pack_input_t;

typedef struct {
    const pack_input_t *inputs;
    size_t input_count;
    char **wrapped; // symbols of the link's --wrap options, ending in null; may be null
    int output;     // an empty file
} pack_request_t;

// Returns null, or a message for the caller to free.
char *pack(const pack_request_t *request);

bool is_bitcode(const void *bytes, size_t size);
// Whether a section of this name shows that its object has yet to be packed.
bool pack_is_needed_for(const char *section_name);
