/* Tagged pointers: small objects that live in the pointer itself, and are never freed.
 *
 * Every CPU has one layout. A tagged pointer's low three bits are not all zero. Tags 0-6 have a
 * payload of 60 bits, and tags 8-263 one of 52 bits. GNUstep takes tags 0-5 for itself. */
#ifndef OBJRO_TAGGED_H
#define OBJRO_TAGGED_H

#include <objc/objc.h>
#include <stdint.h>

/* Gives a tag its class. NO if the tag is out of range or has another class. */
OBJC_EXPORT BOOL objro_tagged_register(unsigned tag, Class cls);
/* An object of the tag's class, which must be registered. Payload bits that do not fit are dropped.
 */
OBJC_EXPORT id objro_tagged_make(unsigned tag, uintptr_t payload);
/* Whether a pointer is tagged. The calls below take only one that is. */
OBJC_EXPORT BOOL objro_is_tagged(const void *pointer);
/* Its tag. */
OBJC_EXPORT unsigned objro_tagged_tag(const void *pointer);
/* Its payload, extended with zeros or with its sign. */
OBJC_EXPORT uintptr_t objro_tagged_value(const void *pointer);
OBJC_EXPORT intptr_t objro_tagged_signed_value(const void *pointer);

#endif
