// Just enough of a string for literals and descriptions. A framework brings its own.
#include "runtime/root/string.h"

#include "loader/format/hash.h"
#include "loader/format/literal.h"
#include "runtime/support/memory.h"

#include <objro/spi.h>
#include <stdarg.h>
#include <stdio.h>

@implementation NSString

+ (instancetype)stringWithUTF8String:(const char *)text
{
    return text ? string_with_format("%s", text) : nil;
}

- (const char *)UTF8String
{
    return "";
}
- (NSUInteger)length
{
    return 0;
}
- (NSUInteger)hash
{
    return name_hash_bytes([self UTF8String], [self length]);
}
- (NSString *)description
{
    return self;
}
- (id)copyWithZone:(struct _NSZone *)zone
{
    return [self retain];
}

- (BOOL)isEqual:(id)object
{
    return [object isKindOfClass:[NSString class]] && [self isEqualToString:object];
}
- (BOOL)isEqualToString:(NSString *)other
{
    return other && [other length] == [self length] &&
           memcmp([other UTF8String], [self UTF8String], [self length]) == 0;
}

@end

@implementation NSConstantString

- (const char *)UTF8String
{
    return literal_narrowed((const void *)self).bytes ?: "";
}
- (NSUInteger)length
{
    return literal_narrowed((const void *)self).size;
}

- (instancetype)retain
{
    return self;
}
- (oneway void)release
{
}
- (instancetype)autorelease
{
    return self;
}
- (NSUInteger)retainCount
{
    return NSUIntegerMax;
}
- (BOOL)_tryRetain
{
    return YES;
}
- (BOOL)_isDeallocating
{
    return NO;
}

@end

// Its text follows its ivars.
__attribute__((visibility("hidden")))
@interface ObjroString : NSString
@end

@implementation ObjroString

- (const char *)UTF8String
{
    return object_getIndexedIvars(self);
}
- (NSUInteger)length
{
    return strlen([self UTF8String]);
}

@end

@interface NSString (Framework)
+ (id)stringWithUTF8String:(const char *)text;
@end

NSString *string_with_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) < 0) out_of_memory();
    va_end(arguments);
    // A framework's code expects strings of its own kind.
    Class named = objc_getClass("NSString");
    id string;
    if (named != class_getSuperclass([ObjroString class]) &&
        class_getClassMethod(named, @selector(stringWithUTF8String:))) {
        string = [named stringWithUTF8String:text];
    } else {
        string =
            [(id)must_have(class_createInstance([ObjroString class], text_size(text))) autorelease];
        strcpy(object_getIndexedIvars(string), text);
    }
    free(text);
    return string;
}
