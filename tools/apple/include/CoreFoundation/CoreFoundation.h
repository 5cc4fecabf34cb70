/* GNUstep's CoreBase, if it is installed. Otherwise plain types and the calls that hold objects. */
#if __has_include_next(<CoreFoundation/CoreFoundation.h>)
/* As on the Mac, ARC then knows from a function's name who owns its result. */
#pragma clang attribute push(__attribute__((cf_audited_transfer)), apply_to = function)
#include_next <CoreFoundation/CoreFoundation.h>
#pragma clang attribute pop

#include <objro/observer.h>
#else
#include <objro/bridging.h>
#include <objro/types.h>
#endif
