// Flags that makefiles pass for other compilers and runtimes.
#pragma once

#include "tools/cc/request.h"

// Returns the arguments with each such flag replaced by clang's, or left out.
char **translate_arguments(char **arguments, const request_t *request);
