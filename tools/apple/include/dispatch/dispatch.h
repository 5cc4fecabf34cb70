/* libdispatch, if it is installed. Otherwise its one call that nearly every library makes. */
#if __has_include_next(<dispatch/dispatch.h>)
/* It must not take this system for a Mac. */
#include <TargetConditionals.h>
#pragma push_macro("TARGET_OS_MAC")
#undef TARGET_OS_MAC
#define TARGET_OS_MAC 0
#include_next <dispatch/dispatch.h>
#pragma pop_macro("TARGET_OS_MAC")
#else
#include <objro/once.h>
#endif
