// Messages on standard error.
#pragma once

#include "runtime/support/compiler.h"

// Prints "objro: " and the message; fatal() then aborts. Both work under any lock.
__attribute__((format(printf, 1, 2))) void inform(const char *format, ...);
__attribute__((format(printf, 1, 2), noreturn, cold)) void fatal(const char *format, ...);
