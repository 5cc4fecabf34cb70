// Recovers alignment that is asked of an ivar itself, as in `_Alignas(64) char line[64]`. Compiled
// code relies on it, but clang records only the type's. What shows it is the gap before the ivar.
#include "tools/pack/passes.h"

#include <string.h>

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

void recover_alignment(class_model_t *cls)
{
    enum { CACHE_LINE_LOG = 6 };
    uint64_t end = inherited_size(cls);
    for (guint i = 0; i < cls->ivars->len; i++) {
        ivar_model_t *ivar = &g_array_index(cls->ivars, ivar_model_t, i);
        uint64_t gap = ivar->offset > end ? ivar->offset - end : 0;
        if (gap >> ivar->alignment && !is_bit_field(ivar)) {
            // The alignment exceeds the gap and divides the offset.
            unsigned least = g_bit_storage(gap), most = __builtin_ctzll(ivar->offset);
            if (least <= most) ivar->alignment = MIN(most, MAX(least, CACHE_LINE_LOG));
            cls->alignment = MAX(cls->alignment, ivar->alignment);
        }
        end = is_bit_field(ivar) ? UINT64_MAX : (uint64_t)ivar->offset + ivar->size;
    }
}
