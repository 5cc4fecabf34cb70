// What the driver has clang do beyond its usual work, in each Objective-C file.
#pragma once

#include "tools/cc/request.h"
#include "tools/support/home.h"

// `clang` is the path or the name of the clang that will run.
void add_plugin_flags(GStrvBuilder *command, const request_t *request, const home_t *home,
                      const char *clang);
bool has_plugin(const home_t *home, const char *clang);
