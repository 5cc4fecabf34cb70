// The packer: it replaces the metadata in clang's objects with one class section.
//
// Each call returns null, or a message for the caller to free. None changes its inputs' bytes.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;  // for messages
    const void *bytes; // untrusted
    size_t size;

    // The rest is for pack_apart().
    const char *output; // the path of its rewritten form
    bool is_repeated;   // the link takes it more than once
    GHashTable *public; // if not null, classes and ivars whose symbols are not in it become hidden
} pack_input_t;

typedef struct {
    const pack_input_t *inputs; // in link order; at least one
    size_t input_count;
    bool allows_absent_classes; // a class that only categories name may be missing at load
    bool spreads_sends;         // for pack_apart(), if the link has libobjro-send.a
} pack_request_t;

// Merges the inputs and their class section into one object. `output` is an empty file.
char *pack_together(const pack_request_t *request, int output);

// Rewrites each input by itself, and writes the class section to one more object, `added`, which
// the link must have after them.
char *pack_apart(const pack_request_t *request, const char *added);

// Writes a small object that defines and needs the same symbols as the input will once it is
// rewritten. It has no code, and a link that takes it has the text `tag` in its output.
char *write_placeholder(const pack_input_t *input, const char *tag, const char *path);

// Copies an object, unpacked, and defines the hidden symbol `label` in the copy.
char *write_labelled(const pack_input_t *input, const char *label, const char *path);
// The same, with a symbol for each class as GCC names it. Packing removes those.
char *write_with_class_names(const pack_input_t *input, const char *path);

bool is_bitcode(const void *bytes, size_t size);
// Whether a section of this name shows that its object has yet to be packed.
bool pack_is_needed_for(const char *section_name);
