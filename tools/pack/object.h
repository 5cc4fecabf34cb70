// A relocatable ELF object in memory: what the packer merges its inputs into, changes and writes.
#pragma once

#include "tools/support/job.h"

#include <elf.h>

typedef struct section section_t;
typedef struct cpu cpu_t;

// What a section of clang's holds, going by its name.
typedef enum {
    ROLE_NONE,
    ROLE_IVAR_OFFSET,
    ROLE_SELECTOR_REFS,
    ROLE_PROTOCOL_REFS,
    // The packer replaces the rest, and drops them.
    ROLE_CLASS_REFS,
    ROLE_CLASS_LIST,
    ROLE_CATEGORY_LIST,
    ROLE_PROTOCOL_LIST,
    ROLE_LOAD_CLASS_LIST,
    ROLE_LOAD_CATEGORY_LIST,
    ROLE_RECORD,
    ROLE_MARKER,
    ROLE_UNSUPPORTED,
} role_t;

role_t section_role(const char *name);

typedef struct {
    section_t *section; // null: nowhere
    uint64_t offset;
} place_t;

// A symbol of type STT_SECTION may have any offset; the writer moves that into the addends.
typedef struct symbol {
    const char *name, *file;
    place_t place;
    uint64_t size;
    uint32_t index;    // in the output
    uint16_t unplaced; // without a section: SHN_UNDEF, SHN_ABS or SHN_COMMON
    uint8_t binding, type, other;
    bool is_ivar_offset, is_used, was_used, dropped;
} symbol_t;

typedef struct {
    uint64_t offset;
    symbol_t *symbol; // may be null
    int64_t addend;
    uint32_t type;
} reloc_t;

struct section {
    const char *name, *file;
    uint32_t type;
    role_t role;
    uint64_t flags, size, alignment, entry_size;
    uint8_t *bytes; // null in SHT_NOBITS
    GArray *buffer; // holds the bytes of a section that has grown
    reloc_t *relocs;
    size_t reloc_count;
    GArray *reloc_buffer;
    section_t *link, *group;
    symbol_t *signature;   // of a group
    symbol_t *start;       // see section_start()
    place_t moved;         // where its symbols are to go
    uint32_t *new_offsets; // of each byte of a section of strings, while it is pruned
    uint32_t index;        // in the output
    bool holds_names, has_sorted_relocs, dropped;
};

typedef struct {
    const cpu_t *cpu;
    uint8_t os_abi;
    GPtrArray *sections, *symbols;
    GHashTable *globals; // name to symbol_t
} object_t;

// Offsets in the class section have 32 bits, and no section that the packer builds may be longer.
enum { SECTION_SIZE_LIMIT = INT32_MAX };

section_t *add_section(object_t *object, const char *name, uint32_t type, uint64_t flags);
// Adds zeros, from the next multiple of `alignment`, and returns their offset. The bytes may move.
uint64_t section_grow(section_t *section, uint64_t size, uint64_t alignment);
// The same, with a copy of `bytes`.
uint64_t section_append(section_t *section, const void *bytes, uint64_t size, uint64_t alignment);
// Only for a section made by add_section().
void add_reloc(section_t *section, reloc_t reloc);
// A symbol for the section's first byte.
symbol_t *section_start(section_t *section);

symbol_t *add_symbol(object_t *object, symbol_t symbol);
// The global of that name; an undefined one, if it is new.
symbol_t *global_symbol(object_t *object, const char *name);

static inline bool is_undefined(const symbol_t *symbol)
{
    return !symbol->place.section && symbol->unplaced == SHN_UNDEF;
}

// What a relocation's symbol and addend add up to.
static inline place_t reloc_place(const reloc_t *reloc)
{
    if (!reloc->symbol) return (place_t){0};
    return (place_t){reloc->symbol->place.section, reloc->symbol->place.offset + reloc->addend};
}

#define EACH_RELOC(reloc, section)                                                    \
    for (reloc_t *reloc = (section)->relocs; /* NOLINT(bugprone-macro-parentheses) */ \
         (reloc) && (reloc) < (section)->relocs + (section)->reloc_count; (reloc)++)
