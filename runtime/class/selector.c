// A SEL is the hash of its name, so only the way back, from SEL to name, needs tables: those of the
// images, and a registry of the names that no image has.
#include "runtime/class/selector.h"

#include "loader/format/hash.h"
#include "loader/process/names.h"
#include "runtime/class/hooks.h"
#include "runtime/support/arena.h"
#include "runtime/support/memo.h"
#include "runtime/support/registry.h"

struct known_selectors sels;

typedef struct {
    uint64_t hash;
    char name[];
} registered_t;

registry_t registered_selectors;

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

// The selector's name, or null. It stops the program if two names have the hash. It takes no lock
// and no memory.
static const char *find_name(uint64_t hash, name_search_t search)
{
    const registered_t *registered = registry_find(&registered_selectors, 0, hash);
    if (registered) tsan_acquire(&registered_selectors);
    const char *name = registered ? registered->name : NULL;
    for (const char *other; (other = names_next(&search));) {
        if (name_hash(other) != hash) continue;
        check_same(name, other);
        if (!name) name = other;
    }
    if (name) memo_put(&recent, hash, name);
    return name;
}

static inline const char *recent_name(uint64_t hash)
{
    const char *name = memo_get(&recent, hash);
    tsan_acquire(&registered_selectors);
    return name;
}

// A profiler's or a crash reporter's signal handler may call this.
static const char *name_of(SEL sel)
{
    uint64_t hash = (uint64_t)sel;
    const char *name = recent_name(hash);
    if (name && name_hash(name) == hash) return name;
    runtime_start();
    return find_name(hash, names_search_as_is(TABLE_SELECTORS, hash));
}

static NOINLINE SEL register_slowly(const char *name, uint64_t hash)
{
    const void *packed;
    if (!registry_find(&registered_selectors, 0, hash) &&
        names_find_if_plain(TABLE_SELECTORS, name, hash, &packed) && packed) {
        memo_put(&recent, hash, packed);
        return (SEL)hash;
    }
    runtime_start();
    HOLD(runtime_lock);
    const char *known = find_name(hash, names_search(TABLE_SELECTORS, hash));
    if (known) {
        check_same(name, known);
        return (SEL)hash;
    }
    registered_t *registered = arena_take(ARENA_RECORDS, sizeof *registered + strlen(name) + 1);
    registered->hash = hash;
    strcpy(registered->name, name);
    tsan_release(&registered_selectors);
    registry_add(&registered_selectors, 0, registered);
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

SEL sel_lookUpByName(const char *name)
{
    SEL sel = name ? (SEL)name_hash(name) : NULL;
    const char *known = sel ? name_of(sel) : NULL;
    return known && strcmp(known, name) == 0 ? sel : NULL;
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
