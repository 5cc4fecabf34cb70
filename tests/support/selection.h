// Reads OBJRO_TEST_ONLY, which picks among the programs in fixtures/behaviour and
// fixtures/foundation. Its value is PROGRAM, PROGRAM:CASE or PROGRAM:--list.
#pragma once

#include "tests/support/sandbox.h"

#define BEHAVIOUR_FOLDER FIXTURE("behaviour")
#define FOUNDATION_FOLDER FIXTURE("foundation")

// Null if every program is to run.
static inline const char *selected_program(void)
{
    const char *only = g_getenv("OBJRO_TEST_ONLY");
    return only ? g_strndup(only, strcspn(only, ":")) : NULL;
}

// Null if every case is to run.
static inline const char *selected_case(void)
{
    const char *colon = strchr(g_getenv("OBJRO_TEST_ONLY") ?: "", ':');
    return colon ? colon + 1 : NULL;
}

static inline bool lists_cases(void)
{
    return g_strcmp0(selected_case(), "--list") == 0;
}
