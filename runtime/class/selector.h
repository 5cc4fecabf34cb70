// The selectors that the runtime itself sends or looks for.
#pragma once

#include "runtime/support/compiler.h"

#include "runtime/support/registry.h"

#include <objc/runtime.h>

#define EACH_KNOWN_SELECTOR(X)                               \
    X(alloc, "alloc")                                        \
    X(allocWithZone, "allocWithZone:")                       \
    X(allocatesPlainly, "_TrivialAllocInit")                 \
    X(allowsWeakReference, "allowsWeakReference")            \
    X(autorelease, "autorelease")                            \
    X(class, "class")                                        \
    X(copyWithZone, "copyWithZone:")                         \
    X(copy, "copy")                                          \
    X(countsPlainly, "_ARCCompliantRetainRelease")           \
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
    X(methodSignature, "methodSignatureForSelector:")        \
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
HIDDEN extern struct known_selectors {
#define DECLARE_SELECTOR(field, name) SEL field;
    EACH_KNOWN_SELECTOR(DECLARE_SELECTOR)
} sels;

// The names that no image has. Only selector.c and the debugger scripts read it.
HIDDEN extern registry_t registered_selectors;

void selectors_start(void);

// A new image may bring a name that collides with one already met.
void selectors_note_image(void);
