// GNUstep's Base, for the tests that need the real one. It is the one that the gnustep-config on
// PATH names.
#pragma once

typedef struct {
    char **compile_flags, **link_flags; // for the build folder's drivers
} foundation_t;

// Skips the test, with the reason, unless that Base was built for objro. The name of its suite must
// end in "foundation", since those are the ones that CI runs with a Base.
foundation_t need_foundation(void);
