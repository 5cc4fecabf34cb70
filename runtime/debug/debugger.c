// The tables and calls that the scripts in tools/debug/ use.
#include "runtime/debug/debugger.h"

#include "runtime/class/class_of.h"
#include "runtime/class/selector.h"
#include "runtime/object/tagged.h"

#include <objc/message.h>
#include <objro/spi.h>
#include <stdlib.h>
#include <string.h>

const debugger_tables_t objro_debugger_tables = {tag_classes, &objro_tag_scramble,
                                                 &registered_selectors};

static void *send_if_known(id object, const char *name)
{
    SEL sel = sel_registerName(name);
    if (!class_respondsToSelector(object_getClass(object), sel)) return NULL;
    return ((void *(*)(id, SEL))(IMP){objc_msgSend})(object, sel);
}

// It has a pool of its own, so that looking at an object leaves nothing in the program's.
const char *objro_debugger_describe(id object)
{
    static char *last;
    void *pool = objc_autoreleasePoolPush();
    id string = send_if_known(object, "debugDescription") ?: send_if_known(object, "description");
    const char *text = send_if_known(string, "UTF8String");
    free(last);
    last = text ? strdup(text) : NULL;
    objc_autoreleasePoolPop(pool);
    return last;
}
