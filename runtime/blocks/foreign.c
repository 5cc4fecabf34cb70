// Teaches another blocks library to retain objects and to clear what is kept beside a block.
#include "runtime/blocks/foreign.h"

#include "runtime/object/stripe.h"
#include "runtime/support/library.h"
#include "runtime/support/memory.h"

#include <link.h>
#include <objro/spi.h>

typedef struct {
    size_t size;
    id (*retain)(id object);
    void (*release)(id object);
    void *(*destruct)(id block);
} block_hooks_t;

// Each is null unless its library was loaded with libobjro, or before it.
#define OTHER_LIBRARY EXPORT __attribute__((weak)) extern
OTHER_LIBRARY void _Block_use_RR2(const block_hooks_t *hooks);
OTHER_LIBRARY const char *_Block_dump(const void *block); // only the stock library has this
OTHER_LIBRARY void *(*_dispatch_begin_NSAutoReleasePool)(void);
OTHER_LIBRARY void (*_dispatch_end_NSAutoReleasePool)(void *pool);

HIDDEN __typeof__(_Block_copy) own_block_copy;

static bool workers_have_pools;

static void give_workers_pools(void *(**begin)(void), void (**end)(void *))
{
    if (!begin || !end) return;
    workers_have_pools = true;
    if (*begin || *end) return;
    STORE(*end, objc_autoreleasePoolPop, RELEASE);
    STORE(*begin, objc_autoreleasePoolPush, RELEASE);
}

void foreign_blocks_start(void)
{
    if (_Block_use_RR2)
        _Block_use_RR2(&(block_hooks_t){sizeof(block_hooks_t), objc_retain, objc_release,
                                        objc_destructInstance});
    give_workers_pools(&_dispatch_begin_NSAutoReleasePool, &_dispatch_end_NSAutoReleasePool);
}

static int note_libdispatch(struct dl_phdr_info *file, size_t size, void *path)
{
    (void)size;
    if (!strstr(file->dlpi_name, "/libdispatch")) return 0;
    *(char **)path = must_have(strdup(file->dlpi_name));
    return 1;
}

void foreign_blocks_look_again(void)
{
    char *path;
    if (workers_have_pools || !dl_iterate_phdr(note_libdispatch, &path)) return;
    give_workers_pools(library_symbol(path, "_dispatch_begin_NSAutoReleasePool"),
                       library_symbol(path, "_dispatch_end_NSAutoReleasePool"));
    free(path);
}

uint32_t foreign_reference_step(void)
{
    __typeof__(_Block_copy) *volatile in_use = _Block_copy;
    if (likely(in_use == own_block_copy)) return 0;
    return _Block_use_RR2 ? 2 : _Block_dump ? 1 : 0;
}

bool stock_blocks_are_in_use(void)
{
    return _Block_dump && foreign_reference_step();
}

static void assign_field(void *destination, const void *value, int kind)
{
    if (kind == FIELD_OBJECT)
        *(id *)destination = objc_retain((id)value);
    else
        _Block_object_assign(destination, value, kind);
}

static void dispose_of_field(const void *value, int kind)
{
    if (kind == FIELD_OBJECT)
        objc_release((id)value);
    else
        _Block_object_dispose(value, kind);
}

const void *stock_blocks_helper(const char *symbol)
{
    if (strcmp(symbol, "_Block_object_assign") == 0) return assign_field;
    return strcmp(symbol, "_Block_object_dispose") == 0 ? dispose_of_field : NULL;
}

// The stock library only tells of a block's end by calling its dispose helper. So a block that must
// be watched gets a descriptor of its own, with a helper of ours.
typedef struct {
    block_descriptor_t descriptor;
    void (*dispose)(const void *block); // the block's own, if any
} watched_t;

static void dispose_of_watched(const void *block)
{
    watched_t *watched = (watched_t *)((const block_t *)block)->descriptor;
    if (watched->dispose) watched->dispose(block);
    objc_destructInstance((id)block);
    free(watched);
}

void foreign_block_watch(block_t *block)
{
    if (!(block->flags & BLOCK_ON_HEAP) || !stock_blocks_are_in_use()) return;
    HOLD(stripes[stripe_index(block)].lock);
    const block_descriptor_t *old = block->descriptor;
    bool has_helpers = block->flags & BLOCK_HAS_HELPERS;
    if (has_helpers && old->dispose == dispose_of_watched) return;
    watched_t *watched = must_calloc(1, sizeof *watched);
    watched->descriptor.size = old->size;
    watched->descriptor.dispose = dispose_of_watched;
    watched->descriptor.signature = _Block_signature(block);
    watched->dispose = has_helpers ? old->dispose : NULL;
    STORE(block->descriptor, &watched->descriptor, RELEASE);
    __atomic_fetch_or(&block->flags, BLOCK_HAS_HELPERS, __ATOMIC_RELEASE);
}
