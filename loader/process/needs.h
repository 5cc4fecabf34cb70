// Asks which of the loaded files was linked to a library.
#pragma once

// The path of the first file that needs a library whose name starts with the prefix; or null.
// Unless `address` is null, only the file that holds it is asked. Takes the dynamic linker's lock.
const char *file_that_needs(const char *prefix, const void *address);
