// +initialize. Call these without runtime_lock.
#pragma once

#include "runtime/class/class.h"

// Returns once this thread may message the realized class, or metaclass: +initialize is over, or
// is waiting for this very thread.
void class_initialize(Class cls);

// Ends any +initialize that this thread left by longjmp, so that others stop waiting for it.
void initialize_end_thread(void);

// In the child of a fork, while it has one thread.
void initialize_after_fork(void);
