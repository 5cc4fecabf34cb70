// How the tools tell the user that something went wrong: one line, after the program's name.
#pragma once

#include <glib.h>

enum { EXIT_USAGE = 2 };

void report(const char *format, ...) G_GNUC_PRINTF(1, 2);
// Reports, and exits with EXIT_FAILURE.
G_NORETURN void fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
