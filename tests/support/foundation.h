// GNUstep's Base, for the tests that need the real one. It is the one that the gnustep-config on
// PATH names.
#pragma once

typedef struct {
    char **compile_flags, **link_flags; // for the build folder's drivers
} foundation_t;

// Skips the test, with the reason, unless that Base was built for objro.
foundation_t need_foundation(void);
