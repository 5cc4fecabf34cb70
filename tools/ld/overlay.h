// Runs the linker so that it reads other files in place of some of its inputs, and finds out which
// files it opened. preload.c is the half that runs inside the linker.
#pragma once

#include "tools/ld/link.h"

#include <stdio.h>

// The name by which the linker knows the object that has the class section.
#define ADDED_OBJECT_NAME "objro-classes.ld"

typedef struct {
    char *folder;
    GHashTable *substitutes; // file_t to the path of what replaces it
} overlay_t;

typedef struct {
    int status;   // as from wait()
    int out, err; // files that hold what it printed
    // It showed that the link was planned on too little, so the result counts for nothing.
    bool must_repeat;
} outcome_t;

overlay_t new_overlay(void);
// Returns the path at which the caller must write what replaces the file or member.
const char *substitute(const overlay_t *overlay, file_t *file);
// The same for an object that the link does not have yet, and gets before `next`.
const char *add_object(const overlay_t *overlay, link_t *link, GList *next);

outcome_t run_linker(link_t *link, const overlay_t *overlay);
// For `out` or `err`.
void print_held_output(int file, FILE *stream);
// Prints what the linker printed, and ends this program as the linker ended.
G_NORETURN void end_with(const outcome_t *outcome);
