// Merges string literals. Each costs two relocations and 24 bytes of dirty memory at load, and
// clang shares one only within a file. They stay ordinary objects, valid as soon as they are
// loaded.
#include "loader/format/hash.h"
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"

#define LITERAL_SECTION "__DATA,__objc_stringobj,regular,no_dead_strip"
enum { LITERAL_CLASS = 0, LITERAL_BYTES = 8, LITERAL_LENGTH = 16, LITERAL_SIZE = 24 };

typedef struct {
    symbol_t *cls;
    const char *bytes;
    uint64_t length;
    uint64_t at; // in the merged section
} literal_t;

typedef struct {
    model_t *model;
    section_t *objects;
    section_t *strings, *other_bytes; // the second is for those that hold a NUL
    GHashTable *set;
} merger_t;

static guint hash_literal(const void *literal)
{
    return name_hash_bytes(((const literal_t *)literal)->bytes,
                           ((const literal_t *)literal)->length);
}

static gboolean equal_literals(const void *first, const void *second)
{
    const literal_t *a = first, *b = second;
    return a->cls == b->cls && a->length == b->length && memcmp(a->bytes, b->bytes, a->length) == 0;
}

// Returns false if the record is not just as clang writes one.
static bool read_literal(const model_t *model, section_t *section, size_t index, literal_t *literal)
{
    uint64_t at = index * LITERAL_SIZE;
    const reloc_t *cls = &section->relocs[2 * index], *bytes = cls + 1;
    place_t text = reloc_place(bytes);
    uint64_t length = read_number((place_t){section, at + LITERAL_LENGTH}, WORD);
    if (cls->offset != at + LITERAL_CLASS || cls->type != model->cpu->absolute_64 || !cls->symbol ||
        cls->symbol->binding == STB_LOCAL || cls->addend || bytes->offset != at + LITERAL_BYTES ||
        bytes->type != model->cpu->absolute_64 || !text.section || !text.section->bytes ||
        text.section->flags & SHF_WRITE || text.section->reloc_count ||
        text.offset >= text.section->size || length >= text.section->size - text.offset)
        return false;
    *literal = (literal_t){resolved(cls->symbol), (const char *)text.section->bytes + text.offset,
                           length, 0};
    text.section->holds_names = true;
    return !literal->bytes[length];
}

static uint64_t place_literal(const merger_t *merger, literal_t *literal)
{
    const literal_t *known = g_hash_table_lookup(merger->set, literal);
    if (known) return known->at;
    g_hash_table_add(merger->set, literal);
    section_t *objects = merger->objects;
    section_t *text =
        memchr(literal->bytes, 0, literal->length) ? merger->other_bytes : merger->strings;
    const uint64_t words[] = {0, 0, literal->length};
    uint64_t at = literal->at = section_append(objects, words, LITERAL_SIZE, WORD);
    add_reloc(objects,
              class_pointer(merger->model, at + LITERAL_CLASS, (pointer_t){literal->cls, 0}));
    add_reloc(objects, (reloc_t){at + LITERAL_BYTES, section_start(text),
                                 section_append(text, literal->bytes, literal->length + 1, 1),
                                 merger->model->cpu->absolute_64});
    return at;
}

// A relocation that leads to a literal, and which one.
typedef struct {
    reloc_t *reloc;
    size_t index;
} literal_use_t;

// clang makes a switch that returns literals into a table, with a section of its own.
static bool is_offset_table(const section_t *section)
{
    return g_str_has_prefix(section->name, ".rodata..Lswitch.table.") ||
           g_str_has_prefix(section->name, ".rodata..Lreltable.");
}

// The offset of the literal that the relocation means; UINT64_MAX if that is unclear.
static uint64_t meant_offset(const cpu_t *cpu, const section_t *section, const reloc_t *reloc)
{
    uint64_t offset = reloc_place(reloc).offset;
    if (section->flags & SHF_EXECINSTR) return offset + cpu->shortfall(reloc->type);
    // An entry counts from the start of its table, and not from itself.
    if (reloc->type == cpu->relative_32 && is_offset_table(section)) return offset - reloc->offset;
    return reloc->type == cpu->absolute_64 ? offset : UINT64_MAX;
}

// Lists the uses of the literals. Returns false if it is unclear which literal one of them means.
static bool find_uses(const model_t *model, const section_t *literals, GPtrArray *uses)
{
    const object_t *object = literals->owner;
    EACH (symbol_t, symbol, object->symbols)
        if (symbol->place.section == literals && symbol->type != STT_SECTION &&
            symbol->name[0] != '$') // AArch64 marks data so
            return false;
    EACH (section_t, section, object->sections) {
        EACH_RELOC (reloc, section) {
            if (reloc_place(reloc).section != literals) continue;
            uint64_t offset = meant_offset(model->cpu, section, reloc);
            if (offset % LITERAL_SIZE || offset >= literals->size ||
                reloc->symbol->type != STT_SECTION)
                return false;
            literal_use_t *use = JOB_NEW(literal_use_t, 1);
            *use = (literal_use_t){reloc, offset / LITERAL_SIZE};
            g_ptr_array_add(uses, use);
        }
    }
    return true;
}

static void merge_section(const merger_t *merger, section_t *section)
{
    size_t count = section->size / LITERAL_SIZE;
    GPtrArray *uses = job_list();
    if (section->size % LITERAL_SIZE || !section->relocs || section->reloc_count != 2 * count ||
        section->group || !find_uses(merger->model, section, uses))
        return;
    literal_t *literals = JOB_NEW(literal_t, count);
    for (size_t i = 0; i < count; i++)
        if (!read_literal(merger->model, section, i, &literals[i])) return;
    EACH (literal_use_t, use, uses) {
        uint64_t skew = reloc_place(use->reloc).offset - use->index * LITERAL_SIZE;
        use->reloc->symbol = section_start(merger->objects);
        use->reloc->addend = place_literal(merger, &literals[use->index]) + skew;
    }
    section->dropped = true;
}

void merge_literals(model_t *model)
{
    merger_t merger = {
        model, add_section(model->added, LITERAL_SECTION, SHT_PROGBITS, SHF_ALLOC | SHF_WRITE),
        add_section(model->added, ".rodata.str1.1", SHT_PROGBITS,
                    SHF_ALLOC | SHF_MERGE | SHF_STRINGS),
        add_section(model->added, ".rodata.objro_literals", SHT_PROGBITS, SHF_ALLOC),
        job_table(hash_literal, equal_literals)};
    merger.strings->entry_size = 1;
    EACH (object_t, object, model->inputs) {
        EACH (section_t, section, object->sections) {
            if (section->role != ROLE_NONE || !g_str_equal(section->name, LITERAL_SECTION))
                continue;
            merge_section(&merger, section);
            break; // clang writes one
        }
    }
}
