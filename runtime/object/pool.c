// Autorelease pools, and handing a returned object straight to its caller. A thread's pools are
// one stack of objects, with each pool's token where it starts.
#include "runtime/object/pool.h"

#include "runtime/dispatch/send.h"
#include "runtime/object/count.h"
#include "runtime/object/retain.h"
#include "runtime/object/thread_state.h"
#include "runtime/support/memory.h"

#include <objro/spi.h>

enum { FIRST_CAPACITY = 64, KEEP_CAPACITY = 1 << 14, PREFETCH_DISTANCE = 8 };

// The low bits of an entry. The first marks a token. The second marks an object that has its own
// -autorelease and has yet to be sent it: see hand_off_to_claim.
enum { POOL_START = 1, OWES_AUTORELEASE = 2 };

// From the top, a token has its thread's serial number, a count of that thread's pools, and its
// place in the stack. So one that is stale or another thread's matches nothing.
enum { TOKEN_THREAD_SHIFT = 42, TOKEN_COUNT_SHIFT = 32, TOKEN_PLACE_SHIFT = 1 };

// The most code between a call and the claim of its result: a move or marker, and the claim's call.
#ifdef __x86_64__
enum { CLAIM_DISTANCE = 9 };
#else
enum { CLAIM_DISTANCE = 8 };
#endif

static THREAD_LOCAL bool pools_have_ended;

static size_t depth(const thread_state_t *thread)
{
    return thread->pool_top - thread->pool_base;
}

static bool is_pool_start(id entry)
{
    return (uintptr_t)entry & POOL_START;
}

static id object_in(id entry)
{
    return (id)((uintptr_t)entry & ~(uintptr_t)OWES_AUTORELEASE);
}

static void resize_stack(thread_state_t *thread, size_t capacity)
{
    if (capacity > UINT32_MAX) fatal("a thread has 2^31 autoreleased objects");
    size_t used = depth(thread);
    thread->pool_base = must_realloc(thread->pool_base, capacity, sizeof(id));
    thread->pool_top = thread->pool_base + used;
    thread->pool_limit = thread->pool_base + capacity;
}

static SLOW_PATH id grow_and_add(id entry)
{
    thread_state_t *thread = thread_state_own();
    resize_stack(thread, thread->pool_base ? 2 * depth(thread) : FIRST_CAPACITY);
    return *thread->pool_top++ = entry;
}

static inline id add_entry(id entry)
{
    thread_state_t *thread = thread_state;
    if (unlikely(thread->pool_top == thread->pool_limit)) return grow_and_add(entry);
    return *thread->pool_top++ = entry;
}

// In a large pool most objects have left the CPU's cache. A token is no address, and to prefetch
// one would cost a walk of the page tables.
static void prefetch_entry(id entry)
{
    if (!is_pool_start(entry)) __builtin_prefetch(entry, true);
}

// A release may add to the pool, and move it.
static void drain_to(thread_state_t *thread, size_t count)
{
    while (depth(thread) > count) {
        id entry = *--thread->pool_top;
        *thread->pool_top = nil; // a stale pointer would hide a leak from a checker
        if (depth(thread) >= count + PREFETCH_DISTANCE)
            prefetch_entry(thread->pool_top[-PREFETCH_DISTANCE]);
        if (likely(!((uintptr_t)entry & (POOL_START | OWES_AUTORELEASE))))
            objc_release(entry);
        else if (!is_pool_start(entry))
            objc_autorelease(object_in(entry));
    }
}

void *objc_autoreleasePoolPush(void)
{
    thread_state_t *thread = thread_state;
    if (unlikely(!thread->pool_base)) thread = thread_state_own();
    uintptr_t count = thread->pools_pushed++ % (1 << (TOKEN_THREAD_SHIFT - TOKEN_COUNT_SHIFT));
    return add_entry((id)((uintptr_t)thread->serial << TOKEN_THREAD_SHIFT |
                          count << TOKEN_COUNT_SHIFT | depth(thread) << TOKEN_PLACE_SHIFT |
                          POOL_START));
}

static size_t place_of(const void *token)
{
    return (uint32_t)(uintptr_t)token >> TOKEN_PLACE_SHIFT;
}

static void pop_to(thread_state_t *thread, size_t place)
{
    drain_to(thread, place);
    size_t capacity = thread->pool_limit - thread->pool_base;
    if (unlikely(capacity > KEEP_CAPACITY) && place < capacity / 4)
        resize_stack(thread, 2 * place + KEEP_CAPACITY / 2);
}

void objc_autoreleasePoolPop(void *pool)
{
    thread_state_t *thread = thread_state;
    if (likely(place_of(pool) < depth(thread) && thread->pool_base[place_of(pool)] == pool))
        pop_to(thread, place_of(pool));
    else if (!pools_have_ended) // a pthread key's destructor may pop a pool after that
        fatal("autorelease pool %p was already popped, or is another thread's", pool);
}

void pool_pop_by_place(void *pool)
{
    thread_state_t *thread = thread_state;
    uintptr_t own = (uintptr_t)thread->serial << TOKEN_THREAD_SHIFT;
    if (!pool || !(((uintptr_t)pool ^ own) >> TOKEN_THREAD_SHIFT)) pop_to(thread, place_of(pool));
}

void *_objc_autoreleasePoolPush(void) __attribute__((alias("objc_autoreleasePoolPush")));
void _objc_autoreleasePoolPop(void *pool) __attribute__((alias("objc_autoreleasePoolPop")));

void pools_end(void)
{
    drain_to(thread_state, 0);
    free(thread_state->pool_base);
    pools_have_ended = true;
}

size_t pools_count(id object)
{
    size_t count = 0;
    for (const id *entry = thread_state->pool_base; entry != thread_state->pool_top; entry++)
        count += object ? object_in(*entry) == object : !is_pool_start(*entry);
    return count;
}

void _objc_autoreleasePoolPrint(void)
{
    const thread_state_t *thread = thread_state;
    inform("this thread's autorelease pools, oldest first:");
    for (size_t i = 0; i < depth(thread); i++) {
        id entry = object_in(thread->pool_base[i]);
        if (is_pool_start(entry))
            inform("pool");
        else
            inform("  %s %p", class_getName(class_of(entry)), (void *)entry);
    }
}

// The pool would outlive a dying object.
id _objc_rootAutorelease(id object)
{
    if (!is_in_memory(object)) return object;
    return likely(count_if_fast(object, 0).word) || !count_is_dying(object) ? add_entry(object)
                                                                            : object;
}

static NOINLINE id autorelease_slowly(id object)
{
    if (object_counts_for_itself(object)) return SEND(id, object, autorelease);
    return object_isClass(object) ? object : _objc_rootAutorelease(object);
}

static inline id autorelease_by_class(id object)
{
    return object_is_known_to_count(object) ? send_to_instance(object, sels.autorelease)
                                            : autorelease_slowly(object);
}

id objc_autorelease(id object)
{
    if (!is_in_memory(object)) return object;
    return likely(count_if_fast(object, FAST_RETAIN_RELEASE).word) ? add_entry(object)
                                                                   : autorelease_by_class(object);
}

id objc_retainAutorelease(id object)
{
    return objc_autorelease(objc_retain(object));
}

static void note_hand_off(thread_state_t *thread, void *site)
{
    thread->hand_off_site = (uintptr_t)site;
    thread->hand_off_top = thread->pool_top;
}

// Whether the code that a function returns to starts as a claim does.
static bool may_be_claim(const void *site)
{
#ifdef __x86_64__
    const uint8_t *code = site; // mov rdi, rax; and then a call
    return code[0] == 0x48 && code[1] == 0x89 && code[2] == 0xc7 &&
           (code[3] == 0xe8 || code[3] == 0xff);
#else
    return *(const uint32_t *)site == 0xaa1d03fd; // mov x29, x29
#endif
}

// A result that is claimed is never sent -autorelease. So the message waits in the pool, and is
// sent when that is drained.
static NOINLINE id hand_off_to_claim(id object, void *site)
{
    size_t before = depth(thread_state);
    if (count_if_fast(object, FAST_KNOWN_TO_OVERRIDE).word)
        add_entry((id)((uintptr_t)object | OWES_AUTORELEASE));
    else
        objc_autorelease(object);
    if (depth(thread_state) > before) note_hand_off(thread_state, site);
    return object;
}

static inline id hand_off_slowly(id object, void *site)
{
    return may_be_claim(site) ? hand_off_to_claim(object, site) : objc_autorelease(object);
}

// The object really is autoreleased, so nothing is owed if no one claims it.
static inline id hand_off(id object, void *site)
{
    if (unlikely(!is_in_memory(object))) return object;
    thread_state_t *thread = thread_state;
    if (unlikely(!count_if_fast(object, FAST_RETAIN_RELEASE).word ||
                 thread->pool_top == thread->pool_limit))
        return hand_off_slowly(object, site);
    *thread->pool_top++ = object;
    note_hand_off(thread, site);
    return object;
}

// Takes the object back out of the pool, if the call just before this one handed it off.
static inline bool claim(id object, void *site)
{
    thread_state_t *thread = thread_state;
    if ((uintptr_t)site - thread->hand_off_site > CLAIM_DISTANCE) return false;
    thread->hand_off_site = 0;
    if (thread->hand_off_top != thread->pool_top || object_in(thread->pool_top[-1]) != object)
        return false;
    *--thread->pool_top = nil;
    return true;
}

id objc_autoreleaseReturnValue(id object)
{
    return hand_off(object, __builtin_return_address(0));
}

id objc_retainAutoreleaseReturnValue(id object)
{
    return hand_off(objc_retain(object), __builtin_return_address(0));
}

id objc_retainAutoreleasedReturnValue(id object)
{
    return claim(object, __builtin_return_address(0)) ? object : objc_retain(object);
}

id objc_claimAutoreleasedReturnValue(id object)
    __attribute__((alias("objc_retainAutoreleasedReturnValue")));

id objc_unsafeClaimAutoreleasedReturnValue(id object)
{
    if (claim(object, __builtin_return_address(0))) objc_release(object);
    return object;
}
