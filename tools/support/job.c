// A job's memory and its one way to fail.
#include "tools/support/job.h"

#include <setjmp.h>
#include <string.h>
#include <sys/mman.h>

typedef struct {
    void *thing;
    GDestroyNotify destroy;
} owned_t;

static GArray *owned;
static jmp_buf on_failure;
static char *failure;

// A large job allocates many small things and frees none, and most of its time would go on page
// faults. So past a size, memory comes from blocks of huge pages. Small jobs, such as a fuzzer's,
// stay with malloc, where AddressSanitizer sees each allocation.
enum { HUGE_PAGE = 2 << 20, BLOCK_SIZE = 16 * HUGE_PAGE, SMALL_JOB = 1 << 20 };
static struct {
    char *next, *end;
    size_t total;
    bool is_paused;
} blocks;

static void release_from(guint first)
{
    for (guint i = owned->len; i-- > first;) {
        const owned_t *entry = &g_array_index(owned, owned_t, i);
        entry->destroy(entry->thing);
    }
    g_array_set_size(owned, first);
}

char *job_run(void (*work)(void *), void *argument)
{
    owned = g_array_new(false, false, sizeof(owned_t));
    if (!setjmp(on_failure)) work(argument);
    release_from(0);
    memset(&blocks, 0, sizeof blocks);
    g_clear_pointer(&owned, g_array_unref);
    return g_steal_pointer(&failure);
}

void job_run_part(void (*work)(void *), void *argument)
{
    guint first = owned->len;
    blocks.is_paused = true;
    work(argument);
    blocks.is_paused = false;
    release_from(first);
}

void job_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    failure = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    longjmp(on_failure, 1);
}

void *job_own(void *thing, GDestroyNotify destroy)
{
    owned_t entry = {thing, destroy};
    g_array_append_val(owned, entry);
    return thing;
}

static void unmap_block(void *block)
{
    munmap(block, BLOCK_SIZE + HUGE_PAGE);
}

static bool add_block(void)
{
    char *block = mmap(NULL, BLOCK_SIZE + HUGE_PAGE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) return false;
    job_own(block, unmap_block);
    blocks.next = block + -(uintptr_t)block % HUGE_PAGE;
    blocks.end = blocks.next + BLOCK_SIZE;
    madvise(blocks.next, BLOCK_SIZE, MADV_HUGEPAGE);
    return true;
}

void *job_allocate(size_t count, size_t size)
{
    size_t bytes;
    if (g_size_checked_mul(&bytes, MAX(count, 1), size) && bytes < BLOCK_SIZE &&
        !blocks.is_paused && (blocks.total += bytes) > SMALL_JOB) {
        bytes += -bytes % sizeof(uint64_t);
        if (bytes <= (size_t)(blocks.end - blocks.next) || add_block())
            return (blocks.next += bytes) - bytes;
    }
    return job_own(g_malloc0_n(MAX(count, 1), size), g_free);
}

static void free_array(void *array)
{
    g_array_unref(array);
}

static void free_list(void *list)
{
    g_ptr_array_unref(list);
}

static void free_table(void *table)
{
    g_hash_table_unref(table);
}

GArray *job_array(size_t item_size)
{
    return job_own(g_array_new(false, true, item_size), free_array);
}

GPtrArray *job_list(void)
{
    return job_own(g_ptr_array_new(), free_list);
}

GHashTable *job_table(GHashFunc hash, GEqualFunc equal)
{
    return job_own(g_hash_table_new(hash, equal), free_table);
}
