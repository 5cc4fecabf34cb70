/* Variables by which a framework takes part in the runtime's work. Each starts as NULL. */
#ifndef OBJRO_GNUSTEP_HOOKS_H
#define OBJRO_GNUSTEP_HOOKS_H

#include <objc/objc-exception.h>
#include <objc/runtime.h>

/* Called for each class and each category of an image as it loads, before any +load. */
OBJC_EXPORT void (*_objc_load_callback)(Class cls, struct objc_category *category);

/* Asked by objc_getClass() for a name that no class has. */
OBJC_EXPORT Class (*_objc_lookup_class)(const char *name);

/* The handler that objc_setUncaughtExceptionHandler() sets. */
OBJC_EXPORT void (*_objc_unexpected_exception)(id exception);

/* For a message with no method: first, another object to send it to, or nil. */
OBJC_EXPORT id (*objc_proxy_lookup)(id receiver, SEL name);
/* Then, a function to call in the method's place. The third is asked only if the second is NULL. */
OBJC_EXPORT IMP (*__objc_msg_forward2)(id receiver, SEL name);
OBJC_EXPORT struct objc_slot *(*__objc_msg_forward3)(id receiver, SEL name);

/* Asked before a weak reference retains an object whose class counts for itself. It returns the
 * object, or nil if that is being freed. */
OBJC_EXPORT id (*_objc_weak_load)(id object);

/* The class that wraps another language's exceptions of this kind, or Nil. A @catch that names that
 * very class gets the result of +exceptionWithForeignException:. Throwing it sends -rethrow. */
OBJC_EXPORT Class (*_objc_class_for_boxing_foreign_exception)(int64_t kind);

#endif
