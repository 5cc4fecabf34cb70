// Runs a program as if objro were not between it and its caller.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t id;
    int status;      // as from waitpid
    int start_error; // the errno of a program that could not be started, or 0
} child_t;

// Waits for the program to end, passing signals on to it. They stay blocked afterwards.
child_t child_run(char **argv);
// Waits for another child of this process, but kills it if it takes too long.
void child_reap(pid_t id);
// Ends this process in the way that the program ended.
_Noreturn void child_imitate(const child_t *child);
