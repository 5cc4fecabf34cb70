// objc_getClass and its kin, and the hook that a bridge may add to them.
#include "loader/format/hash.h"
#include "runtime/class/class_of.h"
#include "runtime/class/hooks.h"
#include "runtime/class/names.h"
#include "runtime/class/record.h"
#include "runtime/class/swift_name.h"
#include "runtime/support/memory.h"

static BOOL no_class(const char *name, Class *cls)
{
    (void)name;
    *cls = Nil;
    return NO;
}
static objc_hook_getClass get_class_hook = no_class;

// The names that this thread is asking the hook for, innermost first. The hook may look one of them
// up again, and must not be called for it then.
typedef struct question {
    uint64_t name;   // its hash
    uintptr_t frame; // where on the stack it was asked
    struct question *outer;
} question_t;
static THREAD_LOCAL question_t *questions;

// The stack grows down. A hook that left by longjmp leaves its question behind, so this drops all
// that were asked at or below the frame.
static void drop_questions(const uintptr_t *frame)
{
    for (question_t *question; (question = questions) && question->frame <= *frame; free(question))
        questions = question->outer;
}

static SLOW_PATH Class ask_hook(objc_hook_getClass hook, const char *name)
{
    __attribute__((cleanup(drop_questions))) const uintptr_t frame =
        (uintptr_t)__builtin_frame_address(0);
    drop_questions(&frame);
    question_t asked = {name_hash(name), frame, questions};
    for (const question_t *outer = questions; outer; outer = outer->outer)
        if (outer->name == asked.name) return Nil;
    *(questions = must_have(malloc(sizeof asked))) = asked;
    Class cls = Nil;
    return hook(name, &cls) ? cls : Nil;
}

static void *class_named(const char *name)
{
    return class_find(name);
}

static SLOW_PATH Class find_by_swift_name(const char *name)
{
    if (!swift_name_is_deep(name)) return swift_name_find(name, RUNTIME_NAME_CLASS, class_named);
    // The name has too many manglings to try, so this reads the name of every class instead.
    Class *all = objc_copyClassList(NULL), found = Nil;
    for (Class *cls = all; cls && *cls && !found; cls++) {
        const char *mangled = rel_target(&class_record(*cls)->name);
        char *readable = swift_name_demangle(mangled);
        if (readable && strcmp(readable, name) == 0) found = class_find(mangled);
        free(readable);
    }
    free(all);
    return found;
}

static NOINLINE Class find_slowly(const char *name)
{
    Class cls = class_find(name);
    if (cls) return cls;
    if (name[0] == '_' && build_static_class_named(name)) cls = class_find(name);
    if (!cls && strchr(name, '.')) cls = find_by_swift_name(name);
    objc_hook_getClass hook = LOAD(get_class_hook, ACQUIRE);
    return cls || hook == no_class ? cls : ask_hook(hook, name);
}

Class objc_getClass(const char *name)
{
    return name ? class_find_recent(name) ?: find_slowly(name) : Nil;
}

Class objc_lookUpClass(const char *name) __attribute__((alias("objc_getClass")));

Class objc_getRequiredClass(const char *name)
{
    Class cls = objc_getClass(name);
    if (!cls) fatal("class %s is required, but no image has it", name ? name : "(null)");
    return cls;
}

Class objc_getMetaClass(const char *name)
{
    return class_of((id)objc_getClass(name));
}

void objc_setHook_getClass(objc_hook_getClass hook, objc_hook_getClass *previous)
{
    HOLD(runtime_lock);
    *previous = get_class_hook; // before the hook can run
    STORE(get_class_hook, hook, RELEASE);
}
