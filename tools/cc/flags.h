// The flags that the driver adds to a compilation.
#pragma once

#include "tools/cc/request.h"
#include "tools/support/home.h"

// Between these, clang does not warn of a flag that the job has no use for.
#define QUIET_START "--start-no-unused-arguments"
#define QUIET_END "--end-no-unused-arguments"

// These go before the user's own flags, which can therefore override them.
void add_compile_flags(GStrvBuilder *command, const request_t *request, const home_t *home,
                       const char *clang);
