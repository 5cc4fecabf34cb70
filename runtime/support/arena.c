#include "runtime/support/arena.h"

#include "runtime/support/lock.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FIRST_CHUNK = 4096, SIZES = 21, RETURN_PAGES_FROM = 32 << 10 };

// From malloc, so that leak checkers follow the pointers in them. Sizes grow, so they are few.
static struct chunk {
    struct chunk *older;
    char *end;
} *newest;
static char *unused;
static void *free_blocks[ARENA_USES][SIZES];

static void add_chunk(size_t least)
{
    size_t last = newest ? (size_t)(newest->end - (char *)newest) : 0;
    size_t size = FIRST_CHUNK + last * (last < ARENA_LARGEST ? 8 : 2);
    if (size < 2 * least) size = 2 * least;
    struct chunk *chunk = must_have(malloc(size));
    *chunk = (struct chunk){newest, (char *)chunk + size};
    unused = (char *)(((uintptr_t)(chunk + 1) + ARENA_SMALLEST - 1) & -(uintptr_t)ARENA_SMALLEST);
    STORE(newest, chunk, RELEASE);
}

void *arena_take(arena_use_t use, size_t size)
{
    assert_locked(runtime_lock);
    void **list = &free_blocks[use][__builtin_ctzl(size)], **block = *list;
    if (block) {
        *list = *block;
        return block;
    }
    if (!newest || size > (size_t)(newest->end - unused)) add_chunk(size);
    unused += size;
    return unused - size;
}

void arena_give(arena_use_t use, void *block, size_t size)
{
    assert_locked(runtime_lock);
    if (size >= RETURN_PAGES_FROM) {
        uintptr_t page = getpagesize(), start = ((uintptr_t)block + page) & -page;
        uintptr_t end = ((uintptr_t)block + size) & -page;
        if (start < end) madvise((void *)start, end - start, MADV_DONTNEED);
    }
    void **list = &free_blocks[use][__builtin_ctzl(size)];
    STORE(*(void **)block, *list, RELEASE);
    *list = block;
}

bool arena_holds(const void *address)
{
    for (const struct chunk *chunk = LOAD(newest, ACQUIRE); chunk; chunk = chunk->older)
        if ((uintptr_t)address > (uintptr_t)chunk && (uintptr_t)address < (uintptr_t)chunk->end)
            return true;
    return false;
}
