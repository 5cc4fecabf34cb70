/* An older name for these two headers. */
#include <objc/message.h>
#include <objc/runtime.h>
