// Reaching other libraries of the process, which libobjro is not linked to. These take the dynamic
// linker's lock, so call them with none of ours held.
#pragma once

// A symbol of the library that is loaded from this path, or of one that it needs; or null.
void *library_symbol(const char *path, const char *name);

// The same, for the library that holds the address.
void *library_symbol_near(const void *address, const char *name);

// Keeps the library loaded, whatever dlclose is asked.
void library_pin(const char *path);
