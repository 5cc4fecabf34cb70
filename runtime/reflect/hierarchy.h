// Questions about a class and its ancestors together. The class may be clean, or Nil.
#pragma once

#include <objc/runtime.h>

// Whether it is the ancestor or descends from it. Realizes nothing.
BOOL class_is_or_inherits(Class cls, Class ancestor);

// Whether it or an ancestor conforms.
BOOL class_inherits_protocol(Class cls, Protocol *protocol);
