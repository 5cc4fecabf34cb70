// Other programs, and scratch folders that do not outlive this one.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Opens /dev/null for any of the three that is closed, so that no other file takes its number.
void open_standard_files(void);

// Makes a folder in `parent`, or among temporary files if that is null, and returns its path in a
// child process. The original process waits, removes the folder, and then ends as the child did.
// If it gets a signal, it ends the child first, and itself by that signal last.
char *fork_with_scratch(const char *parent);
// Ends this process in the way that a child with this wait status ended.
G_NORETURN void end_as(int status);
// Asks for SIGTERM when the parent process ends.
void end_with_parent(void);
// If a signal ends this process, the file is removed, unless nothing has touched it since the
// first call. This is for an output that another program writes in place.
void remove_if_interrupted(const char *path);
// Removes that file now, on the same condition.
void remove_unfinished_output(void);

// These take an argument vector, search PATH, and fail this program if the other cannot start.
G_NORETURN void become(char **argv);
// Ends this program too if the other fails.
void run_or_exit(char **argv);
// Returns its wait status. `out` and `err` are files for its standard output and error. With -1 for
// either, or a null environment, it gets this program's.
int run_into(char **argv, char **environment, int out, int err);

// Starts a program whose standard error goes to a new file, and does not wait for it.
void run_ahead(char **argv, const char *path);
// What it printed, once it has ended. Any process may ask.
char *read_run_ahead(const char *path);
