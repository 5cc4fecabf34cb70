// objro-cc's part in compiling Swift: clang is given assembly in place of each source file.
#pragma once

#include "tools/cc/request.h"

// Returns the arguments with the Swift sources replaced and Swift's options taken out. The sources
// form one module. If there are any, it returns in a child process: see fork_with_scratch().
char **translate_swift_sources(char **arguments, const request_t *request);
