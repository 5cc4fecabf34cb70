/* Swift's object model: heap objects, reference counts, metadata and reflection.
 *
 * The swift_ calls have the names and meanings of Swift's own runtime, with C's calling
 * convention. Link with `pkg-config --libs objro-swift`; objro-cc does so by itself.
 *
 * Their symbols start with objro_, so that swiftc's code in the same process still reaches Swift's
 * runtime: swift_retain here is the symbol objro_swift_retain. Give dlsym() the longer name. Never
 * pass an object from one of the two runtimes to the other. */
#ifndef OBJRO_SWIFT_H
#define OBJRO_SWIFT_H

#include <objc/NSObject.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define OBJRO_SWIFT_CALL(name) __asm__("objro_" #name)

/* Metadata */

typedef enum {
    MetadataKindClass = 0x0,
    MetadataKindStruct = 0x200,
    MetadataKindEnum = 0x201,
    MetadataKindOptional = 0x202,
    MetadataKindForeignClass = 0x203,
    MetadataKindForeignReferenceType = 0x204,
    MetadataKindOpaque = 0x300,
    MetadataKindTuple = 0x301,
    MetadataKindFunction = 0x302,
    MetadataKindExistential = 0x303,
    MetadataKindMetatype = 0x304,
    MetadataKindObjCClassWrapper = 0x305,
    MetadataKindExistentialMetatype = 0x306,
    MetadataKindExtendedExistential = 0x307,
    MetadataKindFixedArray = 0x308,
    MetadataKindBorrow = 0x309,
    MetadataKindHeapLocalVariable = 0x400,
    MetadataKindHeapGenericLocalVariable = 0x500,
    MetadataKindErrorObject = 0x501,
    MetadataKindTask = 0x502,
    MetadataKindJob = 0x503,
    MetadataKindLastEnumerated = 0x7FF /* a bound: any greater first word is a class's isa */
} MetadataKind;

/* The word before a type's metadata points at its ValueWitnessTable. The word before that, in
 * the metadata of a heap object, is `void destroy(HeapObject *)`. */
typedef struct Metadata {
    uintptr_t kind;
} Metadata, HeapMetadata;

typedef struct objro_swift_descriptor objro_swift_descriptor;

typedef struct ValueWitnessTable {
    void *reserved0;
    void (*destroy)(void *value, const Metadata *type);
    void *reserved1[6]; /* Swift's copies, moves and enum tags; null */
    size_t size, stride;
    uint32_t flags; /* the low byte is the alignment mask */
    uint32_t extraInhabitantCount;
} ValueWitnessTable;
enum { ValueWitnessIsNonPOD = 0x10000, ValueWitnessIsNonInline = 0x20000 };
enum { ValueWitnessIsNonBitwiseTakable = 0x100000 };

/* A class's metadata is its Objective-C class object. Each class's field offsets, one word each,
 * come after the members of its superclass. */
typedef struct ClassMetadata {
    uintptr_t kind; /* the isa */
    const struct ClassMetadata *superclass;
    void *cacheData[2];
    uintptr_t data; /* bit 1 marks a Swift class */
    uint32_t flags;
    uint32_t instanceAddressPoint;
    uint32_t instanceSize; /* unrounded */
    uint16_t instanceAlignMask;
    uint16_t reserved;
    uint32_t classSize;
    uint32_t classAddressPoint;
    const objro_swift_descriptor *description;
    void *ivarDestroyer; /* null: no initializer can fail */
} ClassMetadata;
enum { ClassFlagUsesSwiftRefcounting = 2 };

/* 32-bit field offsets follow. */
typedef struct StructMetadata {
    uintptr_t kind;
    const objro_swift_descriptor *description;
} StructMetadata;

typedef struct EnumMetadata {
    uintptr_t kind;
    const objro_swift_descriptor *description;
    const Metadata *wrapped; /* in an optional */
} EnumMetadata;

/* Its elements follow. */
typedef struct TupleMetadata {
    uintptr_t kind;
    size_t numElements;
    const char *labels; /* each followed by a space; null if there are none */
} TupleMetadata;

typedef struct TupleElement {
    const Metadata *type;
    size_t offset;
} TupleElement;

/* Classifies any metadata, or any Objective-C class. A kind that is not listed comes back as is. */
OBJC_EXPORT MetadataKind objro_swift_metadata_kind(const void *metadata);
/* "Struct" and so on; null for a kind that is not listed. */
OBJC_EXPORT const char *objro_swift_kind_name(MetadataKind kind);
/* Builds the metadata if need be. Null unless the class is or descends from a Swift class. */
OBJC_EXPORT const ClassMetadata *objro_swift_class_metadata(Class cls);
OBJC_EXPORT const ValueWitnessTable *objro_swift_value_witnesses(const Metadata *type);

/* Heap objects */

typedef struct HeapObject {
    const HeapMetadata *metadata;
    /* Bit 0: no Objective-C clean-up is needed. 1-31: the unowned count. 32: deinit has begun.
     * 33-62: the strong count, less 1. 63: the object has a side table, or is immortal. */
    uint64_t refCounts;
} HeapObject;

/* A mask is the alignment less 1; all ones means 16. Running out of memory stops the program. */
OBJC_EXPORT void *swift_slowAlloc(size_t size, size_t alignMask) OBJRO_SWIFT_CALL(swift_slowAlloc);
/* The size is no more than was asked for; 0 or all ones if it is not known. */
OBJC_EXPORT void swift_slowDealloc(void *memory, size_t size, size_t alignMask)
    OBJRO_SWIFT_CALL(swift_slowDealloc);

/* Writes the header, and leaves the fields as they are. */
OBJC_EXPORT HeapObject *swift_allocObject(const HeapMetadata *metadata, size_t size,
                                          size_t alignMask) OBJRO_SWIFT_CALL(swift_allocObject);
/* For a destroy function to end with. The memory stays while unowned references do. */
OBJC_EXPORT void swift_deallocObject(HeapObject *object, size_t size, size_t alignMask)
    OBJRO_SWIFT_CALL(swift_deallocObject);
/* The same, after releasing associations and clearing Objective-C's weak references. */
OBJC_EXPORT void swift_deallocClassInstance(HeapObject *object, size_t size, size_t alignMask)
    OBJRO_SWIFT_CALL(swift_deallocClassInstance);

/* Strong references. These, like all that follow, ignore null and any pointer with bit 63 set.
 * They take only Swift objects: an `id` that may be anything else goes to objc_retain(). */
OBJC_EXPORT HeapObject *swift_retain(HeapObject *object) OBJRO_SWIFT_CALL(swift_retain);
OBJC_EXPORT HeapObject *swift_retain_n(HeapObject *object, uint32_t count)
    OBJRO_SWIFT_CALL(swift_retain_n);
OBJC_EXPORT void swift_release(HeapObject *object) OBJRO_SWIFT_CALL(swift_release);
OBJC_EXPORT void swift_release_n(HeapObject *object, uint32_t count)
    OBJRO_SWIFT_CALL(swift_release_n);
/* Null if deinit has begun. */
OBJC_EXPORT HeapObject *swift_tryRetain(HeapObject *object) OBJRO_SWIFT_CALL(swift_tryRetain);
OBJC_EXPORT bool swift_isDeallocating(HeapObject *object) OBJRO_SWIFT_CALL(swift_isDeallocating);
OBJC_EXPORT bool swift_isUniquelyReferenced_native(const HeapObject *object)
    OBJRO_SWIFT_CALL(swift_isUniquelyReferenced_native);

/* Each is 1 in a new object. */
OBJC_EXPORT size_t swift_retainCount(HeapObject *object) OBJRO_SWIFT_CALL(swift_retainCount);
OBJC_EXPORT size_t swift_unownedRetainCount(HeapObject *object)
    OBJRO_SWIFT_CALL(swift_unownedRetainCount);
OBJC_EXPORT size_t swift_weakRetainCount(HeapObject *object)
    OBJRO_SWIFT_CALL(swift_weakRetainCount);

/* Unowned references keep an object's memory, but not the object. Making a strong one from them
 * stops the program if deinit has begun. */
typedef struct UnownedReference {
    HeapObject *value;
} UnownedReference;

OBJC_EXPORT HeapObject *swift_unownedRetain(HeapObject *object)
    OBJRO_SWIFT_CALL(swift_unownedRetain);
OBJC_EXPORT void swift_unownedRelease(HeapObject *object) OBJRO_SWIFT_CALL(swift_unownedRelease);
OBJC_EXPORT HeapObject *swift_unownedRetainStrong(HeapObject *object)
    OBJRO_SWIFT_CALL(swift_unownedRetainStrong);
OBJC_EXPORT void swift_unownedCheck(HeapObject *object) OBJRO_SWIFT_CALL(swift_unownedCheck);
OBJC_EXPORT void swift_unownedInit(UnownedReference *reference, HeapObject *object)
    OBJRO_SWIFT_CALL(swift_unownedInit);
OBJC_EXPORT void swift_unownedAssign(UnownedReference *reference, HeapObject *object)
    OBJRO_SWIFT_CALL(swift_unownedAssign);
OBJC_EXPORT HeapObject *swift_unownedLoadStrong(UnownedReference *reference)
    OBJRO_SWIFT_CALL(swift_unownedLoadStrong);
OBJC_EXPORT void swift_unownedDestroy(UnownedReference *reference)
    OBJRO_SWIFT_CALL(swift_unownedDestroy);

/* Weak references point at a side table, and read as null once deinit has begun. Zeroed memory is
 * a null reference. Any threads may load one while any other releases its object; but, as with any
 * Swift variable, a store to it must not race with another use of it. */
typedef struct WeakReference {
    struct objro_swift_side_table *table;
} WeakReference;

OBJC_EXPORT WeakReference *swift_weakInit(WeakReference *reference, HeapObject *object)
    OBJRO_SWIFT_CALL(swift_weakInit);
OBJC_EXPORT WeakReference *swift_weakAssign(WeakReference *reference, HeapObject *object)
    OBJRO_SWIFT_CALL(swift_weakAssign);
/* The caller releases the result. A take also destroys the reference. */
OBJC_EXPORT HeapObject *swift_weakLoadStrong(WeakReference *reference)
    OBJRO_SWIFT_CALL(swift_weakLoadStrong);
OBJC_EXPORT HeapObject *swift_weakTakeStrong(WeakReference *reference)
    OBJRO_SWIFT_CALL(swift_weakTakeStrong);
OBJC_EXPORT WeakReference *swift_weakCopyInit(WeakReference *to, WeakReference *from)
    OBJRO_SWIFT_CALL(swift_weakCopyInit);
OBJC_EXPORT WeakReference *swift_weakTakeInit(WeakReference *to, WeakReference *from)
    OBJRO_SWIFT_CALL(swift_weakTakeInit);
OBJC_EXPORT WeakReference *swift_weakCopyAssign(WeakReference *to, WeakReference *from)
    OBJRO_SWIFT_CALL(swift_weakCopyAssign);
OBJC_EXPORT WeakReference *swift_weakTakeAssign(WeakReference *to, WeakReference *from)
    OBJRO_SWIFT_CALL(swift_weakTakeAssign);
OBJC_EXPORT void swift_weakDestroy(WeakReference *reference) OBJRO_SWIFT_CALL(swift_weakDestroy);

/* Values */

/* A String or a Character. */
typedef struct SwiftString {
    uint64_t countAndFlags, object;
} SwiftString;

typedef struct SwiftFunction {
    void (*function)(void);
    HeapObject *context;
} SwiftFunction;

/* A name of its own, since `id` is a common one for a property. */
typedef id SwiftAnyObject;

typedef struct SwiftAny {
    uintptr_t buffer[3];
    const Metadata *type;
} SwiftAny;

/* The UTF-8 bytes, which may lie in `string` itself, and need not end in NUL. */
OBJC_EXPORT const char *objro_swift_string_bytes(const SwiftString *string, size_t *length);
/* Replaces a string, or zeroed memory, with a copy of UTF-8 text. */
OBJC_EXPORT void objro_swift_string_assign(SwiftString *string, const char *text, size_t length);

/* The case of an enum or an optional. One with a payload is 0; the rest follow as declared. */
OBJC_EXPORT uint32_t objro_swift_get_case(const Metadata *type, const void *value);
/* Destroys nothing. For the case with a payload, store the payload first. */
OBJC_EXPORT void objro_swift_set_case(const Metadata *type, void *value, uint32_t index);

/* Reflection, for metadata that objro built */

typedef enum {
    OBJRO_SWIFT_STRONG,
    OBJRO_SWIFT_WEAK,
    OBJRO_SWIFT_UNOWNED,
    OBJRO_SWIFT_UNOWNED_UNSAFE
} objro_swift_ownership;

typedef struct objro_swift_field {
    const char *name;     /* empty for a tuple's element with no label */
    const Metadata *type; /* null for a case with no payload */
    size_t offset;
    objro_swift_ownership ownership;
} objro_swift_field;

/* Such as "main.Person" or "Swift.Int?". */
OBJC_EXPORT const char *objro_swift_type_name(const Metadata *type);
/* A stored property, with inherited ones first; an element; or a case. False past the last. */
OBJC_EXPORT bool objro_swift_get_field(const Metadata *type, size_t index,
                                       objro_swift_field *field);
/* Text for the caller to free, such as `main.Person(age: 18, name: "Kevin")`. */
OBJC_EXPORT char *objro_swift_describe(const void *object);
OBJC_EXPORT char *objro_swift_describe_value(const Metadata *type, const void *value);

/* Symbols */

/* Text for the caller to free: the declaration that a symbol names, or else the symbol itself. */
OBJC_EXPORT char *objro_swift_demangle(const char *symbol);

/* For the headers that objro writes */

#ifdef __clang__
#define OBJRO_SWIFT_SYMBOL(name) __asm__(name)
#else
#define OBJRO_SWIFT_SYMBOL(name) __asm__("\"" name "\"")
#endif

#if OBJRO_HAS_FEATURE(objc_arc_weak)
#define OBJRO_SWIFT_OBJC_WEAK __weak
#else
#define OBJRO_SWIFT_OBJC_WEAK /* use objc_storeWeak() and objc_loadWeak() */
#endif

#ifdef __OBJC__
#define OBJRO_SWIFT_FORWARD(name) @class name
#define OBJRO_SWIFT_CLASS(runtime_name) \
    OBJC_VISIBLE __attribute__((objc_runtime_name(runtime_name), objc_subclassing_restricted))

/* The superclass of every Swift class that names none. */
OBJC_ROOT_CLASS OBJC_VISIBLE __attribute__((objc_runtime_name("_TtCs12_SwiftObject")))
@interface SwiftObject<NSObject> {
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wobjc-interface-ivars"
    Class isa;
    uint64_t _refCounts;
#pragma clang diagnostic pop
}

/* +alloc gives each property its initial value, or zeros if it has none. -init does nothing. */
+ (instancetype)alloc;
+ (instancetype)allocWithZone:(struct _NSZone *)zone;
+ (instancetype)new;
- (instancetype)init;

+ (void)initialize;
+ (Class)class;
+ (Class)superclass;
+ (BOOL)isSubclassOfClass:(Class)cls;
+ (BOOL)conformsToProtocol:(Protocol *)protocol;
+ (BOOL)instancesRespondToSelector:(SEL)selector;
+ (IMP)instanceMethodForSelector:(SEL)selector;
- (IMP)methodForSelector:(SEL)selector;
- (void)doesNotRecognizeSelector:(SEL)selector;

@end
#else
#define OBJRO_SWIFT_FORWARD(name) typedef struct name name
#endif

#endif
