/* Listing a class's categories. Lists follow the rules at the top of <objc/runtime.h>. */
#ifndef OBJRO_CATEGORY_H
#define OBJRO_CATEGORY_H

#include <objc/runtime.h>

/* The class's categories, from every loaded image. */
OBJC_EXPORT Category *class_copyCategoryList(Class cls, unsigned *count);
/* The name between the category's parentheses. */
OBJC_EXPORT const char *category_getName(Category category);
/* The class that it extends. */
OBJC_EXPORT Class category_getClass(Category category);
/* Its instance methods, or its class methods. */
OBJC_EXPORT Method *category_copyMethodList(Category category, BOOL instanceMethods,
                                            unsigned *count);
/* The protocols that it adopts. */
OBJC_EXPORT Protocol *OBJRO_UNRETAINED *category_copyProtocolList(Category category,
                                                                  unsigned *count);

#endif
