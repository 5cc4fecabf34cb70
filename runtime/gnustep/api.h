// libobjc2's extra calls, as this folder defines them. libobjro is built with Apple's types, in
// which BOOL is signed and IMP is not variadic. The calling convention is the same.
#pragma once

#include "runtime/class/class.h"

#include <objc/capabilities.h>
#include <objc/developer.h>
#include <objc/encoding.h>
#include <objc/hooks.h>
#include <objc/objc-arc.h>
#include <objro/gnustep.h>
#include <objro/spi.h>
