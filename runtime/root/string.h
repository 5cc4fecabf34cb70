// Strings made by the runtime.
#pragma once

#define OBJRO_STRING_CLASSES 1
#include <objc/NSObject.h>
#include <objc/runtime.h>

// Autoreleased.
__attribute__((format(printf, 1, 2))) NSString *string_with_format(const char *format, ...);
