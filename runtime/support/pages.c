// Cuts pages from large mappings, which are never unmapped, and keeps those that are given back.
#include "runtime/support/pages.h"

#include "runtime/support/list.h"
#include "runtime/support/lock.h"

#include <sys/mman.h>

enum { MAPPING_BYTES = 4 << 20 };

// To fault a page in again costs more than to fill it with objects, so some empty ones stay dirty.
// At first they are few. One more may stay for each that was returned to the system and then needed
// again, so only a program that repeats a large task keeps many.
enum { FEWEST_KEPT = (256 << 10) / PAGE_BYTES, MOST_KEPT = (8 << 20) / PAGE_BYTES };

static list_t mappings, dirty, returned;
static unsigned more_kept;
static char *unused, *unused_end;

static bool add_mapping(void)
{
    char *start = mmap(NULL, MAPPING_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return false;
    madvise(start, MAPPING_BYTES, MADV_NOHUGEPAGE); // or one object would dirty 2 MiB
    list_add(&mappings, start);
    unused = start + (-(uintptr_t)start & (PAGE_BYTES - 1));
    unused_end = start + MAPPING_BYTES;
    return true;
}

void *page_take(void)
{
    HOLD(page_lock);
    if (dirty.count) return dirty.items[--dirty.count];
    if (returned.count) {
        if (FEWEST_KEPT + more_kept < MOST_KEPT) more_kept++;
        return returned.items[--returned.count];
    }
    if (unused_end - unused < PAGE_BYTES && !add_mapping()) return NULL;
    unused += PAGE_BYTES;
    return unused - PAGE_BYTES;
}

void page_give(void *page)
{
    HOLD(page_lock);
    bool is_kept = dirty.count < FEWEST_KEPT + more_kept;
    if (!is_kept) madvise(page, PAGE_BYTES, MADV_DONTNEED);
    list_add(is_kept ? &dirty : &returned, page);
}

bool pages_hold(const void *address)
{
    HOLD(page_lock);
    for (uint32_t i = 0; i < mappings.count; i++)
        if ((uintptr_t)address - (uintptr_t)mappings.items[i] < MAPPING_BYTES) return true;
    return false;
}
