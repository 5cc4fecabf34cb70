// Just enough of a string for literals and descriptions. A framework brings its own.
#include "runtime/root/string.h"

#include "loader/format/hash.h"
#include "runtime/support/fatal.h"

#include <objro/spi.h>
#include <stdarg.h>
#include <stdio.h>

@implementation NSString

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
    if (![object isKindOfClass:[NSString class]] || [object length] != [self length]) return NO;
    return memcmp([object UTF8String], [self UTF8String], [self length]) == 0;
}

@end

@implementation NSConstantString

- (const char *)UTF8String
{
    return _bytes ? _bytes : "";
}
- (NSUInteger)length
{
    return _length;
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

NSString *string_with_format(const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    id string = must_have(class_createInstance([ObjroString class], size));
    vsnprintf(object_getIndexedIvars(string), size, format, again);
    va_end(again);
    va_end(arguments);
    return [string autorelease];
}
