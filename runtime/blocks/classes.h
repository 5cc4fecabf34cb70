// Blocks' classes, which stay zero-filled until one is needed.
#pragma once

#include <objc/objc.h>

// Builds `cls` if it is one of them, and says whether it is. Call it with no lock held.
bool block_class_build(Class cls);
