// Notes which of a root class's methods only jump to the runtime's own function for the job, as
// NSObject's do. The runtime can then skip those messages, as it skips NSObject's.
#include "tools/pack/cpu.h"
#include "tools/pack/passes.h"

static bool only_jumps_to(const model_t *model, const class_model_t *cls, const char *selector,
                          const char *function)
{
    const GArray *methods = cls->members.methods[SIDE_INSTANCE];
    for (guint i = 0; i < methods->len; i++) {
        const method_model_t *method = &g_array_index(methods, method_model_t, i);
        if (!g_str_equal(method->name->bytes, selector)) continue;
        place_t code = reloc_place(method->imp);
        const symbol_t *target = code.section ? model->cpu->jump_target(code) : NULL;
        return target && is_undefined(target) && g_str_equal(target->name, function);
    }
    return false;
}

void note_plain_roots(model_t *model)
{
    EACH (class_model_t, cls, model->classes) {
        if (cls->superclass) continue;
        uint32_t *flags = &cls->sides[SIDE_INSTANCE].flags;
        if (only_jumps_to(model, cls, "retain", "_objc_rootRetain") &&
            only_jumps_to(model, cls, "release", "_objc_rootRelease") &&
            only_jumps_to(model, cls, "autorelease", "_objc_rootAutorelease"))
            *flags |= RO_PLAIN_RETAIN_RELEASE;
        if (only_jumps_to(model, cls, "dealloc", "object_dispose") ||
            only_jumps_to(model, cls, "dealloc", "_objc_rootDealloc"))
            *flags |= RO_PLAIN_DEALLOC;
    }
}
