// @synchronized keeps nothing for an object that is not locked. Each stripe has one thin lock,
// taken with a single instruction. If that is in use, a thread makes a fat lock for the object;
// while a stripe has any fat lock, its thin one is not taken.
#include "runtime/object/sync.h"

#include "runtime/object/stripe.h"
#include "runtime/support/thread.h"

#include <limits.h>
#include <objc/objc-sync.h>
#include <stdlib.h>

enum { OWNER_LOST = 1, SPINS = 200 }; // a lost owner did not survive a fork

typedef struct {
    uintptr_t owner;
    size_t depth; // of entries beyond the first
} holding_t;

typedef struct {
    lock_t lock;
    holding_t holding;
    size_t users;
} fat_t;

static struct monitor {
    _Alignas(64) uintptr_t thin; // the object that holds the thin lock, or 0
    holding_t holding;
    uint32_t fat_users, sleepers;
    map_t fats; // by object; the stripe's lock guards this
} monitors[STRIPE_COUNT];

static inline bool take_thin(struct monitor *monitor, uintptr_t object)
{
    uintptr_t free = 0;
    if (likely(!__libc_single_threaded))
        return __atomic_compare_exchange_n(&monitor->thin, &free, object, false, __ATOMIC_SEQ_CST,
                                           __ATOMIC_RELAXED);
    return !monitor->thin && (monitor->thin = object);
}

static inline void drop_thin(struct monitor *monitor)
{
    STORE(monitor->thin, 0, RELEASE);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (unlikely(LOAD(monitor->sleepers, RELAXED))) futex_wake((uint32_t *)&monitor->thin, INT_MAX);
}

static inline bool is_mine(const holding_t *holding)
{
    return LOAD(holding->owner, RELAXED) == thread_id();
}

static inline bool holds_thin(const struct monitor *monitor, id object)
{
    return is_mine(&monitor->holding) && LOAD(monitor->thin, RELAXED) == (uintptr_t)object;
}

// TSan takes only addresses, which tagged pointers and accessors' odd keys are not.
static void *tsan_key(id object)
{
    bool is_address = (intptr_t)object > 0 && !((uintptr_t)object & 1);
    return is_address ? (void *)object : &monitors[stripe_index(object)];
}

static inline int hold(holding_t *holding, id object)
{
    STORE(holding->owner, thread_id(), RELAXED);
    if (under_tsan()) tsan_acquire(tsan_key(object));
    return OBJC_SYNC_SUCCESS;
}

// Whether that was the outermost exit.
static inline bool let_go(holding_t *holding, id object)
{
    if (unlikely(holding->depth)) {
        holding->depth--;
        return false;
    }
    if (under_tsan()) tsan_release(tsan_key(object));
    STORE(holding->owner, 0, RELAXED);
    return true;
}

static void check_not_lost(const holding_t *holding, id object)
{
    if (LOAD(holding->owner, RELAXED) == OWNER_LOST)
        fatal("another thread was synchronized on %p when this process forked", (void *)object);
}

static void wait_for_thin(struct monitor *monitor, id object)
{
    for (unsigned spins = 0; spins < SPINS; spins++)
        if (LOAD(monitor->thin, SEQ_CST) != (uintptr_t)object) return;
    check_not_lost(&monitor->holding, object);
    __atomic_fetch_add(&monitor->sleepers, 1, __ATOMIC_SEQ_CST);
    for (unsigned round = 0; LOAD(monitor->thin, SEQ_CST) == (uintptr_t)object; round++)
        futex_wait((uint32_t *)&monitor->thin, (uintptr_t)object, round);
    __atomic_fetch_sub(&monitor->sleepers, 1, __ATOMIC_RELAXED);
}

static __attribute__((noinline)) int enter_slowly(struct monitor *monitor, id object)
{
    if (holds_thin(monitor, object)) {
        monitor->holding.depth++;
        return OBJC_SYNC_SUCCESS;
    }
    stripe_t *stripe = stripe_lock(object);
    fat_t *fat = map_get(&monitor->fats, (uintptr_t)object);
    if (!fat) map_put(&monitor->fats, (uintptr_t)object, fat = must_calloc(1, sizeof *fat));
    fat->users++;
    __atomic_fetch_add(&monitor->fat_users, 1, __ATOMIC_SEQ_CST);
    lock_release(&stripe->lock);

    if (is_mine(&fat->holding)) {
        fat->holding.depth++;
        return OBJC_SYNC_SUCCESS;
    }
    check_not_lost(&fat->holding, object);
    lock_acquire(&fat->lock);
    wait_for_thin(monitor, object);
    return hold(&fat->holding, object);
}

int objc_sync_enter(id object)
{
    if (unlikely(!object)) return OBJC_SYNC_SUCCESS;
    struct monitor *monitor = &monitors[stripe_index(object)];
    if (likely(!LOAD(monitor->fat_users, RELAXED) && take_thin(monitor, (uintptr_t)object))) {
        if (likely(!LOAD(monitor->fat_users, SEQ_CST))) return hold(&monitor->holding, object);
        drop_thin(monitor);
    }
    return enter_slowly(monitor, object);
}

static __attribute__((noinline)) int exit_fat(struct monitor *monitor, id object)
{
    HOLD(stripes[stripe_index(object)].lock);
    fat_t *fat = map_get(&monitor->fats, (uintptr_t)object);
    if (!fat || !is_mine(&fat->holding)) return OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
    if (let_go(&fat->holding, object)) lock_release(&fat->lock);
    __atomic_fetch_sub(&monitor->fat_users, 1, __ATOMIC_RELEASE);
    if (!--fat->users) free(map_remove(&monitor->fats, (uintptr_t)object));
    return OBJC_SYNC_SUCCESS;
}

int objc_sync_exit(id object)
{
    if (unlikely(!object)) return OBJC_SYNC_SUCCESS;
    struct monitor *monitor = &monitors[stripe_index(object)];
    if (unlikely(!holds_thin(monitor, object))) return exit_fat(monitor, object);
    if (let_go(&monitor->holding, object)) drop_thin(monitor);
    return OBJC_SYNC_SUCCESS;
}

// Whether the lock is now free: no thread was inside it.
static bool settle_after_fork(holding_t *holding)
{
    if (holding->owner && !is_mine(holding)) holding->owner = OWNER_LOST;
    return !holding->owner;
}

void sync_after_fork(void)
{
    for (struct monitor *monitor = monitors; monitor < monitors + STRIPE_COUNT; monitor++) {
        if (monitor->sleepers) monitor->sleepers = 0;
        if (monitor->thin && settle_after_fork(&monitor->holding)) monitor->thin = 0;
        MAP_EACH (entry, &monitor->fats) {
            fat_t *fat = entry->value;
            if (settle_after_fork(&fat->holding)) fat->lock = (lock_t){0};
        }
    }
}
