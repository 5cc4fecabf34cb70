// The dynamic linker binds a symbol to the first library that has it. Twice that is wrong for us:
// when libobjro comes before a framework that has its own NSObject, and when the stock blocks
// library comes before libobjro. In those cases only, files' symbols are bound again.
#include "runtime/process/takeover.h"

#include "loader/process/rebind.h"
#include "runtime/blocks/foreign.h"
#include "runtime/class/hooks.h"
#include "runtime/class/names.h"
#include "runtime/class/realize.h"
#include "runtime/class/replaced.h"
#include "runtime/support/list.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define CLASS_PREFIX "OBJC_CLASS_$_"
#define METACLASS_PREFIX "OBJC_METACLASS_$_"

// As the dynamic linker has bound them for libobjro itself.
extern struct objc_class bound_object __asm__(CLASS_PREFIX "NSObject"), bound_literal
    __asm__(CLASS_PREFIX "NSConstantString");

static const header_t *own_header;

static bool holds_class(const header_t *header, const void *cls)
{
    return (uintptr_t)cls - (uintptr_t)rel_follow(&header->objects) < header->objects_size;
}

static bool is_replaced(Class cls)
{
    if (!holds_class(own_header, cls)) return false;
    const class_ro_t *ro = image_class_ro(&(image_t){.header = own_header}, cls);
    return ro_replacement(ro) != ro;
}

static bool may_be_misbound(const header_t *header)
{
    if (stock_blocks_are_in_use()) return true;
    if (!any_class_is_replaced()) return false;
    const import_t *imports = span_items(&header->imports);
    for (uint32_t i = 0; i < header->imports.count; i++)
        if (is_replaced(*(Class *)rel_follow(&imports[i].slot))) return true;
    return is_replaced(&bound_object) || is_replaced(&bound_literal);
}

static const class_ro_t *replacement_for_symbol(const char *symbol, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(symbol, prefix, length) == 0 ? replacement_named(symbol + length) : NULL;
}

static const void *right_address(const char *symbol)
{
    const class_ro_t *ro;
    if ((ro = replacement_for_symbol(symbol, CLASS_PREFIX))) return ro_object(ro);
    if ((ro = replacement_for_symbol(symbol, METACLASS_PREFIX)))
        return ro_object(&ro_pair(ro)->meta);
    return stock_blocks_are_in_use() ? stock_blocks_helper(symbol) : NULL;
}

// Returns whether any is new.
static bool note_replacements(const scan_t *found)
{
    HOLD(runtime_lock);
    for (size_t i = 0; !own_header && i < found->count; i++)
        if (holds_class(found->images[i].header, &NSObject_class))
            replacements_start(own_header = found->images[i].header);
    if (!own_header) fatal("libobjro's own classes have lost their ELF note");
    bool any_is_new = false;
    for (size_t i = 0; i < found->count; i++)
        any_is_new |= replacements_add_image(found->images[i].header);
    if (any_is_new && runtime_started) class_forget_recent_names();
    return any_is_new;
}

// A file may have several images, which come one after another.
static void rebind_once(const image_t *image, const void **last_file)
{
    if (image->header == own_header || image->file == *last_file || !may_be_misbound(image->header))
        return;
    *last_file = image->file;
    if (!file_rebind(image->header, right_address))
        fatal("%s: cannot bind its symbols again: %s", image->path, strerror(errno));
}

bool takeover_images(const scan_t *found)
{
    bool any_is_new = note_replacements(found);
    const void *last_file = NULL;
    for (uint32_t i = 0; any_is_new && i < LOAD(image_count, ACQUIRE); i++)
        rebind_once(LOAD(images, ACQUIRE)[i], &last_file);
    for (size_t i = 0; i < found->count; i++)
        rebind_once(&found->images[i], &last_file);
    return any_is_new;
}

static list_t subclasses_to_move(Class cls)
{
    list_t found = {0};
    HOLD(runtime_lock);
    for (Class sub = class_rw(cls)->first_subclass; sub; sub = class_rw(sub)->next_sibling)
        if (!(class_flags(sub) & RW_META) && !ro_is_retired(class_ro(sub))) list_add(&found, sub);
    return found;
}

void takeover_used_classes(void)
{
    SPAN_EACH (class_pair_t, pair, &own_header->classes) {
        Class cls = ro_object(&pair->cls), replacement = ro_object(ro_replacement(&pair->cls));
        // The methods of a replacement could not read the ivars that ours has.
        if (cls == replacement || !class_is_realized(cls) ||
            class_instance_size(cls) > sizeof(Class))
            continue;
        list_t subclasses = subclasses_to_move(cls);
        for (uint32_t i = 0; i < subclasses.count; i++)
            class_setSuperclass(subclasses.items[i], replacement);
        free(subclasses.items);
        // It may have instances of its own, which must now count as the framework's objects.
        if (!class_superclass(cls)) class_setSuperclass(cls, replacement);
    }
}
