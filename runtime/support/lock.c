// The slow paths of the locks: waiting for an owner, and waiting at a gate while a thread forks.
#include "runtime/support/lock.h"

#include "runtime/support/counter.h"

#include <limits.h>
#include <unistd.h>

#define DEFINE_LOCK(name) lock_t name;
EACH_LOCK(DEFINE_LOCK)

// A fork handler of the program's may be waiting for a thread that is waiting at a gate. So after a
// second that thread forces the gate. If the fork then catches it inside, the lock is lost to the
// child.
enum { GATE_OPEN, GATE_CLOSED, GATE_FORCED };
static const struct timespec gate_patience = {.tv_sec = 1};
enum { OWNER_LOST = 1 };

static struct {
    lock_t lock; // its owner is the thread that forks
    pid_t parent;
    uint32_t endings; // threads at a gate sleep on this
    void (*start_child)(void);
} forking;

static void start_child_if_due(void)
{
    if (lock_is_mine(&forking.lock) && getpid() != forking.parent) forking.start_child();
}

static void wait_for_owner(lock_t *lock)
{
    start_child_if_due();
    if (lock_is_mine(lock))
        fatal("a signal handler called the runtime, or left it by longjmp, while it held a lock");
    // Owners are brief, so spinning is usually enough.
    for (unsigned cycles = 16; cycles <= 8192; cycles *= 2) {
        spin(cycles);
        if (!LOAD(lock->owner, RELAXED) && lock_try(lock)) return;
    }
    while (!lock_try(lock)) {
        uintptr_t owner = LOAD(lock->owner, RELAXED);
        if (owner == OWNER_LOST)
            fatal("another thread was in the runtime when this process forked");
        if (owner) sleep_while(&lock->sleepers, &lock->owner, owner);
    }
}

static void take_past_gate(lock_t *lock)
{
    if (!lock_try(lock)) wait_for_owner(lock);
}

void lock_acquire_slowly(lock_t *lock, bool has_it)
{
    if (!has_it) wait_for_owner(lock);
    start_child_if_due();
    for (bool is_patient = true; !lock_is_mine(&forking.lock);) {
        uint32_t endings = LOAD(forking.endings, ACQUIRE);
        uint8_t closed = GATE_CLOSED;
        if (LOAD(lock->gate, RELAXED) != closed) return;
        if (!is_patient) {
            __atomic_compare_exchange_n(&lock->gate, &closed, GATE_FORCED, false, __ATOMIC_SEQ_CST,
                                        __ATOMIC_RELAXED);
            return;
        }
        lock_release(lock);
        is_patient = futex_wait(&forking.endings, endings, &gate_patience);
        take_past_gate(lock);
    }
}

void gates_begin_fork(void (*start_child)(void))
{
    take_past_gate(&forking.lock);
    tsan_acquire(&forking.lock);
    forking.parent = getpid();
    forking.start_child = start_child;
}

void gate_close(lock_t *lock)
{
    // A signal handler may fork while the code that it interrupted holds the lock.
    bool was_mine = lock_is_mine(lock);
    if (!was_mine) take_past_gate(lock);
    tsan_acquire(lock);
    STORE(lock->gate, GATE_CLOSED, RELAXED);
    if (!was_mine) lock_release(lock);
}

void gate_open_in_parent(lock_t *lock)
{
    STORE(lock->gate, GATE_OPEN, RELAXED);
}

// At a closed gate, another thread can only have taken the lock to look at the gate.
void gate_open_in_child(lock_t *lock)
{
    if (lock->owner && !lock_is_mine(lock))
        lock->owner = lock->gate == GATE_FORCED ? OWNER_LOST : 0;
    lock->sleepers = (sleepers_t){0};
    lock->gate = GATE_OPEN;
}

bool gates_end_fork(bool in_child)
{
    if (!lock_is_mine(&forking.lock)) return false;
    if (in_child) forking.lock.sleepers = (sleepers_t){0};
    __atomic_fetch_add(&forking.endings, 1, __ATOMIC_RELEASE);
    if (!in_child && !__libc_single_threaded) futex_wake(&forking.endings, INT_MAX);
    lock_release(&forking.lock);
    return true;
}
