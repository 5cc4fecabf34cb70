// Runs a program as if objro were not between it and its caller.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t id;
    int status;      // as from waitpid
    int start_error; // the errno of a program that could not be started, or 0
} child_t;

// From here on, signals to this process wait, and child_run() passes them to the program.
void child_hold_signals(void);
// Runs a program to its end. It starts with the signal settings that this process was given.
// Signals stay held afterwards.
child_t child_run(char **argv);
// Waits for another child of this process, but kills it if it takes too long.
void child_reap(pid_t id);
// Ends this process in the way that the program ended.
_Noreturn void child_imitate(const child_t *child);
