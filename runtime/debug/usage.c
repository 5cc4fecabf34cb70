// <objro/state.h>: the states of classes, and the bytes that they take.
#include "runtime/debug/usage.h"

#include "loader/process/images.h"
#include "runtime/class/cache.h"
#include "runtime/class/ext.h"
#include "runtime/class/hooks.h"
#include "runtime/class/names.h"
#include "runtime/class/record.h"

static void add_class_or_meta(objro_usage *usage, Class cls)
{
    usage->rw_bytes += sizeof(class_rw_t);
    usage->rw_ext_bytes += class_ext(cls) ? ext_size(class_ext(cls)) : 0;
    usage->cache_bytes += cache_size(cls);
}

void usage_add_class(objro_usage *usage, const class_pair_t *pair)
{
    Class cls = ro_object(&pair->cls);
    if (!class_is_realized(cls)) {
        usage->clean++;
        return;
    }
    ++*(class_ext(cls) || class_ext(class_own_meta(cls)) ? &usage->extended : &usage->realized);
    add_class_or_meta(usage, cls);
    add_class_or_meta(usage, class_own_meta(cls));
}

void usage_add_image(objro_usage *usage, const header_t *header)
{
    usage->ro_bytes += header->size;
    SPAN_EACH (class_pair_t, pair, &header->classes)
        usage_add_class(usage, pair);
}

static size_t ro_size(const class_ro_t *ro)
{
    return sizeof *ro + ro->methods.count * sizeof(method_t) + ro->ivars.count * sizeof(ivar_t) +
           ro->properties.count * sizeof(property_t) + ro->protocols.count * sizeof(rel_t);
}

objro_usage objro_class_usage(Class cls)
{
    objro_usage usage = {0};
    if (!cls) return usage;
    const class_pair_t *pair = ro_pair(objro_class_ro(cls));
    HOLD(runtime_lock);
    usage.ro_bytes = ro_size(&pair->cls) + ro_size(&pair->meta);
    usage_add_class(&usage, pair);
    return usage;
}

objro_state objro_class_state(Class cls)
{
    objro_usage usage = objro_class_usage(cls);
    if (usage.extended) return OBJRO_CLASS_EXTENDED;
    return usage.realized ? OBJRO_CLASS_REALIZED : OBJRO_CLASS_CLEAN;
}

objro_usage objro_process_usage(void)
{
    objro_usage usage = {0};
    runtime_start();
    HOLD(runtime_lock);
    for (uint32_t i = 0; i < image_count; i++)
        usage_add_image(&usage, images[i]->header);
    MAP_EACH (entry, &made_classes)
        usage_add_class(&usage, ro_pair(class_ro(entry->value)));
    return usage;
}
