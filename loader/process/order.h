// Puts loaded files in dependency order, which is the order that their constructors run in.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Gives each address the place of its file in that order: a file comes after all that it needs,
// and otherwise after those loaded later. Takes the dynamic linker's lock. Returns false if memory
// ran out.
bool files_order(const void *const *addresses, uint32_t *places, size_t count);
