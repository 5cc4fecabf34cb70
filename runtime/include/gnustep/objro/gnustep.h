/* What GNUstep's own runtime, libobjc2, declares beyond Apple's API. With `objro-cc -fgnustep`,
 * each of the basic headers includes all of the others, and then this. */
#ifndef OBJRO_GNUSTEP_H
#define OBJRO_GNUSTEP_H

#include <limits.h>
#include <objc/message.h>
#include <objc/objc-sync.h>
#include <objc/slot.h>
#include <sys/types.h>

/* Has Base observe an object through a subclass. objro cannot add a method to one object. */
#define NSKVO_FORCE_PORTABLE 1

#define OBJC_NONPORTABLE
#define OBJC_PUBLIC OBJC_VISIBLE
#define OBJC_GNUSTEP_RUNTIME_UNSUPPORTED(what)
#define __GNUSTEP_MSGSEND__

/* The function to call for a message. For a missing method, one that forwards it. */
OBJC_EXPORT IMP objc_msg_lookup(id receiver, SEL name);
OBJC_EXPORT IMP objc_msg_lookup_super(struct objc_super *target, SEL name);
/* objc_msg_lookup(), as a function or in a slot. Neither changes the receiver. */
OBJC_EXPORT IMP objc_msg_lookup2(OBJRO_UNRETAINED id *receiver, SEL name);
OBJC_EXPORT struct objc_slot *objc_msg_lookup_sender(OBJRO_UNRETAINED id *receiver, SEL name,
                                                     id sender);
/* Runs +initialize for the object's class, or for the object if it is a class. */
OBJC_EXPORT void objc_send_initialize(id object);

/* A selector is only a name in objro. Its types are those of the message of that name that this
 * thread last forwarded or registered; otherwise those of the compiled sends of that name. A
 * method's types never count. */

/* The selector for the name. The types are remembered. */
OBJC_EXPORT SEL sel_registerTypedName_np(const char *name, const char *types);
/* The selector's types; NULL if there are none, or if they disagree. */
OBJC_EXPORT const char *sel_getType_np(SEL sel);
/* Stores up to `capacity` of the different types that the name has, and returns how many it has. */
OBJC_EXPORT unsigned sel_copyTypes_np(const char *name, const char **types, unsigned capacity);
/* The same, but it stores the name's one selector for each. */
OBJC_EXPORT unsigned sel_copyTypedSelectors_np(const char *name, SEL *selectors, unsigned capacity);
/* The method's name, which then has the method's types on this thread. */
OBJC_EXPORT SEL method_getTypedSelector_np(Method method);
/* The block's type encoding, or NULL. */
OBJC_EXPORT const char *block_getType_np(const void *block);
/* The encoding of the method that imp_implementationWithBlock() makes of it, for the caller to
 * free. NULL unless the block's first argument is an object. */
OBJC_EXPORT char *block_copyIMPTypeEncoding_np(id block);
/* A protocol method's encoding, with class names and block signatures. */
OBJC_EXPORT const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL name, BOOL required,
                                                        BOOL instance);

/* Has objc_getClass() find the class by another name too. NO if that is another class's. */
OBJC_EXPORT BOOL class_registerAlias_np(Class cls, const char *alias);

/* Older names for objc_getClass(), objc_lookUpClass(), objc_getMetaClass() and
 * method_getNumberOfArguments(). */
OBJC_EXPORT Class objc_get_class(const char *name);
OBJC_EXPORT Class objc_lookup_class(const char *name);
OBJC_EXPORT Class objc_get_meta_class(const char *name);
OBJC_EXPORT unsigned method_get_number_of_arguments(Method method);
/* Each class in turn, and then Nil. `*state` starts as NULL. */
OBJC_EXPORT Class objc_next_class(void **state);

/* GCC's names for the C library's allocator, for code that objro builds in GCC's place. Some
 * programs make macros of them, hence the parentheses. */
#ifdef GNU_RUNTIME
OBJC_EXPORT void *(objc_malloc)(size_t size);
OBJC_EXPORT void *(objc_atomic_malloc)(size_t size);
OBJC_EXPORT void *(objc_calloc)(size_t count, size_t size);
OBJC_EXPORT void *(objc_realloc)(void *memory, size_t size);
OBJC_EXPORT void(objc_free)(void *memory);
#endif

/* Returns the setting that it replaces, which starts as 1. Whatever it is, a handler in
 * Objective-C++ matches an object by its class, and not by the static type that was thrown. */
OBJC_EXPORT int objc_set_apple_compatible_objcxx_exceptions(int setting);

/* Small objects are tagged pointers. The low bits are the tag, and the class reads the rest. */
#define OBJC_SMALL_OBJECT_BITS 3
#define OBJC_SMALL_OBJECT_SHIFT 3
#define OBJC_SMALL_OBJECT_MASK 7
/* Gives a tag from 1 to 7 its class. NO if it has another. */
OBJC_EXPORT BOOL objc_registerSmallObjectClass_np(Class cls, uintptr_t tag);

/* Makes a class named _NSBlock below the given one, and has all blocks descend from it. NO if that
 * has been done. */
OBJC_EXPORT BOOL objc_create_block_classes_as_subclasses_of(Class superclass);

#endif
