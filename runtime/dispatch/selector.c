// A SEL is the hash of its name, so only the way back, from SEL to name, needs tables.
#include "runtime/dispatch/selector.h"

#include "loader/format/hash.h"
#include "loader/process/names.h"
#include "runtime/process/register.h"
#include "runtime/support/filter.h"
#include "runtime/support/map.h"
#include "runtime/support/memo.h"

struct known_selectors sels;

static map_t registered_selectors; // names that no image had, by SEL; the gdb script reads it

static filter_t registered_hashes;

static memo_t recent; // names, by SEL, that were the only ones with their hashes

void selectors_start(void)
{
#define FILL_IN(field, name) sels.field = (SEL)name_hash_bytes(name, sizeof(name) - 1);
    EACH_KNOWN_SELECTOR(FILL_IN)
}

void selectors_note_image(void)
{
    memo_clear(&recent);
}

static void check_same(const char *name, const char *other)
{
    if (name && strcmp(name, other) != 0)
        fatal("selectors %s and %s have the same hash: rename one", name, other);
}

// The selector's name, or null. Every name with the hash must be the same, and be `expected` if
// that is not null; then, if there is none, it is registered.
static const char *find_name(uint64_t hash, const char *expected)
{
    runtime_start();
    HOLD(runtime_lock);
    const char *name = map_get(&registered_selectors, hash);
    name_search_t search = names_search(TABLE_SELECTORS, hash);
    for (const char *other; (other = names_next(&search));) {
        if (name_hash(other) != hash) continue;
        check_same(name, other);
        if (!name) name = other;
    }
    if (name) {
        check_same(expected, name);
    } else if (expected) {
        name = must_strndup(expected, strlen(expected));
        map_put(&registered_selectors, hash, (char *)name);
        filter_add(&registered_hashes, hash);
    }
    tsan_release(&recent);
    if (name) memo_put(&recent, hash, name);
    return name;
}

static inline const char *recent_name(uint64_t hash)
{
    const char *name = memo_get(&recent, hash);
    tsan_acquire(&recent);
    return name;
}

static __attribute__((noinline)) SEL register_slowly(const char *name, uint64_t hash)
{
    const void *packed;
    if (!filter_may_have(&registered_hashes, hash) &&
        names_find_if_plain(TABLE_SELECTORS, name, hash, &packed) && packed)
        memo_put(&recent, hash, packed);
    else
        find_name(hash, name);
    return (SEL)hash;
}

SEL sel_registerName(const char *name)
{
    if (!name) return NULL;
    uint64_t hash = name_hash(name);
    const char *known = recent_name(hash);
    return likely(known && strcmp(known, name) == 0) ? (SEL)hash : register_slowly(name, hash);
}

SEL sel_getUid(const char *name) __attribute__((alias("sel_registerName")));

static const char *name_of(SEL sel)
{
    const char *name = recent_name((uint64_t)sel);
    return name && name_hash(name) == (uint64_t)sel ? name : find_name((uint64_t)sel, NULL);
}

const char *sel_getName(SEL sel)
{
    const char *name = sel ? name_of(sel) : "<null selector>";
    return name ? name : "<unknown selector>";
}

BOOL sel_isMapped(SEL sel)
{
    return sel && name_of(sel);
}

BOOL sel_isEqual(SEL first, SEL second)
{
    return first == second;
}
