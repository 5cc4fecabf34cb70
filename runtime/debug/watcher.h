// A second process that shares this one's memory, and so can read it after any kind of death.
// It is a child of `objro run`, not ours: the program has no handler, child or descriptor more.
#pragma once

#include <sys/types.h>

// The watcher sleeps until `parent` sends it REPORT_SIGNAL, calls `finish`, and ends. Returns its
// id, or 0 if there can be none, as when `parent` is not this process's parent.
pid_t watcher_start(pid_t parent, void (*finish)(void));
