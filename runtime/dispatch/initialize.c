// Runs each class's +initialize once, superclasses first, while other threads that need it wait.
#include "runtime/dispatch/initialize.h"

#include "runtime/class/realize.h"
#include "runtime/class/selector.h"
#include "runtime/class/traits.h"
#include "runtime/class/tree.h"
#include "runtime/dispatch/search.h"
#include "runtime/support/memory.h"

#include <limits.h>

// A +initialize that is running. It is on the heap, since the method may leave by longjmp.
// runtime_lock guards these.
typedef struct run {
    Class cls;
    uintptr_t thread;
    Class awaited;    // the class that its thread is waiting for, if any
    bool has_waiters; // they sleep on the class's flags, which change when it ends
    struct run *next;
} run_t;

static run_t *runs;

static run_t *run_of(Class cls)
{
    run_t *run = runs;
    while (run && run->cls != cls)
        run = run->next;
    return run;
}

// Whether the run is this thread's, or waits for one that is. Two +initialize methods that message
// each other's classes on two threads would wait for ever. The later thread goes ahead instead, as
// it would if one thread ran both.
static bool depends_on_this_thread(const run_t *run)
{
    while (run && run->thread != thread_id())
        run = run_of(run->awaited);
    return run;
}

static void note_awaited(Class cls)
{
    for (run_t *run = runs; run; run = run->next)
        if (run->thread == thread_id()) run->awaited = cls;
}

// Drops runtime_lock while it sleeps. It may return early.
static void wait_for_run(run_t *run)
{
    uint32_t *flags = &class_rw(run->cls)->flags, seen = class_flags(run->cls);
    run->has_waiters = true;
    note_awaited(run->cls);
    lock_release(&runtime_lock);
    futex_wait(flags, seen, NULL);
    lock_acquire(&runtime_lock);
    note_awaited(Nil);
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
            class_set_flags(class_own_meta(cls), RW_INITIALIZED);
            class_set_flags(cls, RW_INITIALIZED);
            traits_refresh(cls);
        }
        cls = tree_next(cls, top, !opens);
    }
}

static void end_run(run_t **link)
{
    run_t *run = *link;
    *link = run->next;
    mark_ran(run->cls);
    if (run->has_waiters) futex_wake(&class_rw(run->cls)->flags, INT_MAX);
    free(run);
}

// Called when +initialize returns or throws.
static void end_own_run(run_t *const *run)
{
    if (!*run) return;
    HOLD(runtime_lock);
    run_t **link = &runs;
    while (*link != *run)
        link = &(*link)->next;
    end_run(link);
}

// A new run, if this thread is the one to send +initialize.
static run_t *start_run(Class cls)
{
    HOLD(runtime_lock);
    for (run_t *other; (other = run_of(cls)); wait_for_run(other))
        if (depends_on_this_thread(other)) return NULL;
    if (class_flags(cls) & RW_INITIALIZE_LOST)
        fatal("+[%s initialize] was running on another thread when this process forked, so the "
              "child cannot use the class",
              class_ro_name(cls));
    if (class_flags(cls) & RW_INITIALIZE_RAN) return NULL;
    if (!(class_flags(class_own_meta(cls)) & RW_CUSTOM_INITIALIZE)) {
        mark_ran(cls);
        return NULL;
    }
    run_t *run = must_have(malloc(sizeof *run));
    *run = (run_t){cls, thread_id(), .next = runs};
    return runs = run;
}

void class_initialize(Class cls)
{
    if (likely(class_flags(cls) & RW_INITIALIZED) && !tsan_is_loaded()) return;
    cls = class_ready(class_nonmeta(cls));
    if (class_flags(cls) & RW_INITIALIZED) {
        tsan_acquire(cls);
        return;
    }
    if (class_superclass(cls)) class_initialize(class_superclass(cls));
    __attribute__((cleanup(end_own_run))) run_t *const run = start_run(cls);
    if (!run) return;
    thread_watch_exit();
    IMP imp = imp_if_any(class_own_meta(cls), sels.initialize); // another root may have none
    if (imp) ((void (*)(Class, SEL))imp)(cls, sels.initialize);
}

void initialize_end_thread(void)
{
    HOLD(runtime_lock);
    for (run_t **link = &runs; *link;) {
        if ((*link)->thread == thread_id())
            end_run(link);
        else
            link = &(*link)->next;
    }
}

void initialize_after_fork(void)
{
    for (run_t **link = &runs, *run; (run = *link);) {
        if (run->thread == thread_id()) {
            link = &run->next;
            continue;
        }
        class_set_flags(run->cls, RW_INITIALIZE_LOST);
        *link = run->next;
        free(run);
    }
}
