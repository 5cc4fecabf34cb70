// For tests that are best told as shell commands.
#pragma once

#include "tests/support/sandbox.h"

// A sandbox with a copy of fixtures/toolchain as its current folder, the tools first in PATH, and
// an empty TMPDIR, ../tmp. Leave it with sandbox_leave.
void toolchain_enter(void);

// These run `sh -ec`, on a command made as by printf.
result_t try_shell(const char *format, ...) G_GNUC_PRINTF(1, 2);
// The command must succeed and print no warning. Returns its standard output.
char *shell(const char *format, ...) G_GNUC_PRINTF(1, 2);
// The command must fail, say `message`, and leave no file named "out".
void assert_refused(const char *command, const char *message);

int dynamic_relocations(const char *path);
// No scratch file is left, in TMPDIR or here.
void assert_no_litter(void);
