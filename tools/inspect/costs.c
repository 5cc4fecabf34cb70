// Counts dynamic relocations, and finds what they are for.
#include "tools/inspect/costs.h"

#include "loader/format/literal.h"

#include <stdlib.h>

enum { MOST_LITERAL_TEXT = 60 };

typedef struct {
    uint64_t address, addend;
} relocation_t;

static int compare_addresses(const void *left, const void *right)
{
    uint64_t a = ((const relocation_t *)left)->address, b = ((const relocation_t *)right)->address;
    return (a > b) - (a < b);
}

static bool read_word(const objro_file_t *file, uint64_t address, uint64_t *word)
{
    size_t room;
    const char *bytes = file_at_address(file, address, &room);
    return bytes && room >= sizeof *word && memcpy(word, bytes, sizeof *word);
}

// A relocation in the compact RELR form keeps its addend in the word that it changes.
static void add_relr_address(const objro_file_t *file, GArray *all, uint64_t address)
{
    relocation_t relocation = {.address = address};
    if (all->len <= file->size / sizeof(uint64_t) && read_word(file, address, &relocation.addend))
        g_array_append_val(all, relocation);
}

// An even word is an address. An odd one is a bitmap of the 63 words that come next.
static void add_relr(const objro_file_t *file, GArray *all, const uint64_t *words, size_t count)
{
    for (uint64_t next = 0; count--; words++) {
        bool is_bitmap = *words & 1;
        if (!is_bitmap) add_relr_address(file, all, *words);
        for (int bit = 1; is_bitmap && bit < 64; bit++)
            if (*words >> bit & 1) add_relr_address(file, all, next + 8 * (uint64_t)(bit - 1));
        next = is_bitmap ? next + 8 * 63 : *words + 8;
    }
}

static GArray *read_relocations(const objro_file_t *file)
{
    GArray *all = g_array_new(false, false, sizeof(relocation_t));
    uint64_t unread = file->size; // sections that overlap must not multiply the work
    for (Elf_Scn *at = NULL; (at = elf_nextscn(file->elf, at));) {
        const Elf64_Shdr *section = elf64_getshdr(at);
        if (!section || !(section->sh_flags & SHF_ALLOC) ||
            (section->sh_type != SHT_RELA && section->sh_type != SHT_RELR))
            continue;
        const void *items = file_range(file, section->sh_offset, section->sh_size);
        if (!items || section->sh_offset % sizeof(uint64_t) || section->sh_size > unread) continue;
        unread -= section->sh_size;
        if (section->sh_type == SHT_RELR) {
            add_relr(file, all, items, section->sh_size / sizeof(uint64_t));
            continue;
        }
        for (size_t i = 0; i < section->sh_size / sizeof(Elf64_Rela); i++) {
            const Elf64_Rela *item = (const Elf64_Rela *)items + i;
            relocation_t relocation = {item->r_offset, item->r_addend};
            if (item->r_info) g_array_append_val(all, relocation);
        }
    }
    g_array_sort(all, compare_addresses);
    return all;
}

// The index of the first relocation at or after the address.
static guint first_from(const GArray *all, uint64_t address)
{
    guint low = 0;
    for (guint high = all->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(all, relocation_t, middle).address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// What a pointer will hold: its relocation's addend or, in a program at a fixed address, itself.
static bool read_pointer(const objro_file_t *file, const GArray *all, uint64_t address,
                         uint64_t *target)
{
    guint i = first_from(all, address);
    if (i == all->len || g_array_index(all, relocation_t, i).address != address)
        return read_word(file, address, target);
    *target = g_array_index(all, relocation_t, i).addend;
    return true;
}

// Where the literal at the address has its text as UTF-8.
static bool find_text(const objro_file_t *file, const GArray *all, uint64_t address, bool is_wide,
                      uint64_t *text)
{
    if (!is_wide) return read_pointer(file, all, address + offsetof(narrow_literal_t, bytes), text);
    size_t room;
    wide_literal_t wide;
    const char *bytes = file_at_address(file, address, &room);
    if (!bytes || room < sizeof wide ||
        !read_pointer(file, all, address + offsetof(wide_literal_t, data), text))
        return false;
    memcpy(&wide, bytes, sizeof wide);
    *text += literal_utf8_offset(&wide);
    return true;
}

static void add_literals(const objro_file_t *file, link_costs_t *costs, const GArray *all,
                         const Elf64_Shdr *section, bool is_wide)
{
    size_t size = is_wide ? sizeof(wide_literal_t) : sizeof(narrow_literal_t);
    uint64_t count = section->sh_size / size, target;
    costs->literal_count += count;
    if (count + costs->literals->len > file->size / sizeof(narrow_literal_t)) return;
    for (uint64_t i = 0; i < count; i++) {
        size_t room;
        const char *text = find_text(file, all, section->sh_addr + i * size, is_wide, &target)
                               ? file_at_address(file, target, &room)
                               : NULL;
        if (!text) return;
        int length = (int)strnlen(text, MIN(room, MOST_LITERAL_TEXT));
        g_ptr_array_add(costs->literals, g_strdup_printf("@\"%.*s%s\"", length, text,
                                                         length == MOST_LITERAL_TEXT ? "..." : ""));
    }
}

static void add_import(const char *name, void *imports)
{
    g_ptr_array_add(imports, (void *)name);
}

link_costs_t link_costs(const objro_file_t *file)
{
    g_autoptr(GArray) all = read_relocations(file);
    link_costs_t costs = {.relocations = all->len,
                          .sections = g_array_new(false, false, sizeof(section_cost_t)),
                          .literals = g_ptr_array_new_with_free_func(g_free),
                          .imports = g_ptr_array_new()};
    for (guint i = 0; i < all->len; i++)
        costs.dirty_pages +=
            !i || g_array_index(all, relocation_t, i).address / COST_PAGE_SIZE !=
                      g_array_index(all, relocation_t, i - 1).address / COST_PAGE_SIZE;

    for (Elf_Scn *at = NULL; (at = elf_nextscn(file->elf, at));) {
        const Elf64_Shdr *section = elf64_getshdr(at);
        if (!section || !(section->sh_flags & SHF_ALLOC)) continue;
        if (section->sh_type == SHT_NOBITS && section->sh_flags & SHF_TLS)
            continue; // takes no room
        section_cost_t cost = {file_section_name(file, section),
                               first_from(all, section->sh_addr + section->sh_size) -
                                   first_from(all, section->sh_addr)};
        bool is_wide = g_str_equal(cost.name, WIDE_LITERAL_SECTION);
        if (is_wide || g_str_equal(cost.name, NARROW_LITERAL_SECTION)) {
            add_literals(file, &costs, all, section, is_wide);
            cost.name = "string literals";
        }
        if (cost.relocations) g_array_append_val(costs.sections, cost);
    }
    file_each_undefined(file, file->segments ? SHT_DYNSYM : SHT_SYMTAB, add_import, costs.imports);
    return costs;
}

void link_costs_free(link_costs_t *costs)
{
    g_array_unref(costs->sections);
    g_ptr_array_unref(costs->literals);
    g_ptr_array_unref(costs->imports);
}
