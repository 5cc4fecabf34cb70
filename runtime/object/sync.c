// @synchronized keeps nothing for an object that is not locked.
//
// Each stripe has one thin lock, which a thread takes by storing its object there. If that is in
// use, the thread makes a fat lock for the object instead. One object must not be locked both ways
// at once. So a thread that takes the thin lock then checks that the stripe has no fat one, and a
// thread that takes a fat lock then waits until the thin one is not its object's. Both use
// sequentially consistent order, so at least one of the two sees the other.
#include "runtime/object/sync.h"

#include "runtime/object/stripe.h"
#include "runtime/support/memory.h"

#include <limits.h>
#include <objc/objc-sync.h>

enum { OWNER_LOST = 1, SPINS = 200 }; // a lost owner did not survive a fork

typedef struct {
    uintptr_t owner;
    size_t depth; // of entries beyond the first
} holding_t;

typedef struct {
    lock_t lock;
    holding_t holding;
    size_t users; // entries that are under way or waiting
} fat_t;

typedef struct {
    _Alignas(64) uintptr_t thin; // the object that holds the thin lock, or 0
    holding_t holding;
    sleepers_t sleepers; // for the thin lock
    uint32_t fat_users;  // of all its fat locks together
    map_t fats;          // by object; the stripe's lock guards this
} monitor_t;

static monitor_t monitors[STRIPE_COUNT];

static inline void drop_thin(monitor_t *monitor)
{
    STORE(monitor->thin, 0, RELEASE);
    sleepers_wake(&monitor->sleepers, INT_MAX);
}

static inline bool take_thin(monitor_t *monitor, id object)
{
    if (LOAD(monitor->fat_users, RELAXED) || LOAD(monitor->thin, RELAXED) ||
        !word_replace(&monitor->thin, 0, (uintptr_t)object, __ATOMIC_SEQ_CST))
        return false;
    if (likely(!LOAD(monitor->fat_users, SEQ_CST))) return true;
    drop_thin(monitor);
    return false;
}

static inline bool is_mine(const holding_t *holding)
{
    return LOAD(holding->owner, RELAXED) == thread_id();
}

static inline bool holds_thin(const monitor_t *monitor, id object)
{
    return is_mine(&monitor->holding) && LOAD(monitor->thin, RELAXED) == (uintptr_t)object;
}

// TSan takes only addresses, which tagged pointers and accessors' keys are not.
static void *tsan_key(id object)
{
    bool is_address = !((uintptr_t)object & ~(uintptr_t)ISA_CLASS_MASK);
    return is_address ? (void *)object : &monitors[stripe_index(object)];
}

static inline void start_holding(holding_t *holding, id object)
{
    STORE(holding->owner, thread_id(), RELAXED);
    if (under_tsan()) tsan_acquire(tsan_key(object));
}

// Whether that was the outermost exit.
static inline bool stop_holding(holding_t *holding, id object)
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

static bool thin_is_held_for(const monitor_t *monitor, id object)
{
    return LOAD(monitor->thin, SEQ_CST) == (uintptr_t)object;
}

static void wait_for_thin(monitor_t *monitor, id object)
{
    for (unsigned spins = 0; spins < SPINS; spins++)
        if (!thin_is_held_for(monitor, object)) return;
    check_not_lost(&monitor->holding, object);
    sleep_while(&monitor->sleepers, &monitor->thin, (uintptr_t)object);
}

static fat_t *start_using_fat(monitor_t *monitor, id object)
{
    HOLD(stripes[stripe_index(object)].lock);
    fat_t *fat = map_get(&monitor->fats, (uintptr_t)object);
    if (!fat) map_put(&monitor->fats, (uintptr_t)object, fat = must_calloc(1, sizeof *fat));
    fat->users++;
    __atomic_fetch_add(&monitor->fat_users, 1, __ATOMIC_SEQ_CST);
    return fat;
}

// Needs the stripe's lock.
static void stop_using_fat(monitor_t *monitor, id object, fat_t *fat)
{
    __atomic_fetch_sub(&monitor->fat_users, 1, __ATOMIC_RELEASE);
    if (!--fat->users) free(map_remove(&monitor->fats, (uintptr_t)object));
}

static bool try_fat(monitor_t *monitor, id object, fat_t *fat)
{
    bool has_fat = lock_try(&fat->lock);
    if (has_fat) tsan_acquire(&fat->lock);
    if (has_fat && !thin_is_held_for(monitor, object)) return true;
    HOLD(stripes[stripe_index(object)].lock);
    if (has_fat) lock_release(&fat->lock);
    stop_using_fat(monitor, object, fat);
    return false;
}

static NOINLINE bool enter_slowly(monitor_t *monitor, id object, bool may_wait)
{
    if (holds_thin(monitor, object)) {
        monitor->holding.depth++;
        return true;
    }
    fat_t *fat = start_using_fat(monitor, object);
    if (is_mine(&fat->holding)) {
        fat->holding.depth++;
        return true;
    }
    if (may_wait) {
        check_not_lost(&fat->holding, object);
        lock_acquire(&fat->lock);
        wait_for_thin(monitor, object);
    } else if (!try_fat(monitor, object, fat)) {
        return false;
    }
    start_holding(&fat->holding, object);
    return true;
}

static inline bool enter(id object, bool may_wait)
{
    if (unlikely(!object)) return true;
    monitor_t *monitor = &monitors[stripe_index(object)];
    if (unlikely(!take_thin(monitor, object))) return enter_slowly(monitor, object, may_wait);
    start_holding(&monitor->holding, object);
    return true;
}

int objc_sync_enter(id object)
{
    enter(object, true);
    return OBJC_SYNC_SUCCESS;
}

BOOL objc_sync_try_enter(id object)
{
    return enter(object, false);
}

static NOINLINE int exit_fat(monitor_t *monitor, id object)
{
    HOLD(stripes[stripe_index(object)].lock);
    fat_t *fat = map_get(&monitor->fats, (uintptr_t)object);
    if (!fat || !is_mine(&fat->holding)) return OBJC_SYNC_NOT_OWNING_THREAD_ERROR;
    if (stop_holding(&fat->holding, object)) lock_release(&fat->lock);
    stop_using_fat(monitor, object, fat);
    return OBJC_SYNC_SUCCESS;
}

int objc_sync_exit(id object)
{
    if (unlikely(!object)) return OBJC_SYNC_SUCCESS;
    monitor_t *monitor = &monitors[stripe_index(object)];
    if (unlikely(!holds_thin(monitor, object))) return exit_fat(monitor, object);
    if (stop_holding(&monitor->holding, object)) drop_thin(monitor);
    return OBJC_SYNC_SUCCESS;
}

// Marks a lock that another thread held as lost. Returns whether no thread was inside it.
static bool is_free_after_fork(holding_t *holding)
{
    if (holding->owner && !is_mine(holding)) holding->owner = OWNER_LOST;
    return !holding->owner;
}

void sync_after_fork(void)
{
    for (monitor_t *monitor = monitors; monitor < monitors + STRIPE_COUNT; monitor++) {
        if (monitor->sleepers.count) monitor->sleepers.count = 0;
        if (monitor->thin && is_free_after_fork(&monitor->holding)) monitor->thin = 0;
        MAP_EACH (entry, &monitor->fats) {
            fat_t *fat = entry->value;
            fat->lock.sleepers.count = 0;
            if (is_free_after_fork(&fat->holding)) fat->lock = (lock_t){0};
        }
    }
}
