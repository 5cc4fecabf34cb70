// Recovers alignment that is asked of an ivar itself, as in `_Alignas(64) char line[64]`. clang
// lays the class out for it, but records only the type's. The ivar's offset is a multiple of its
// alignment, so that is the most that it can be; three kinds of evidence say whether to assume so.
#include "tools/pack/passes.h"
#include "tools/support/words.h"

#include <stdlib.h>
#include <string.h>

// As <objro/unpacked.h> writes it, among the libraries that the object asks for.
#define MARK_PREFIX "objro: aligned to "
enum { CACHE_LINE_LOG = 6 };

// The alignments that an operand of _Alignas may ask for, added together.
static uint32_t requested_alignments(const char *operand)
{
    char *rest;
    unsigned long long number = strtoull(operand + strspn(operand, "( "), &rest, 0);
    if (number && !rest[strspn(rest, "uUlL) ")]) return number & -number;
    // Names with a leading underscore are the standard library's, and no ivar is declared there.
    bool is_reserved = g_regex_match_simple("\\b_(?!Alignof|_alignof)[A-Z_]", operand, 0, 0);
    return is_reserved ? 0 : (2u << CACHE_LINE_LOG) - 1;
}

void take_alignment_marks(object_t *object)
{
    EACH (section_t, section, object->sections) {
        if (section->type != LLVM_DEPENDENT_LIBRARIES || !section->bytes || !section->size ||
            section->bytes[section->size - 1] || section->reloc_count)
            continue;
        const char *name = (const char *)section->bytes, *end = name + section->size;
        section->size = 0;
        for (; name < end; name += strlen(name) + 1) {
            const char *operand = AFTER(name, MARK_PREFIX);
            if (operand)
                object->alignments |= requested_alignments(operand);
            else
                section_append(section, name, strlen(name) + 1, 1);
        }
    }
}

static bool is_bit_field(const ivar_model_t *ivar)
{
    return ivar->type->bytes[0] == 'b';
}

// Where the superclass's ivars end, or UINT64_MAX if only another image knows.
static uint64_t inherited_size(const class_model_t *cls)
{
    const class_model_t *superclass = cls->superclass;
    if (superclass && !superclass->import) return superclass->sides[SIDE_INSTANCE].instance_size;
    return superclass && strcmp(superclass->name->bytes, "NSObject") == 0 ? 8 : UINT64_MAX;
}

// A gap that the type does not explain shows an alignment that is greater than the gap.
static uint32_t alignment_from_gap(const ivar_model_t *ivar, uint64_t previous_end)
{
    uint64_t gap = ivar->offset > previous_end ? ivar->offset - previous_end : 0;
    uint32_t least = g_bit_storage(gap);
    if (!(gap >> ivar->alignment) || least > (uint32_t)__builtin_ctz(ivar->offset)) return 0;
    return MAX(least, CACHE_LINE_LOG);
}

// __attribute__((aligned)) leaves no mark. It is mostly put on arrays that vector code reads.
static uint32_t alignment_from_size(const ivar_model_t *ivar)
{
    enum { VECTOR_SIZE = 16 };
    if (ivar->type->bytes[0] != '[' || !ivar->size || (ivar->size | ivar->offset) % VECTOR_SIZE)
        return 0;
    return MIN(__builtin_ctz(ivar->size), CACHE_LINE_LOG);
}

// A mark does not say which declaration left it, so it counts for each ivar that it could fit.
static uint32_t alignment_from_marks(const ivar_model_t *ivar, const object_t *object)
{
    uint32_t fitting = object->alignments & (ivar->offset ^ (ivar->offset - 1));
    return fitting ? g_bit_storage(fitting) - 1 : 0;
}

void recover_alignment(class_model_t *cls)
{
    const object_t *object = cls->sides[SIDE_INSTANCE].record.section->owner;
    uint64_t end = inherited_size(cls);
    for (guint i = 0; i < cls->ivars->len; i++) {
        ivar_model_t *ivar = &g_array_index(cls->ivars, ivar_model_t, i);
        if (ivar->offset && !is_bit_field(ivar)) {
            uint32_t wanted = MAX(alignment_from_gap(ivar, end), alignment_from_size(ivar));
            wanted = MAX(wanted, alignment_from_marks(ivar, object));
            uint32_t possible = __builtin_ctz(ivar->offset);
            ivar->alignment = MAX(ivar->alignment, MIN(wanted, possible));
            cls->alignment = MAX(cls->alignment, ivar->alignment);
        }
        end = is_bit_field(ivar) ? UINT64_MAX : (uint64_t)ivar->offset + ivar->size;
    }
}
