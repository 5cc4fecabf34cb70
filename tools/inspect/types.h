// Turns type encodings back into C. Any text is safe to pass; what means nothing becomes
// `unknown_t`.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MOST_TYPE_DEPTH = 64 };

// Keeps track of the structs and forward declarations that must be printed before their first use.
typedef struct {
    GString *preamble; // @class and @protocol lines and structs; the caller writes and empties it
    GHashTable *declared;  // of "@class A", "struct B" and the like
    GHashTable *anonymous; // the encoding of each struct without a tag, to its number
} scope_t;

scope_t scope_new(void);
void scope_free(scope_t *scope);

// Notes that `keyword name` is declared. Returns false if it already was.
bool scope_claim(scope_t *scope, const char *keyword, const char *name, gssize length);
// Appends a class's or protocol's name, after a forward declaration if it needs one.
void append_reference(scope_t *scope, GString *out, const char *keyword, const char *name,
                      gssize length);

// `int (*name)[4]`, from the first type in `type`. With a null name, just the type.
void append_variable(scope_t *scope, GString *out, const char *type, const char *name);
// `(void)setAge:(int)arg1`
void append_method(scope_t *scope, GString *out, const char *selector, const char *types);
// `(nonatomic, copy) id name;` and, in a comment, its ivar or @dynamic.
void append_property(scope_t *scope, GString *out, const char *name, const char *attributes,
                     bool is_class);
