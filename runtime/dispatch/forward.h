// The end of a message that nothing answers.
#pragma once

#include "runtime/dispatch/cpu.h"

// Stops the program, naming the class and the selector.
__attribute__((noreturn)) void unrecognized_selector(id receiver, SEL sel);
