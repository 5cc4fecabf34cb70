// Input files, mapped until the program ends. Changes to the bytes do not reach the file.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// These fail the program, naming the file. An empty file gives null.
void *map_input(const char *path, size_t *size);
void *map_descriptor(int file, const char *name, size_t *size);

bool is_same_file(const char *a, const char *b);
