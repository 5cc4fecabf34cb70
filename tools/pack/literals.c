// Merges string literals, and gives them the layout that their class has. Each costs two
// relocations and some dirty memory at load, and clang shares one only within a file. They stay
// ordinary objects. loader/format/literal.h has the layouts.
#include "loader/format/hash.h"
#include "loader/format/literal.h"
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"
#include "tools/pack/records.h"

enum {
    LITERAL_CLASS = offsetof(narrow_literal_t, isa),
    LITERAL_BYTES = offsetof(narrow_literal_t, bytes),
    LITERAL_LENGTH = offsetof(narrow_literal_t, size),
    LITERAL_SIZE = sizeof(narrow_literal_t),
};

typedef struct {
    symbol_t *cls;
    const char *bytes;
    uint64_t length;
    bool is_wide;
    place_t place; // once merged
} literal_t;

typedef struct {
    model_t *model;
    section_t *narrow_objects;
    section_t *strings, *other_bytes; // the second is for UTF-16, and for texts that hold a NUL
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
    return a->cls == b->cls && a->is_wide == b->is_wide && a->length == b->length &&
           memcmp(a->bytes, b->bytes, a->length) == 0;
}

// A class of this image shows its layout. For another's this goes by the rule of libobjc2, where a
// file's literals are wide whatever their class; the runtime mends them if that is wrong.
static bool wants_wide(const model_t *model, const object_t *object, symbol_t *cls)
{
    if (!cls) return false;
    if (!object->is_for_foundation &&
        !g_str_equal(cls->name, CLASS_SYMBOL_PREFIX LITERAL_CLASS_NAME))
        return false;
    const class_model_t *own =
        g_hash_table_lookup(model->class_by_section, resolved(cls)->place.section);
    return !own || own->sides[SIDE_INSTANCE].instance_size >= sizeof(wide_literal_t);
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
                           length, .is_wide = wants_wide(model, section->owner, cls->symbol)};
    text.section->holds_names = true;
    return !literal->bytes[length];
}

static place_t add_bytes(const merger_t *merger, const literal_t *literal)
{
    section_t *text =
        memchr(literal->bytes, 0, literal->length) ? merger->other_bytes : merger->strings;
    return (place_t){text, section_append(text, literal->bytes, literal->length + 1, 1)};
}

// Adds the literal's data, and fills in the numbers that describe it.
static place_t add_wide_data(const merger_t *merger, const literal_t *literal, wide_literal_t *wide)
{
    const char *at = literal->bytes, *end = at + literal->length;
    uint32_t size = wide->length = wide->size = literal->length;
    while (at < end && !(*at & 0x80))
        at++;
    if (at == end) return add_bytes(merger, literal);

    section_t *text = merger->other_bytes;
    uint16_t units[2];
    place_t data = {text, section_grow(text, 0, sizeof *units)};
    for (at = literal->bytes; at < end;)
        section_append(text, units, utf8_next(&at, end, units) * sizeof *units, 1);
    wide->flags = LITERAL_UTF16;
    wide->size = text->size - data.offset;
    wide->length = wide->size / sizeof *units;
    section_grow(text, sizeof *units, 1);
    section_append(text, &size, sizeof size, 1);
    section_append(text, literal->bytes, literal->length + 1, 1);
    return data;
}

static place_t place_literal(const merger_t *merger, literal_t *literal)
{
    const literal_t *known = g_hash_table_lookup(merger->set, literal);
    if (known) return known->place;
    g_hash_table_add(merger->set, literal);
    section_t *objects = literal->is_wide ? merger->model->literals : merger->narrow_objects;
    uint64_t at, pointer;
    place_t text;
    if (literal->is_wide) {
        wide_literal_t wide = {0};
        text = add_wide_data(merger, literal, &wide);
        at = section_append(objects, &wide, sizeof wide, WORD);
        pointer = at + offsetof(wide_literal_t, data);
    } else {
        text = add_bytes(merger, literal);
        at = section_append(objects, (uint64_t[]){0, 0, literal->length}, LITERAL_SIZE, WORD);
        pointer = at + LITERAL_BYTES;
    }
    add_reloc(objects, class_pointer(merger->model, at, (pointer_t){literal->cls, 0}));
    add_reloc(objects, (reloc_t){pointer, section_start(text.section), text.offset,
                                 merger->model->cpu->absolute_64});
    return literal->place = (place_t){objects, at};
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

// Returns false if it must stay as it is.
static bool merge_section(const merger_t *merger, section_t *section)
{
    size_t count = section->size / LITERAL_SIZE;
    GPtrArray *uses = job_list();
    if (section->size % LITERAL_SIZE || !section->relocs || section->reloc_count != 2 * count ||
        section->group || !find_uses(merger->model, section, uses))
        return false;
    literal_t *literals = JOB_NEW(literal_t, count);
    for (size_t i = 0; i < count; i++)
        if (!read_literal(merger->model, section, i, &literals[i])) return false;
    EACH (literal_use_t, use, uses) {
        uint64_t skew = reloc_place(use->reloc).offset - use->index * LITERAL_SIZE;
        place_t place = place_literal(merger, &literals[use->index]);
        use->reloc->symbol = section_start(place.section);
        use->reloc->addend = place.offset + skew;
    }
    return section->dropped = true;
}

void merge_literals(model_t *model)
{
    model->literals =
        add_section(model->added, WIDE_LITERAL_SECTION, SHT_PROGBITS, SHF_ALLOC | SHF_WRITE);
    merger_t merger = {
        model,
        add_section(model->added, NARROW_LITERAL_SECTION, SHT_PROGBITS, SHF_ALLOC | SHF_WRITE),
        add_section(model->added, ".rodata.str1.1", SHT_PROGBITS,
                    SHF_ALLOC | SHF_MERGE | SHF_STRINGS),
        add_section(model->added, ".rodata.objro_literals", SHT_PROGBITS, SHF_ALLOC),
        job_table(hash_literal, equal_literals)};
    merger.strings->entry_size = 1;
    EACH (object_t, object, model->inputs) {
        EACH (section_t, section, object->sections) {
            if (section->role != ROLE_NONE || !g_str_equal(section->name, NARROW_LITERAL_SECTION))
                continue;
            if (merge_section(&merger, section)) continue;
            EACH_RELOC (reloc, section)
                if (wants_wide(model, object, reloc->symbol))
                    model->flags |= IMAGE_HAS_NARROW_LITERALS;
        }
    }
}
