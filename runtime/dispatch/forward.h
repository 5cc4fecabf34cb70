// The end of a message that nothing answers.
#pragma once

#include <objc/objc.h>

__attribute__((noreturn)) void unrecognized_selector(id receiver, SEL sel);
