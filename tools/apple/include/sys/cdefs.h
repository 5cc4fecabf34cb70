/* Every header of the C library includes this one, so these macros are at hand as on the Mac. */
#include_next <sys/cdefs.h>

#ifndef __unused
#define __unused __attribute__((__unused__))
#endif
#ifndef __used
#define __used __attribute__((__used__))
#endif
#ifndef __deprecated
#define __deprecated __attribute__((__deprecated__))
#endif
#ifndef __deprecated_msg
#define __deprecated_msg(message) __attribute__((__deprecated__(message)))
#endif
#ifndef __dead2
#define __dead2 __attribute__((__noreturn__))
#endif
#ifndef __printflike
#define __printflike(format, first) __attribute__((__format__(__printf__, format, first)))
#endif

/* The older spellings of the nullability qualifiers. */
#ifndef __nullable
#define __nullable _Nullable
#define __null_unspecified _Null_unspecified

/* glibc has a use of its own for the third: `__nonnull ((1, 2))`. Both uses become _Nonnull. That
   is a macro only where a parenthesis follows, and it changes only the form that has two. */
#undef __nonnull
#define __nonnull _Nonnull
#define _Nonnull(...) OBJRO_SECOND(OBJRO_IF_LIST __VA_ARGS__, OBJRO_QUALIFIER, )(__VA_ARGS__)
#define OBJRO_IF_LIST(...) , OBJRO_ATTRIBUTE,
#define OBJRO_SECOND(...) OBJRO_SECOND_OF(__VA_ARGS__)
#define OBJRO_SECOND_OF(first, second, ...) second
#define OBJRO_ATTRIBUTE(list) __attribute__((__nonnull__ list))
#define OBJRO_QUALIFIER(...) _Nonnull(__VA_ARGS__)
#endif
