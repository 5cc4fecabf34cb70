// Reads the table that clang writes for each function with handlers or clean-ups.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <unwind.h>

typedef struct {
    enum { LANDING_NONE, LANDING_CLEANUP, LANDING_HANDLER, LANDING_FORBIDDEN } kind;
    uintptr_t address;
    intptr_t selector; // tells the code there which handler to run
} landing_t;

// Whether a handler of this type takes the exception. The type is null for a catch-all.
typedef bool lsda_test_t(const void *type, struct _Unwind_Exception *exception);

// Where the frame wants to land. With no test, handlers are passed over.
landing_t lsda_find(struct _Unwind_Context *frame, lsda_test_t *test,
                    struct _Unwind_Exception *exception);
