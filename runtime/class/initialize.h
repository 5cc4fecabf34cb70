// +initialize.
#pragma once

#include "runtime/class/class.h"

// Returns once this thread may message the realized class, or metaclass: +initialize is over, or
// is waiting for this very thread. Call it without runtime_lock.
void class_initialize(Class cls);

void initialize_after_fork(void);
