/* The calls that mean one thing on Apple's runtime and another on libobjc2. Under `objro-cc
 * -fgnustep` each gets another symbol, so that both meanings can be had in one process. The
 * manual's page on GNUstep says how they differ. <objc/objc-api.h> includes this. */
#ifndef OBJRO_MEANINGS_H
#define OBJRO_MEANINGS_H

#pragma redefine_extname class_addProperty class_addProperty_gnustep
#pragma redefine_extname class_conformsToProtocol objro_gnustep_class_conforms
#pragma redefine_extname class_getClassMethod class_getClassMethod_gnustep
#pragma redefine_extname class_getInstanceMethod class_getInstanceMethod_gnustep
#pragma redefine_extname class_getMethodImplementation class_getMethodImplementation_gnustep
#pragma redefine_extname class_respondsToSelector class_respondsToSelector_gnustep
#pragma redefine_extname ivar_getTypeEncoding ivar_getTypeEncoding_gnustep
#pragma redefine_extname objc_allocateClassPair objc_allocateClassPair_gnustep
#pragma redefine_extname objc_autorelease _objc_rootAutorelease
#pragma redefine_extname objc_autoreleasePoolPop objc_autoreleasePoolPop_gnustep
#pragma redefine_extname objc_getAssociatedObject objc_getAssociatedObject_gnustep
#pragma redefine_extname objc_getClass objc_getClass_gnustep
#pragma redefine_extname objc_getClassList objc_getClassList_gnustep
#pragma redefine_extname objc_getMetaClass objc_getMetaClass_gnustep
#pragma redefine_extname objc_getRequiredClass objc_getRequiredClass_gnustep
#pragma redefine_extname objc_initWeak objc_initWeak_gnustep
#pragma redefine_extname objc_retain objc_retain_gnustep
#pragma redefine_extname objc_retainAutorelease objc_retainAutorelease_gnustep
#pragma redefine_extname objc_retainAutoreleaseReturnValue objc_retainAutorelease_gnustep
#pragma redefine_extname objc_storeStrong objc_storeStrong_gnustep
#pragma redefine_extname objc_storeWeak objc_storeWeak_gnustep
#pragma redefine_extname object_copy object_copy_gnustep
#pragma redefine_extname object_getInstanceVariable object_getInstanceVariable_gnustep
#pragma redefine_extname object_getIvar object_getIvar_gnustep
#pragma redefine_extname object_setClass object_setClass_gnustep
#pragma redefine_extname object_setInstanceVariable object_setInstanceVariable_gnustep

/* The calls that clang writes by itself take no note of the pragma, so the assembler is told. */
#ifdef __OBJC__
__asm__(".set objc_autoreleasePoolPop, objc_autoreleasePoolPop_gnustep\n"
        ".set objc_initWeak, objc_initWeak_gnustep\n"
        ".set objc_storeWeak, objc_storeWeak_gnustep\n"
        ".set objc_msgSendSuper2, objc_msgSendSuper2_gnustep\n"
#ifdef __x86_64__
        ".set objc_msgSendSuper2_stret, objc_msgSendSuper2_stret_gnustep\n"
#endif
        /* Base measures an object by asking malloc about the word before it. */
        ".set malloc_usable_size, objc_usableSize_gnustep");
/* Without ARC, this call is what the message -retain becomes. ARC copies blocks for itself. */
#if !__has_feature(objc_arc)
__asm__(".set objc_retain, objc_retain_gnustep");
#endif
#endif

#endif
