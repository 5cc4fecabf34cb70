// Binds some of a loaded file's symbols again, where the dynamic linker chose the wrong library.
#pragma once

#include <stdbool.h>

// The address that a symbol should have, or null to leave it as it is.
typedef const void *rebinder_t(const char *symbol);

// Rewrites the relocations of the file that holds the address. No other thread may be using the
// file yet. Takes the dynamic linker's lock. Returns false, with errno set, if it could not write.
bool file_rebind(const void *address, rebinder_t *rebinder);
