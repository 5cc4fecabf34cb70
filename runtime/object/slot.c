// Moves free slots between pages and threads. See slot.h.
#include "runtime/object/slot.h"

#include "runtime/object/thread_state.h"
#include "runtime/support/memory.h"
#include "runtime/support/pages.h"

enum { RUN_SLOTS = 64, PAGE_WORDS = PAGE_BYTES / SLOT_GRAIN / RUN_SLOTS };

// Where there are several threads, an idle one must hold little. So a thread first takes and gives
// single slots. Its runs grow by one for each so many slow calls, up to a number of bytes.
enum { CALLS_FOR_A_SLOT = 64, SHARED_RUN_BYTES = 2 << 10 };

static const slot_store_t no_store;
THREAD_LOCAL slot_store_t *slot_store = (slot_store_t *)&no_store;

typedef struct page page_t;

// Threads share the pages out in shards, so that they seldom wait for one another.
typedef struct {
    _Alignas(64) lock_t lock;
    page_t *open[SLOT_SIZE_COUNT]; // for each size, a ring of the pages that have free slots
} shard_t;

enum { SHARD_COUNT = 16 };
static shard_t shards[SHARD_COUNT];

// The start of a page. Its shard's lock guards the fields that change.
struct page {
    page_t *next, *previous;
    shard_t *shard;
    uint32_t inverse; // 2^32 divided by the slots' size and rounded up, to spare a division
    uint16_t size_class, capacity, free_count;
    uint64_t free[PAGE_WORDS];
    char slots[];
};
_Static_assert(offsetof(page_t, slots) % SLOT_GRAIN == sizeof(uintptr_t), "room for a prefix");

static page_t *page_of(const void *slot)
{
    return (page_t *)((uintptr_t)slot & -(uintptr_t)PAGE_BYTES);
}

size_t size_of_slot(const void *slot)
{
    return slot_size(page_of(slot)->size_class);
}

static page_t **ring_of(const page_t *page)
{
    return &page->shard->open[page->size_class - SIZE_CLASS_COUNT];
}

// The page goes last, so that more of its slots may be freed before its turn comes.
static void join_ring(page_t *page)
{
    page_t **first = ring_of(page);
    if (!*first) *first = page->previous = page;
    page->next = *first;
    page->previous = (*first)->previous;
    page->previous->next = (*first)->previous = page;
}

static void leave_ring(page_t *page)
{
    page_t **first = ring_of(page);
    page->previous->next = page->next;
    page->next->previous = page->previous;
    if (*first == page) *first = page->next == page ? NULL : page->next;
}

static page_t *add_page(shard_t *shard, unsigned size_class)
{
    page_t *page = page_take();
    if (!page) return NULL;
    unsigned size = slot_size(size_class), capacity = (PAGE_BYTES - sizeof *page) / size;
    *page = (page_t){.shard = shard, UINT32_MAX / size + 1, size_class, capacity, capacity};
    memset(page->free, 0xff, capacity / RUN_SLOTS * sizeof *page->free);
    page->free[capacity / RUN_SLOTS] = ((uint64_t)1 << capacity % RUN_SLOTS) - 1;
    join_ring(page);
    return page;
}

// Counts a slow call, and returns how long a run this thread has earned. If that is more than one
// slot, the thread has a store.
static unsigned earn_slots(thread_state_t *thread)
{
    if (thread->slow_slot_calls < CALLS_FOR_A_SLOT * (RUN_SLOTS - 1)) thread->slow_slot_calls++;
    unsigned earned =
        __libc_single_threaded ? RUN_SLOTS : 1 + thread->slow_slot_calls / CALLS_FOR_A_SLOT;
    if (earned > 1 && slot_store == &no_store) {
        slot_store = must_calloc(1, sizeof *slot_store);
        slot_store->freed_room = FREED_SLOT_ROOM;
    }
    return earned;
}

static uint64_t lowest_bits(uint64_t word, unsigned count)
{
    uint64_t rest = count < RUN_SLOTS ? word : 0;
    for (; rest && count; count--)
        rest &= rest - 1;
    return word ^ rest;
}

// The run is empty if memory has run out.
static slot_run_t take_run(shard_t *shard, unsigned size_class, unsigned length)
{
    HOLD(shard->lock);
    page_t *page = shard->open[size_class - SIZE_CLASS_COUNT] ?: add_page(shard, size_class);
    if (!page) return (slot_run_t){0};
    size_t word = 0;
    while (!page->free[word])
        word++;
    uint64_t taken = lowest_bits(page->free[word], length);
    page->free[word] ^= taken;
    page->free_count -= __builtin_popcountl(taken);
    if (!page->free_count) leave_ring(page);
    return (slot_run_t){taken, page->slots + word * RUN_SLOTS * slot_size(size_class)};
}

void *slot_take_slowly(unsigned size_class)
{
    thread_state_t *thread = thread_state_own();
    unsigned length = earn_slots(thread);
    if (!__libc_single_threaded && length * slot_size(size_class) > SHARED_RUN_BYTES)
        length = SHARED_RUN_BYTES / slot_size(size_class);
    slot_run_t run = take_run(&shards[thread->serial % SHARD_COUNT], size_class, length);
    void *slot = slot_from_run(&run, size_class);
    if (run.free) slot_store->runs[size_class - SIZE_CLASS_COUNT] = run;
    return slot;
}

static inline void mark_free(page_t *page, const char *slot)
{
    unsigned index = (uint64_t)(slot - page->slots) * page->inverse >> 32;
    page->free[index / RUN_SLOTS] |= (uint64_t)1 << index % RUN_SLOTS;
    if (unlikely(!page->free_count++)) join_ring(page);
    if (unlikely(page->free_count == page->capacity)) {
        leave_ring(page);
        page_give(page);
    }
}

static void give_to_pages(void *const *slots, size_t count)
{
    shard_t *held = NULL;
    for (size_t i = 0; i < count; i++) {
        page_t *page = page_of(slots[i]);
        if (unlikely(page->shard != held)) {
            if (held) lock_release(&held->lock);
            held = page->shard;
            lock_acquire(&held->lock);
        }
        mark_free(page, slots[i]);
    }
    if (held) lock_release(&held->lock);
}

static void give_freed_slots(slot_store_t *store)
{
    give_to_pages(store->freed + store->freed_room, FREED_SLOT_ROOM - store->freed_room);
    store->freed_room = FREED_SLOT_ROOM;
}

void slot_give_slowly(void *slot)
{
    earn_slots(thread_state_own());
    slot_store_t *store = slot_store;
    if (store == &no_store) {
        give_to_pages(&slot, 1);
        return;
    }
    give_freed_slots(store);
    store->freed[--store->freed_room] = slot;
}

void slots_end_thread(void)
{
    if (slot_store == &no_store) return;
    for (unsigned size = 0; size < SLOT_SIZE_COUNT; size++)
        for (void *slot; (slot = slot_take_spare(SIZE_CLASS_COUNT + size));)
            slot_give(slot);
    give_freed_slots(slot_store);
    free(slot_store);
    slot_store = (slot_store_t *)&no_store;
}

void slots_each_lock(void (*act)(lock_t *))
{
    for (shard_t *shard = shards; shard < shards + SHARD_COUNT; shard++)
        act(&shard->lock);
}
