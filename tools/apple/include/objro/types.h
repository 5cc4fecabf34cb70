/* For want of CoreBase: the Mac's names for plain numbers. */
#ifndef OBJRO_APPLE_TYPES_H
#define OBJRO_APPLE_TYPES_H

typedef signed char SInt8;
typedef short SInt16, OSErr;
typedef int SInt32, OSStatus;
typedef long long SInt64;
typedef unsigned char UInt8, Boolean, Byte;
typedef unsigned short UInt16, UniChar;
typedef unsigned int UInt32, FourCharCode;
typedef unsigned long long UInt64;
typedef float Float32;
typedef double Float64;

#endif
