// A relocatable ELF object in memory: what the packer reads, changes and writes.
#pragma once

#include "tools/pack/pack.h"
#include "tools/support/job.h"

#include <elf.h>

typedef struct section section_t;
typedef struct object object_t;
typedef struct cpu cpu_t;

enum { LLVM_DEPENDENT_LIBRARIES = 0x6fff4c04 }; // a type of section

// An archive aligns its members only to 2 bytes.
typedef Elf64_Rela file_reloc_t __attribute__((aligned(1)));

// What a section of clang's holds, going by its name.
typedef enum {
    ROLE_NONE,
    ROLE_SELECTOR_REFS,
    // The packer replaces the rest, and drops them.
    ROLE_IVAR_OFFSET,
    ROLE_PROTOCOL_REFS,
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
    const char *name;
    place_t place;
    uint64_t size;
    struct symbol *winner; // another object's symbol that this global stands for, or null
    uint32_t index;        // in the output
    uint16_t unplaced;     // without a section: SHN_UNDEF, SHN_ABS or SHN_COMMON
    uint8_t binding, type, other;
    bool is_ivar_offset, is_caught_type, is_used, dropped;
    bool is_wanted;    // another object has it as an undefined symbol
    bool is_duplicate; // a class that has a strong definition in another object too
} symbol_t;

typedef struct {
    uint64_t offset;
    symbol_t *symbol; // may be null
    int64_t addend;
    uint32_t type;
} reloc_t;

struct section {
    const char *name;
    object_t *owner;
    uint32_t type;
    role_t role;
    uint64_t flags, size, alignment, entry_size;
    const uint8_t *bytes; // null in SHT_NOBITS
    GArray *buffer;       // holds the bytes once they have changed
    const file_reloc_t *file_relocs;
    reloc_t *relocs; // null until load_relocs() has read file_relocs
    size_t reloc_count;
    GArray *reloc_buffer;
    section_t *link, *group;
    symbol_t *signature;   // of a group
    symbol_t *start;       // see section_start()
    symbol_t *anchor;      // a global through which other objects reach the section
    place_t moved;         // where its symbols are to go
    uint32_t *new_offsets; // of each byte of a section of strings, while it is pruned
    uint32_t index;        // in the output
    bool holds_names, has_sorted_relocs, dropped;
};

struct object {
    const char *name;
    const pack_input_t *input; // null in an object that the packer makes
    const cpu_t *cpu;
    uint8_t os_abi;
    bool is_for_foundation, is_for_gnustep; // the second is false with Apple's conventions
    GHashTable *member_facts; // by owner, member and subject; null without the plug-in
    GPtrArray *send_facts;    // the words of each row; null if sends were not recorded
    GPtrArray *sections, *symbols;
    symbol_t *file_symbols; // by their indexes in the input
    size_t file_symbol_count;
};

// Offsets in the class section have 32 bits, and no section that the packer builds may be longer.
enum { SECTION_SIZE_LIMIT = INT32_MAX };

object_t *new_object(const char *name, const cpu_t *cpu);
G_NORETURN void fail_damaged(const object_t *object, const char *part);

section_t *add_section(object_t *object, const char *name, uint32_t type, uint64_t flags);
// The section's bytes, for changing. An input's are copied first.
uint8_t *section_edit(section_t *section);
// Adds zeros, from the next multiple of `alignment`, and returns their offset. The bytes may move.
uint64_t section_grow(section_t *section, uint64_t size, uint64_t alignment);
// The same, with a copy of `bytes`.
uint64_t section_append(section_t *section, const void *bytes, uint64_t size, uint64_t alignment);
// Only for a section made by add_section().
void add_reloc(section_t *section, reloc_t reloc);
// Entry `index` of the section's file_relocs, checked.
reloc_t decode_reloc(const section_t *section, size_t index);
// A symbol for the section's first byte.
symbol_t *section_start(section_t *section);

symbol_t *add_symbol(object_t *object, symbol_t symbol);

static inline bool is_undefined(const symbol_t *symbol)
{
    return !symbol->place.section && symbol->unplaced == SHN_UNDEF;
}

static inline symbol_t *resolved(symbol_t *symbol)
{
    return symbol->winner ? symbol->winner : symbol;
}

// Whether the symbol's definition is in a section that is left out.
static inline bool is_gone(const symbol_t *symbol)
{
    return symbol->place.section && symbol->place.section->dropped;
}

// What a relocation's symbol and addend add up to.
static inline place_t reloc_place(const reloc_t *reloc)
{
    if (!reloc->symbol) return (place_t){0};
    place_t place = resolved(reloc->symbol)->place;
    return (place_t){place.section, place.offset + reloc->addend};
}

// The same place after its section has moved, if it does.
static inline place_t final_place(place_t place)
{
    if (!place.section || !place.section->moved.section) return place;
    return (place_t){place.section->moved.section, place.section->moved.offset + place.offset};
}

#define EACH_RELOC(reloc, section)                                                    \
    for (reloc_t *reloc = (section)->relocs; /* NOLINT(bugprone-macro-parentheses) */ \
         (reloc) && (reloc) < (section)->relocs + (section)->reloc_count; (reloc)++)
