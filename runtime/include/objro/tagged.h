/* Tagged pointers: small objects that live in the pointer itself, and are never freed.
 *
 * Every CPU has one layout. Bit 63 is set, and bits 0-2 hold the tag. Tags 0-6 have a payload of
 * 60 bits. The value 7 there selects tags 8-263, which have a payload of 52 bits. */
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
