// Flags that makefiles pass for other compilers and runtimes.
#pragma once

#include "tools/cc/dialect.h"

// Returns the arguments with each such flag replaced by clang's, or left out.
char **translate_arguments(char **arguments, const dialect_t *dialect);
