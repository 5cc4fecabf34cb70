/* The calls behind @throw and @catch, and hooks into them. */
#ifndef OBJRO_EXCEPTION_H
#define OBJRO_EXCEPTION_H

#include <objc/objc.h>

/* Throws an object, which is retained until the exception is done with. */
OBJC_EXPORT OBJC_NORETURN void objc_exception_throw(id exception);
/* Throws again the exception of the innermost running handler. */
OBJC_EXPORT OBJC_NORETURN void objc_exception_rethrow(void);
/* Enters a handler, given the unwinder's record, and returns the thrown object. */
OBJC_EXPORT id objc_begin_catch(void *record);
/* Leaves the innermost handler. */
OBJC_EXPORT void objc_end_catch(void);
/* Stops the program. A running handler's exception is treated as uncaught. */
OBJC_EXPORT OBJC_NORETURN void objc_terminate(void);

/* Sees each object before it is thrown, and returns the one to throw. */
typedef id (*objc_exception_preprocessor)(id exception);
/* Decides whether `@catch (Class *)` takes the exception. By default, subclasses match. */
typedef int (*objc_exception_matcher)(Class catchType, id exception);
/* Runs when nothing catches an exception. If it returns, the program prints it and aborts. */
typedef void (*objc_uncaught_exception_handler)(id exception);

/* Each returns the function that it replaces, which is never NULL. NULL restores the default. */
OBJC_EXPORT objc_exception_preprocessor
objc_setExceptionPreprocessor(objc_exception_preprocessor function);
OBJC_EXPORT objc_exception_matcher objc_setExceptionMatcher(objc_exception_matcher function);
OBJC_EXPORT objc_uncaught_exception_handler
objc_setUncaughtExceptionHandler(objc_uncaught_exception_handler function);

#endif
