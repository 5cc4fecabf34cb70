// Swift sources on a command line: clang is given assembly in place of each source file.
#pragma once

#include <stdbool.h>

// Returns the arguments with the Swift sources replaced and Swift's options taken out. The sources
// form one module. `target` is clang's, or null for this machine.
// If there are any, it returns in a child process: see fork_with_scratch().
char **translate_swift_sources(char **arguments, const char *target, bool preprocess_only);

// The same for `objro pack`: has objro-cc compile the sources among the paths into one object,
// which takes their place.
void compile_swift_inputs(char **paths, const char *output);
