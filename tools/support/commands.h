// The commands of `objro`. Each takes its own name as argv[0] and returns the exit status.
// tools/main.c holds their table and their help, and checks standard output after each.
#pragma once

#include <glib.h>

int command_pack(int argc, char **argv);
int command_dump(int argc, char **argv);
int command_verify(int argc, char **argv);
int command_stat(int argc, char **argv);
int command_run(int argc, char **argv);
int command_layout(int argc, char **argv);
int command_demangle(int argc, char **argv);
int command_rebuild(int argc, char **argv);

// Reads the running command's options (`entries` may be null) and returns its operands, ending in
// null. Answers --help, and exits on a bad option or on too few or too many operands.
char **command_operands(int argc, char **argv, const GOptionEntry *entries, int least, int most);

// Reports a misuse of the running command, with its usage, and exits with EXIT_USAGE.
G_NORETURN void command_misused(const char *format, ...) G_GNUC_PRINTF(1, 2);
