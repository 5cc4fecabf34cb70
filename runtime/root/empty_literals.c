// clang compiles `@[]` and `@{}` to loads of two variables, which on Apple's systems belong to
// CoreFoundation. Filling them at load would run a framework's +initialize in every process. So
// they point at zero-filled storage. On its first use, that becomes a copy of an empty collection
// that the framework makes. The original is kept, since the copy shares whatever it points at.
#include "runtime/root/empty_literals.h"

#include "runtime/class/realize.h"
#include "runtime/object/instance.h"

#include <objro/spi.h>
#include <string.h>

enum { WORDS = 30 };

// The first word is never a count word, so a GNUstep object here is counted in the table.
typedef struct {
    _Alignas(16) uintptr_t before;
    id original;
    uintptr_t words[WORDS];
} literal_t;

static literal_t array, dictionary;

// Weak, so that a framework's own win in a static link too.
EXPORT __attribute__((weak)) id __NSArray0__ = (id)array.words,
                                __NSDictionary0__ = (id)dictionary.words;

static void build_literal(literal_t *literal, const char *class_name, const char *maker)
{
    // The arguments after the selector are the objects, any keys, and the count.
    id (*make)(Class, SEL, void *, void *, void *) = (void *)objc_msgSend;
    void *pool = objc_autoreleasePoolPush();
    id original = objc_retain(
        make(objc_getRequiredClass(class_name), sel_registerName(maker), NULL, NULL, NULL));
    objc_autoreleasePoolPop(pool);
    Class cls = is_in_memory(original) ? class_realize(class_of(original)) : Nil;
    if (!cls || class_instance_size(cls) > sizeof literal->words)
        fatal("+[%s %s] gave no object that can serve as an empty literal", class_name, maker);

    lock_acquire(&runtime_lock);
    bool is_first = !literal->original;
    if (is_first) {
        literal->original = original;
        memcpy(&literal->words[1], (uintptr_t *)original + 1,
               class_instance_size(cls) - sizeof(uintptr_t));
        STORE(literal->words[0], isa_for_new_instance(cls), RELEASE);
    }
    lock_release(&runtime_lock);
    if (!is_first) objc_release(original);
}

bool empty_literal_build(const void *address)
{
    if (address == array.words)
        build_literal(&array, "NSArray", "arrayWithObjects:count:");
    else if (address == dictionary.words)
        build_literal(&dictionary, "NSDictionary", "dictionaryWithObjects:forKeys:count:");
    else
        return false;
    return true;
}
