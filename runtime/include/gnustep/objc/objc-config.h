/* One of libobjc2's headers. Here <objc/runtime.h> has what it declares. */
#include <objc/runtime.h>
