// Short names for compiler attributes and hints.
#pragma once

// Everything is hidden by default. This exports a symbol that no public header declares.
#define EXPORT __attribute__((visibility("default")))
#define HIDDEN __attribute__((visibility("hidden")))

// Keeps a function out of its caller, so that the caller's usual case needs no stack frame.
#define NOINLINE __attribute__((noinline))
// The same for a function that is seldom called. It is also moved away from busy code.
#define SLOW_PATH __attribute__((noinline, cold))

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
