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

/* Unlike Apple's call of this name, it also searches the class's ancestors. */
OBJC_EXPORT BOOL
class_conformsToProtocol(Class cls, Protocol *protocol) __asm__("objro_gnustep_class_conforms");

/* The function to call for a message. For a missing method, one that forwards it. */
OBJC_EXPORT IMP objc_msg_lookup(id receiver, SEL name);
OBJC_EXPORT IMP objc_msg_lookup_super(struct objc_super *target, SEL name);
/* Runs +initialize for the object's class, or for the object if it is a class. */
OBJC_EXPORT void objc_send_initialize(id object);

/* A selector holds no types in objro. These look for them in the loaded classes and protocols. */

/* The selector for the name. The types are remembered, as if a method had them. */
OBJC_EXPORT SEL sel_registerTypedName_np(const char *name, const char *types);
/* The selector's types, if all that have it agree; otherwise NULL. */
OBJC_EXPORT const char *sel_getType_np(SEL sel);
/* Stores up to `capacity` of the different types that the name has, and returns how many it has. */
OBJC_EXPORT unsigned sel_copyTypes_np(const char *name, const char **types, unsigned capacity);
/* The same as method_getName(). */
OBJC_EXPORT SEL method_getTypedSelector_np(Method method);
/* The block's type encoding, or NULL. */
OBJC_EXPORT const char *block_getType_np(const void *block);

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
