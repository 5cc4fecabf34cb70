/* The marks of <Availability.h>, and those that hold on every system. */
#ifndef OBJRO_APPLE_AVAILABILITYMACROS_H
#define OBJRO_APPLE_AVAILABILITYMACROS_H

#include <Availability.h>

#define DEPRECATED_ATTRIBUTE __attribute__((__deprecated__))
#define DEPRECATED_MSG_ATTRIBUTE(message) __attribute__((__deprecated__(message)))
#define UNAVAILABLE_ATTRIBUTE __attribute__((__unavailable__))
#define WEAK_IMPORT_ATTRIBUTE __attribute__((__weak__))

#endif
