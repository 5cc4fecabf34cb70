// What the driver hands to objro-ld: every link, and for GNUstep each object that it compiles.
#pragma once

#include "tools/cc/request.h"
#include "tools/support/home.h"

// Adds the flag that makes objro-ld clang's linker.
void add_linker(GStrvBuilder *command, const home_t *home);
// Tells objro-ld what clang will not, and gives both a scratch folder. Returns in a child process.
void prepare_link(const char *clang, const request_t *request);

// gnustep-make lists a framework's classes by running nm on its objects, and knows only the symbols
// of the GNU runtimes. These say whether the command makes such an object, and make it.
bool needs_class_names(const request_t *request);
G_NORETURN void compile_with_class_names(char **command, const request_t *request,
                                         const home_t *home);
