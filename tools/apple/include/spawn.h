/* glibc's has a member called __used, which is a macro in our <sys/cdefs.h>. */
#include <features.h>

#pragma push_macro("__used")
#undef __used
#include_next <spawn.h>
#pragma pop_macro("__used")
