/* Entry points for the compiler, and for authors of root classes and frameworks.
 *
 * No other header includes this one, since frameworks declare these with types of their own. */
#ifndef OBJRO_SPI_H
#define OBJRO_SPI_H

#include <Block.h>
#include <objc/message.h>
#include <objro/arc.h>
#include <unwind.h>

/* Short cuts for messages. Each sends the real message if the class overrides it. */

/* [cls alloc], [cls allocWithZone:nil], [[cls alloc] init] and [cls new]. */
OBJC_EXPORT id objc_alloc(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_allocWithZone(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_alloc_init(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id objc_opt_new(Class cls) OBJC_RETURNS_RETAINED;
/* -self, -class, -isKindOfClass: and -respondsToSelector:. */
OBJC_EXPORT id objc_opt_self(id object);
OBJC_EXPORT Class objc_opt_class(id object);
OBJC_EXPORT BOOL objc_opt_isKindOfClass(id object, Class cls);
OBJC_EXPORT BOOL objc_opt_respondsToSelector(id object, SEL name);

/* Like objc_msgSendSuper, but the search starts at the given class's superclass. */
OBJRO_MESSENGER(id, objc_msgSendSuper2, struct objc_super *, SEL);
#ifdef __x86_64__
OBJRO_MESSENGER(void, objc_msgSendSuper2_stret, struct objc_super *, SEL);
#endif

/* Synthesized accessors. `offset` is the ivar's. */

/* An atomic getter's result is retained and autoreleased. */
OBJC_EXPORT id objc_getProperty(id self, SEL _cmd, ptrdiff_t offset, BOOL atomic);
/* `copy` is 0 to retain the value, 1 for -copyWithZone: and 2 for -mutableCopyWithZone:. */
OBJC_EXPORT void objc_setProperty(id self, SEL _cmd, ptrdiff_t offset, id value, BOOL atomic,
                                  signed char copy);
/* objc_setProperty() with its options fixed. */
OBJC_EXPORT void objc_setProperty_atomic(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_atomic_copy(id self, SEL _cmd, id value, ptrdiff_t offset);
OBJC_EXPORT void objc_setProperty_nonatomic_copy(id self, SEL _cmd, id value, ptrdiff_t offset);
/* Gets or sets a struct; if `atomic`, under the locks of both addresses. */
OBJC_EXPORT void objc_copyStruct(void *destination, const void *source, ptrdiff_t size, BOOL atomic,
                                 BOOL hasStrong);
/* The same for a C++ object, which `copy` constructs or assigns. */
OBJC_EXPORT void objc_copyCppObjectAtomic(void *destination, const void *source,
                                          void (*copy)(void *destination, const void *source));

/* NSObject's own behaviour, for other root classes */

/* The bodies of +alloc, +allocWithZone:, -init, -dealloc and -hash. */
OBJC_EXPORT id _objc_rootAlloc(Class cls) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _objc_rootAllocWithZone(Class cls, void *zone) OBJC_RETURNS_RETAINED;
OBJC_EXPORT id _objc_rootInit(id object);
OBJC_EXPORT void _objc_rootDealloc(id object);
OBJC_EXPORT uintptr_t _objc_rootHash(id object);
/* The bodies of -retain, -release, -autorelease and -retainCount. */
OBJC_EXPORT id _objc_rootRetain(id object);
OBJC_EXPORT void _objc_rootRelease(id object);
OBJC_EXPORT id _objc_rootAutorelease(id object);
OBJC_EXPORT uintptr_t _objc_rootRetainCount(id object);
/* Releases, and returns true where _objc_rootRelease() would have sent -dealloc. */
OBJC_EXPORT bool _objc_rootReleaseWasZero(id object);
/* Retains unless the object is dying: the body of -retainWeakReference. */
OBJC_EXPORT bool _objc_rootTryRetain(id object);
/* Whether the count has reached zero. */
OBJC_EXPORT bool _objc_rootIsDeallocating(id object);
/* The handler's result stands in for an instance that could not be allocated. */
OBJC_EXPORT void _objc_setBadAllocHandler(id (*handler)(Class cls));

/* Classes and protocols */

/* objc_allocateClassPair() in the caller's zeroed memory. Returns `cls`, or Nil. */
OBJC_EXPORT Class objc_initializeClassPair(Class superclass, const char *name, Class cls,
                                           Class metaclass);
/* Empties the method caches of a class and its descendants; for Nil, of every class. */
OBJC_EXPORT void _objc_flush_caches(Class cls);
/* The cache that clang's class records name. */
OBJC_EXPORT struct objc_cache _objc_empty_cache;
/* A protocol method's encoding, with class names and block signatures. */
OBJC_EXPORT const char *_protocol_getMethodTypeEncoding(Protocol *protocol, SEL name, BOOL required,
                                                        BOOL instance);
/* objro_tagged_register(), but this stops the program on failure, and Nil frees the tag. */
OBJC_EXPORT void _objc_registerTaggedPointerClass(uint16_t tag, Class cls);
/* The tag's class, if it has one. */
OBJC_EXPORT Class _objc_getClassForTag(uint16_t tag);

/* What `@[]` and `@{}` stand for. Each becomes an object of a framework's class on first use. */
OBJC_EXPORT OBJRO_UNRETAINED id __NSArray0__;
OBJC_EXPORT OBJRO_UNRETAINED id __NSDictionary0__;

/* Blocks */

/* The class of blocks on the heap. */
OBJC_EXPORT void *_NSConcreteMallocBlock[32];
/* The block's type encoding, if the compiler recorded one; and whether it did. */
OBJC_EXPORT const char *_Block_signature(void *block);
OBJC_EXPORT bool _Block_has_signature(void *block);
/* Whether the block returns a struct through a hidden first argument. */
OBJC_EXPORT bool _Block_use_stret(void *block);
/* Retains a block unless it is dying; and whether it is. */
OBJC_EXPORT bool _Block_tryRetain(const void *block);
OBJC_EXPORT bool _Block_isDeallocating(const void *block);

/* Exceptions */

/* The type that `@catch (id)` names, and the virtual table of every such type. */
OBJC_EXPORT const struct objc_typeinfo OBJC_EHTYPE_id;
OBJC_EXPORT const void *objc_ehtype_vtable[];
/* libobjro-cxx.a calls this to introduce a C++ library. The first one serves the process. */
struct objro_cxx;
OBJC_EXPORT void objro_register_cxx(const struct objro_cxx *library);
/* The unwinder calls this for each Objective-C frame. */
OBJC_EXPORT _Unwind_Reason_Code __objc_personality_v0(int version, _Unwind_Action actions,
                                                      _Unwind_Exception_Class kind,
                                                      struct _Unwind_Exception *exception,
                                                      struct _Unwind_Context *context);

#endif
