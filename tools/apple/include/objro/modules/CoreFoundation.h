/* The module CoreFoundation. A module map cannot name a header by the search path. */
#include <CoreFoundation/CoreFoundation.h>
