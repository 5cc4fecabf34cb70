// The tables and calls that the scripts in tools/debug/ use.
#include "runtime/debug/debugger.h"

#include "loader/format/encoding.h"
#include "runtime/class/class_of.h"
#include "runtime/class/selector.h"
#include "runtime/object/tagged.h"

#include <objc/message.h>
#include <objro/spi.h>
#include <stdlib.h>
#include <string.h>

const debugger_tables_t objro_debugger_tables = {tag_classes, &objro_tag_scramble,
                                                 &registered_selectors};

enum { MOST_FORWARDS = 16, FIRST_ARGUMENT = 2 };

// The argument is passed even to a method that takes none.
static void *send_if_known(id object, const char *name, uintptr_t argument)
{
    SEL sel = sel_registerName(name);
    if (!class_respondsToSelector(object_getClass(object), sel)) return NULL;
    return ((void *(*)(id, SEL, uintptr_t))(IMP){objc_msgSend})(object, sel, argument);
}

typedef struct {
    char text[64];
    size_t count;
} letters_t;

// A vector has an empty encoding.
static void add_letter(letters_t *letters, const char *type, size_t length)
{
    size_t qualifiers = strspn(type, "rnNoORVA");
    if (letters->count + 1 < sizeof letters->text)
        letters->text[letters->count++] = qualifiers < length ? type[qualifiers] : _C_VECTOR;
}

static void add_method_letters(letters_t *letters, Method method)
{
    size_t position = 0;
    for (signature_t at = {.rest = method_getTypeEncoding(method)}; signature_next(&at); position++)
        if (position == 0 || position > FIRST_ARGUMENT) add_letter(letters, at.type, at.length);
}

static void add_signature_letters(letters_t *letters, id signature)
{
    const char *type = send_if_known(signature, "methodReturnType", 0);
    uintptr_t count = (uintptr_t)send_if_known(signature, "numberOfArguments", 0);
    for (uintptr_t i = FIRST_ARGUMENT; type; i++) {
        add_letter(letters, type, strlen(type));
        type = i < count ? send_if_known(signature, "getArgumentTypeAtIndex:", i) : NULL;
    }
}

const char *objro_debugger_signature(id receiver, SEL sel)
{
    static letters_t letters;
    letters = (letters_t){0};
    void *pool = objc_autoreleasePoolPush();
    for (int i = 0; receiver && !letters.count && i < MOST_FORWARDS; i++) {
        // As a send would, this runs +initialize, which may add the method.
        class_getMethodImplementation(object_getClass(receiver), sel);
        Method method = class_getInstanceMethod(object_getClass(receiver), sel);
        id target =
            method ? nil : send_if_known(receiver, "forwardingTargetForSelector:", (uintptr_t)sel);
        if (method)
            add_method_letters(&letters, method);
        else if (!target)
            add_signature_letters(
                &letters, send_if_known(receiver, "methodSignatureForSelector:", (uintptr_t)sel));
        receiver = target;
    }
    objc_autoreleasePoolPop(pool);
    return letters.count ? letters.text : NULL;
}

// It has a pool of its own, so that looking at an object leaves nothing in the program's.
const char *objro_debugger_describe(id object)
{
    static char *last;
    void *pool = objc_autoreleasePoolPush();
    id string =
        send_if_known(object, "debugDescription", 0) ?: send_if_known(object, "description", 0);
    const char *text = send_if_known(string, "UTF8String", 0);
    free(last);
    last = text ? strdup(text) : NULL;
    objc_autoreleasePoolPop(pool);
    return last;
}
