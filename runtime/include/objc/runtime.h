/* Looking at classes, objects and protocols, changing them, and making new ones.
 *
 * Unless a call says otherwise, a nil or NULL subject gives nil, NULL, 0 or NO. A call named
 * "copy" returns memory for the caller to free(). A copied list ends with a null entry, is itself
 * NULL when empty, and has its length stored in `count` unless that is NULL. */
#ifndef OBJRO_RUNTIME_H
#define OBJRO_RUNTIME_H

#include <objc/objc.h>
#include <stdarg.h>
#include <stdint.h>

typedef struct objc_method *Method;
typedef struct objc_ivar *Ivar;
typedef struct objc_category *Category;
typedef struct objc_property *objc_property_t;

#ifdef __OBJC__
@class Protocol;
#else
typedef struct objc_object Protocol;
#endif

struct objc_method_description {
    SEL name;
    char *types;
};

/* One part of a property's attribute string, such as {"T", "i"} or {"N", ""}. */
typedef struct {
    const char *name;
    const char *value;
} objc_property_attribute_t;

/* Objects */

/* The class of an instance or a tagged pointer; the metaclass of a class. */
OBJC_EXPORT Class object_getClass(id object);
/* Changes the object's class, and returns the one it had. Memory with no class becomes an instance.
 */
OBJC_EXPORT Class object_setClass(id object, Class cls);
/* The function that a message to the object would call; _objc_msgForward if there is none. */
OBJC_EXPORT IMP object_getMethodImplementation(id object, SEL name);
#ifdef __x86_64__
/* The same, for a method that returns a struct in memory. */
OBJC_EXPORT IMP object_getMethodImplementation_stret(id object, SEL name);
#endif
/* Whether the object is a class or a metaclass. */
OBJC_EXPORT BOOL object_isClass(id object);
/* A zeroed instance, its C++ ivars constructed, with room for `extraBytes` after its ivars. */
OBJC_EXPORT id class_createInstance(Class cls, size_t extraBytes) OBJC_RETURNS_RETAINED;
/* Makes up to `count` of those in `results`, and returns how many it made. */
OBJC_EXPORT unsigned class_createInstances(Class cls, size_t extraBytes, id *results,
                                           unsigned count) OBJC_ARC_UNAVAILABLE;
/* Makes an instance in zeroed, aligned memory of at least class_getInstanceSize() bytes. */
OBJC_EXPORT id objc_constructInstance(Class cls, void *bytes) OBJC_ARC_UNAVAILABLE;
/* Destroys ivars, releases associations and zeroes weak references. Returns the memory. */
OBJC_EXPORT void *objc_destructInstance(id object) OBJC_ARC_UNAVAILABLE;
/* objc_destructInstance(), and then frees the memory. Returns nil. */
OBJC_EXPORT id object_dispose(id object) OBJC_ARC_UNAVAILABLE;
/* A bytewise copy, in which ARC's strong ivars are retained and weak ivars stay weak. */
OBJC_EXPORT id object_copy(id object, size_t extraBytes) OBJC_ARC_UNAVAILABLE;

/* Reads an ivar of object type, weak ones included. */
OBJC_EXPORT id object_getIvar(id object, Ivar ivar);
/* Writes one as it was declared, strong or weak; without ARC, by plain assignment. */
OBJC_EXPORT void object_setIvar(id object, Ivar ivar, id value);
/* The same, but an ivar declared without ARC counts as strong. */
OBJC_EXPORT void object_setIvarWithStrongDefault(id object, Ivar ivar, id value);
/* The three calls above, by the ivar's name. Each returns the ivar, or NULL if there is none. */
#ifdef OBJRO_LIBOBJC2_MEANINGS
OBJC_EXPORT Ivar object_getInstanceVariable(id object, const char *name, void **address);
OBJC_EXPORT Ivar object_setInstanceVariable(id object, const char *name, void *address_of_value);
#else
OBJC_EXPORT Ivar object_getInstanceVariable(id object, const char *name,
                                            void **value) OBJC_ARC_UNAVAILABLE;
OBJC_EXPORT Ivar object_setInstanceVariable(id object, const char *name,
                                            void *value) OBJC_ARC_UNAVAILABLE;
#endif
OBJC_EXPORT Ivar object_setInstanceVariableWithStrongDefault(id object, const char *name,
                                                             void *value) OBJC_ARC_UNAVAILABLE;

/* Finding classes */

/* libobjc2 declares these classes as objects. Objective-C converts either way unasked. */
#if defined(OBJRO_LIBOBJC2_MEANINGS) && !defined(__OBJC__)
#define OBJRO_FOUND_CLASS id
#else
#define OBJRO_FOUND_CLASS Class
#endif

/* The class of this name. If there is none, asks the hook of objc_setHook_getClass(). */
OBJC_EXPORT OBJRO_FOUND_CLASS objc_getClass(const char *name);
/* The same as objc_getClass(). */
OBJC_EXPORT OBJRO_FOUND_CLASS objc_lookUpClass(const char *name);
/* The same, but stops the program if there is no such class. */
OBJC_EXPORT OBJRO_FOUND_CLASS objc_getRequiredClass(const char *name);
/* The metaclass of the class of this name. */
OBJC_EXPORT OBJRO_FOUND_CLASS objc_getMetaClass(const char *name);
/* Stores up to `capacity` classes, and returns how many there are in all. */
OBJC_EXPORT int objc_getClassList(Class *buffer, int capacity);
/* Every class. */
OBJC_EXPORT Class *objc_copyClassList(unsigned int *count);

/* Calls the block, until it sets *stop, for each class that passes every filter not null.
 * `image` is a handle from dlopen(), an address in the image, NULL for the caller's own image,
 * or OBJC_DYNAMIC_CLASSES for the classes made at run time. */
#define OBJC_DYNAMIC_CLASSES ((const void *)-1)
#ifdef __BLOCKS__
OBJC_EXPORT OBJC_NOT_TAIL_CALLED void
objc_enumerateClasses(const void *image, const char *namePrefix, Protocol *conformingTo,
                      Class subclassing,
                      __attribute__((__noescape__)) void (^block)(Class cls, BOOL *stop));
#else
OBJC_EXPORT OBJC_NOT_TAIL_CALLED void objc_enumerateClasses(const void *image,
                                                            const char *namePrefix,
                                                            Protocol *conformingTo,
                                                            Class subclassing, void *block);
#endif

/* Looking at a class. Pass its metaclass for class methods and class properties. */

/* "nil" for Nil. */
OBJC_EXPORT const char *class_getName(Class cls);
/* Whether this is the class of a class. */
OBJC_EXPORT BOOL class_isMetaClass(Class cls);
/* Nil for a root class; the root class for its metaclass. */
OBJC_EXPORT Class class_getSuperclass(Class cls);
/* What class_setVersion() stored; at first 0, or 7 for a metaclass. */
OBJC_EXPORT int class_getVersion(Class cls);
/* The bytes that an instance's ivars take, inherited ones included, rounded up to 8. */
OBJC_EXPORT size_t class_getInstanceSize(Class cls);
/* An ivar of the class or of an ancestor. */
OBJC_EXPORT Ivar class_getInstanceVariable(Class cls, const char *name);
/* An ivar of the metaclass or of its ancestors. */
OBJC_EXPORT Ivar class_getClassVariable(Class cls, const char *name);
/* The class's own ivars, as declared. */
OBJC_EXPORT Ivar *class_copyIvarList(Class cls, unsigned int *count);
/* Which words of the class's own ivars are strong, or weak. In each byte, the high half counts
 * words to skip and the low half words to take; a zero byte ends the layout. */
OBJC_EXPORT const uint8_t *class_getIvarLayout(Class cls);
OBJC_EXPORT const uint8_t *class_getWeakIvarLayout(Class cls);
/* The method that an instance, or the class, would run. These search ancestors and resolve. */
OBJC_EXPORT Method class_getInstanceMethod(Class cls, SEL name);
OBJC_EXPORT Method class_getClassMethod(Class cls, SEL name);
/* The function that a message to an instance would call; _objc_msgForward if there is none. */
OBJC_EXPORT IMP class_getMethodImplementation(Class cls, SEL name);
#ifdef __x86_64__
/* The same, for a method that returns a struct in memory. */
OBJC_EXPORT IMP class_getMethodImplementation_stret(Class cls, SEL name);
#endif
/* Whether instances have the method, once the class's resolver has been asked. */
OBJC_EXPORT BOOL class_respondsToSelector(Class cls, SEL name);
/* The class's own methods and its categories', those that are shadowed too. */
OBJC_EXPORT Method *class_copyMethodList(Class cls, unsigned int *count);
/* Whether the class itself adopts the protocol, or one that includes it. Ignores ancestors. */
OBJC_EXPORT BOOL class_conformsToProtocol(Class cls, Protocol *protocol);
/* The protocols that the class and its categories adopt directly. */
OBJC_EXPORT Protocol *OBJRO_UNRETAINED *class_copyProtocolList(Class cls, unsigned int *count);
/* A property of the class or of an ancestor. */
OBJC_EXPORT objc_property_t class_getProperty(Class cls, const char *name);
/* The class's own properties and its categories'. */
OBJC_EXPORT objc_property_t *class_copyPropertyList(Class cls, unsigned int *count);

/* Changing a class. Strings and layouts are copied. */

/* NO if the class itself already has a method of this name. A null `imp` forwards the message. */
OBJC_EXPORT BOOL class_addMethod(Class cls, SEL name, IMP imp, const char *types);
/* Sets the function of the class's own method and returns the old one; or adds the method. */
OBJC_EXPORT IMP class_replaceMethod(Class cls, SEL name, IMP imp, const char *types);
/* NO if the class already conforms. */
OBJC_EXPORT BOOL class_addProtocol(Class cls, Protocol *protocol);
/* NO if the class or an ancestor already has a property of this name. */
OBJC_EXPORT BOOL class_addProperty(Class cls, const char *name,
                                   const objc_property_attribute_t *attributes, unsigned int count);
/* Sets the property's attributes, adding the property if need be. */
OBJC_EXPORT void class_replaceProperty(Class cls, const char *name,
                                       const objc_property_attribute_t *attributes,
                                       unsigned int count);
/* Stores a number for the program's own use. */
OBJC_EXPORT void class_setVersion(Class cls, int version);
/* Returns the old superclass. Once the class is in use its ivars cannot move, so the new
 * superclass must then be no larger than the old. */
OBJC_EXPORT Class class_setSuperclass(Class cls, Class superclass);

/* Making a class */

/* A class and its metaclass, under construction; Nil if the name is taken. */
OBJC_EXPORT Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes);
/* Only for a class under construction. `alignment` is a log2. NO if the name is taken. */
OBJC_EXPORT BOOL class_addIvar(Class cls, const char *name, size_t size, uint8_t alignment,
                               const char *types);
/* Only for a class under construction. See class_getIvarLayout(). */
OBJC_EXPORT void class_setIvarLayout(Class cls, const uint8_t *layout);
OBJC_EXPORT void class_setWeakIvarLayout(Class cls, const uint8_t *layout);
/* Ends construction: the class may now be used, and found by name. */
OBJC_EXPORT void objc_registerClassPair(Class cls);
/* Frees a class from objc_allocateClassPair() that has no instances. If it has subclasses, this
 * says so and frees only its name. */
OBJC_EXPORT void objc_disposeClassPair(Class cls);
/* A registered copy of a class, with methods and a metaclass of its own. */
OBJC_EXPORT Class objc_duplicateClass(Class original, const char *name, size_t extraBytes);

/* Methods */

/* The method's selector. */
OBJC_EXPORT SEL method_getName(Method method);
/* The method's function as it is now. */
OBJC_EXPORT IMP method_getImplementation(Method method);
/* Returns the old function. The next message, on any thread, calls the new one. */
OBJC_EXPORT IMP method_setImplementation(Method method, IMP imp);
/* Swaps two methods' functions, as one step to any thread that sends them. */
OBJC_EXPORT void method_exchangeImplementations(Method first, Method second);
/* The return type and each argument's, with offsets: "v20@0:8i16". */
OBJC_EXPORT const char *method_getTypeEncoding(Method method);
/* The selector and the encoding together. The runtime owns the result. */
OBJC_EXPORT struct objc_method_description *method_getDescription(Method method);
/* Counts self and _cmd, which are arguments 0 and 1. */
OBJC_EXPORT unsigned int method_getNumberOfArguments(Method method);
/* One type's encoding; NULL if there is no such argument. */
OBJC_EXPORT char *method_copyReturnType(Method method);
OBJC_EXPORT char *method_copyArgumentType(Method method, unsigned int index);
/* The same, written as by strncpy(); empty if there is no such argument. */
OBJC_EXPORT void method_getReturnType(Method method, char *buffer, size_t size);
OBJC_EXPORT void method_getArgumentType(Method method, unsigned int index, char *buffer,
                                        size_t size);
/* The same as ==. */
OBJC_EXPORT BOOL sel_isEqual(SEL first, SEL second);

/* Blocks as methods */

/* A function that calls a copy of the block with self and the arguments, but not _cmd. */
OBJC_EXPORT IMP imp_implementationWithBlock(id block);
/* That copy; nil for any other function. */
OBJC_EXPORT id imp_getBlock(IMP imp);
/* Releases that copy. The function must not be called again. NO for any other function. */
OBJC_EXPORT BOOL imp_removeBlock(IMP imp);

/* Ivars */

/* The ivar's name; NULL for an unnamed bit-field. */
OBJC_EXPORT const char *ivar_getName(Ivar ivar);
/* Its type, with the names of classes and fields. */
OBJC_EXPORT const char *ivar_getTypeEncoding(Ivar ivar);
/* Its distance in bytes from the start of an instance. */
OBJC_EXPORT ptrdiff_t ivar_getOffset(Ivar ivar);

/* Properties */

/* The property's name. */
OBJC_EXPORT const char *property_getName(objc_property_t property);
/* Its attributes as one string: "Ti,N,V_age". */
OBJC_EXPORT const char *property_getAttributes(objc_property_t property);
/* Its attributes one by one. A single free() releases the list and its strings. */
OBJC_EXPORT objc_property_attribute_t *property_copyAttributeList(objc_property_t property,
                                                                  unsigned int *count);
/* One attribute's value, which may be empty; NULL if the property lacks the attribute. */
OBJC_EXPORT char *property_copyAttributeValue(objc_property_t property, const char *name);

/* Protocols. A name has one Protocol object in a process. */

/* The protocol of this name, if a loaded image uses it or it was registered. */
OBJC_EXPORT Protocol *objc_getProtocol(const char *name);
/* Every protocol. */
OBJC_EXPORT Protocol *OBJRO_UNRETAINED *objc_copyProtocolList(unsigned int *count);
/* "nil" for nil. */
OBJC_EXPORT const char *protocol_getName(Protocol *protocol);
/* Whether the two are one protocol. */
OBJC_EXPORT BOOL protocol_isEqual(Protocol *protocol, Protocol *other);
/* Whether the protocol is the other, or includes it at any depth. */
OBJC_EXPORT BOOL protocol_conformsToProtocol(Protocol *protocol, Protocol *other);
/* The protocols that it includes directly. */
OBJC_EXPORT Protocol *OBJRO_UNRETAINED *protocol_copyProtocolList(Protocol *protocol,
                                                                  unsigned int *count);
/* A method of the protocol or of one that it includes; two null fields if there is none. */
OBJC_EXPORT struct objc_method_description
protocol_getMethodDescription(Protocol *protocol, SEL name, BOOL required, BOOL instance);
/* The protocol's own methods of one kind. */
OBJC_EXPORT struct objc_method_description *protocol_copyMethodDescriptionList(Protocol *protocol,
                                                                               BOOL required,
                                                                               BOOL instance,
                                                                               unsigned int *count);
/* A property of the protocol or of one that it includes. clang records all as required. */
OBJC_EXPORT objc_property_t protocol_getProperty(Protocol *protocol, const char *name,
                                                 BOOL required, BOOL instance);
/* The protocol's own instance properties. */
OBJC_EXPORT objc_property_t *protocol_copyPropertyList(Protocol *protocol, unsigned int *count);
/* The protocol's own properties of one kind. */
OBJC_EXPORT objc_property_t *protocol_copyPropertyList2(Protocol *protocol, unsigned int *count,
                                                        BOOL required, BOOL instance);

/* A protocol under construction; nil if the name is taken. */
OBJC_EXPORT Protocol *objc_allocateProtocol(const char *name);
/* These add to a protocol under construction. An included protocol must be registered. */
OBJC_EXPORT void protocol_addMethodDescription(Protocol *protocol, SEL name, const char *types,
                                               BOOL required, BOOL instance);
OBJC_EXPORT void protocol_addProtocol(Protocol *protocol, Protocol *included);
OBJC_EXPORT void protocol_addProperty(Protocol *protocol, const char *name,
                                      const objc_property_attribute_t *attributes,
                                      unsigned int count, BOOL required, BOOL instance);
/* Ends construction: the protocol is now fixed, and found by name. */
OBJC_EXPORT void objc_registerProtocol(Protocol *protocol);

/* Associated objects */

typedef uintptr_t objc_AssociationPolicy;
enum {
    OBJC_ASSOCIATION_ASSIGN = 0,
    OBJC_ASSOCIATION_RETAIN_NONATOMIC = 1,
    OBJC_ASSOCIATION_COPY_NONATOMIC = 3,
    OBJC_ASSOCIATION_RETAIN = 0x301,
    OBJC_ASSOCIATION_COPY = 0x303
};

/* Keeps a value with the object, under an address as its key, until the object dies. A nil value
 * removes the key. */
OBJC_EXPORT void objc_setAssociatedObject(id object, const void *key, id value,
                                          objc_AssociationPolicy policy);
/* The value. Under an atomic policy it is retained and autoreleased. */
OBJC_EXPORT id objc_getAssociatedObject(id object, const void *key);
/* Removes every key, whoever set it. */
OBJC_EXPORT void objc_removeAssociatedObjects(id object);

/* Weak references */

/* The variable's object, retained and autoreleased; nil once that has begun to die. */
OBJC_EXPORT id objc_loadWeak(id *location);
/* Stores in a variable that is nil or weak. Store nil before the variable's memory goes away.
 * Stops the program if the object is dying. Returns the object. */
OBJC_EXPORT id objc_storeWeak(id *location, id object);

/* Images: the program and its libraries */

/* The path of each loaded file that has Objective-C metadata. */
OBJC_EXPORT const char **objc_copyImageNames(unsigned int *count);
/* The path of the file that defines the class; NULL for a class made at run time. */
OBJC_EXPORT const char *class_getImageName(Class cls);
/* The classes of the file with this path, and their names. */
OBJC_EXPORT Class *objc_copyClassesForImage(const char *image, unsigned int *count);
OBJC_EXPORT const char **objc_copyClassNamesForImage(const char *image, unsigned int *count);

/* Hooks and handlers. A hook calls the one that it replaced, `*previous`, for what it leaves. */

/* Code that also builds for older runtimes tests these before it makes the calls. */
#define OBJC_GETCLASSHOOK_DEFINED 1
#define OBJC_ADDLOADIMAGEFUNC_DEFINED 1

/* Asked for names that no class has. Returns YES if it stored a class. */
typedef BOOL (*objc_hook_getClass)(const char *name, Class *cls);
OBJC_EXPORT void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *previous);
/* Asked by class_getImageName(). Returns YES if it stored a name. */
typedef BOOL (*objc_hook_getImageName)(Class cls, const char **name);
OBJC_EXPORT void objc_setHook_getImageName(objc_hook_getImageName hook,
                                           objc_hook_getImageName *previous);
/* Called with the ELF header of each image: now for those loaded, and then for each new one. */
typedef void (*objc_func_loadImage)(const void *header);
OBJC_EXPORT void objc_addLoadImageFunc(objc_func_loadImage function);

/* Sets the functions that receive, with all their arguments, messages that have no method. The
 * second serves methods that return a struct in memory, on x86-64. */
OBJC_EXPORT void objc_setForwardHandler(void *handler, void *stretHandler);

/* Called by a for-in loop whose collection has changed. Without a handler, stops the program. */
OBJC_EXPORT void objc_enumerationMutation(id collection);
/* If the handler returns, the loop goes on. */
OBJC_EXPORT void objc_setEnumerationMutationHandler(void (*handler)(id collection));

/* The characters of type encodings */

#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_BFLD 'b'
#define _C_BOOL 'B'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_PTR '^'
#define _C_CHARPTR '*'
#define _C_ATOM '%'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_UNION_B '('
#define _C_UNION_E ')'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_VECTOR '!'
#define _C_COMPLEX 'j'
#define _C_ATOMIC 'A'
#define _C_CONST 'r'
#define _C_IN 'n'
#define _C_INOUT 'N'
#define _C_OUT 'o'
#define _C_BYCOPY 'O'
#define _C_BYREF 'R'
#define _C_ONEWAY 'V'

#ifdef OBJRO_GNUSTEP
#include <objc/message.h>
#endif

#endif
