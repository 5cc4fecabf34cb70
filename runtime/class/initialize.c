#include "runtime/class/initialize.h"

#include "runtime/class/realize.h"
#include "runtime/class/traits.h"
#include "runtime/class/tree.h"
#include "runtime/dispatch/lookup.h"
#include "runtime/dispatch/selector.h"
#include "runtime/support/thread.h"

#include <limits.h>

// A thread that runs, or waits for, a class's +initialize. These live on their threads' stacks,
// and runtime_lock guards them.
typedef struct task {
    Class cls;
    uintptr_t thread;
    struct task *next;
} task_t;

static task_t *running, *waiting;
static uint32_t endings;

static void remove_task(task_t **list, const task_t *task)
{
    while (*list != task)
        list = &(*list)->next;
    *list = task->next;
}

static const task_t *runner_of(Class cls)
{
    const task_t *task = running;
    while (task && task->cls != cls)
        task = task->next;
    return task;
}

// Two +initialize methods that message each other's classes on two threads would wait for ever.
// The later thread goes ahead instead, as it would if one thread ran both.
static bool waits_for_this_thread(const task_t *runner)
{
    while (runner && runner->thread != thread_id()) {
        const task_t *wait = waiting;
        while (wait && wait->thread != runner->thread)
            wait = wait->next;
        runner = wait ? runner_of(wait->cls) : NULL;
    }
    return runner;
}

static void wait_for_an_ending(Class cls)
{
    task_t task = {cls, thread_id(), waiting};
    waiting = &task;
    uint32_t seen = endings;
    lock_release(&runtime_lock);
    futex_wait(&endings, seen, 1);
    lock_acquire(&runtime_lock);
    remove_task(&waiting, &task);
}

// A class that finished inside its superclass's +initialize opens to other threads with it.
static void mark_ran(Class top)
{
    class_set_flags(top, RW_INITIALIZE_RAN);
    if (top->superclass && !(class_flags(top->superclass) & RW_INITIALIZED)) return;
    for (Class cls = top; cls;) {
        bool opens = (class_flags(cls) & (RW_INITIALIZE_RAN | RW_INITIALIZED)) == RW_INITIALIZE_RAN;
        if (opens) {
            tsan_release(cls);
            class_set_flags(cls->isa, RW_INITIALIZED);
            class_set_flags(cls, RW_INITIALIZED);
            traits_refresh(cls);
        }
        cls = tree_next(cls, top, !opens);
    }
}

// Runs when +initialize returns or throws.
static void finish(const task_t *task)
{
    HOLD(runtime_lock);
    remove_task(&running, task);
    mark_ran(task->cls);
    STORE(endings, endings + 1, RELAXED);
    if (waiting) futex_wake(&endings, INT_MAX);
}

// Whether this thread is to send +initialize. If so, the task is now running.
static bool begin(task_t *task)
{
    Class cls = task->cls;
    HOLD(runtime_lock);
    for (const task_t *runner; (runner = runner_of(cls)); wait_for_an_ending(cls))
        if (waits_for_this_thread(runner)) return false;
    if (class_flags(cls) & RW_INITIALIZE_LOST)
        fatal("+[%s initialize] was running on another thread when this process forked, so the "
              "child cannot use the class",
              (const char *)rel_follow(&class_ro(cls)->name));
    if (class_flags(cls) & RW_INITIALIZE_RAN) return false;
    if (!(class_flags(cls->isa) & RW_CUSTOM_INITIALIZE)) {
        mark_ran(cls);
        return false;
    }
    task->next = running;
    running = task;
    return true;
}

static void finish_scoped(task_t *const *task)
{
    finish(*task);
}

void class_initialize(Class cls)
{
    cls = class_ready(class_nonmeta(cls));
    if (class_flags(cls) & RW_INITIALIZED) {
        tsan_acquire(cls);
        return;
    }
    if (class_superclass(cls)) class_initialize(class_superclass(cls));
    task_t task = {cls, thread_id(), NULL};
    if (!begin(&task)) return;
    __attribute__((cleanup(finish_scoped), unused)) task_t *const scope = &task;
    IMP imp = imp_if_any(cls->isa, sels.initialize); // a root class of one's own may have none
    if (imp) ((void (*)(Class, SEL))imp)(cls, sels.initialize);
}

void initialize_after_fork(void)
{
    waiting = NULL;
    for (task_t **link = &running; *link;) {
        if ((*link)->thread == thread_id()) {
            link = &(*link)->next;
        } else {
            class_set_flags((*link)->cls, RW_INITIALIZE_LOST);
            *link = (*link)->next;
        }
    }
}
