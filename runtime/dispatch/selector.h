// The selectors that the runtime itself sends or looks for.
#pragma once

#include <objc/message.h>
#include <objc/runtime.h>

#define EACH_KNOWN_SELECTOR(X)                               \
    X(alloc, "alloc")                                        \
    X(allocWithZone, "allocWithZone:")                       \
    X(allowsWeakReference, "allowsWeakReference")            \
    X(autorelease, "autorelease")                            \
    X(class, "class")                                        \
    X(copyWithZone, "copyWithZone:")                         \
    X(copy, "copy")                                          \
    X(cxx_construct, ".cxx_construct")                       \
    X(cxx_destruct, ".cxx_destruct")                         \
    X(dealloc, "dealloc")                                    \
    X(doesNotRecognizeSelector, "doesNotRecognizeSelector:") \
    X(forwardingTarget, "forwardingTargetForSelector:")      \
    X(init, "init")                                          \
    X(initialize, "initialize")                              \
    X(isDeallocating, "_isDeallocating")                     \
    X(isKindOfClass, "isKindOfClass:")                       \
    X(load, "load")                                          \
    X(mutableCopyWithZone, "mutableCopyWithZone:")           \
    X(new, "new")                                            \
    X(noteSideData, "_noteSideData")                         \
    X(release, "release")                                    \
    X(resolveClassMethod, "resolveClassMethod:")             \
    X(resolveInstanceMethod, "resolveInstanceMethod:")       \
    X(respondsToSelector, "respondsToSelector:")             \
    X(retain, "retain")                                      \
    X(retainCount, "retainCount")                            \
    X(retainWeakReference, "retainWeakReference")            \
    X(self, "self")                                          \
    X(tryRetain, "_tryRetain")

// Filled in when the runtime starts.
extern struct known_selectors {
#define DECLARE_SELECTOR(field, name) SEL field;
    EACH_KNOWN_SELECTOR(DECLARE_SELECTOR)
} sels;

void selectors_start(void);

// A new image may bring a name that collides with one already met.
void selectors_note_image(void);

// Sends a known selector with no argument; with one that is a pointer. gcc warns of a call
// through a cast of a function's name.
#define SEND(result, object, field) \
    ((result(*)(id, SEL))(IMP){objc_msgSend})((id)(object), sels.field)
#define SEND_WITH(result, object, field, argument) \
    ((result(*)(id, SEL, const void *))(IMP){objc_msgSend})((id)(object), sels.field, argument)
