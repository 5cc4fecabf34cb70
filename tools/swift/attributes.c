// What the attributes that change a layout do to it.
//
//     @_alignment(N)                         raises the alignment, and leaves the size
//     @_rawLayout(size: N, alignment: N)     a struct with no fields, whose bytes are opaque
//     @_rawLayout(like: T)                   the same, with the size and alignment of T
//     @_rawLayout(likeArrayOf: T, count: N)
//     @_vector                               only in standard.c: a SIMD type
#include "tools/swift/module.h"

static const syntax_t *find_attribute(const type_t *type, const char *name)
{
    const syntax_t *attribute = type->declaration ? type->declaration->layout_attributes : NULL;
    while (attribute && !g_str_equal(attribute->text, name))
        attribute = attribute->next;
    return attribute;
}

// `label` is null for an argument that has none. Returns null if there is no such argument.
static const syntax_t *find_argument(const syntax_t *attribute, const char *label)
{
    const syntax_t *item = attribute->items;
    while (item && g_strcmp0(item->label, label) != 0)
        item = item->next;
    return item;
}

static uint32_t number_argument(module_t *module, const syntax_t *attribute, const char *label)
{
    const syntax_t *item = find_argument(attribute, label);
    uint64_t number;
    if (!item || item->kind != SYNTAX_INTEGER ||
        !number_bits(module, item, builtin_of(module, "UInt32", NULL, NULL), &number))
        refuse(attribute->place, "'@%s' needs a number for its %s", attribute->text,
               label ? label : "argument");
    return number;
}

static uint32_t alignment_argument(module_t *module, const syntax_t *attribute, const char *label)
{
    uint32_t alignment = number_argument(module, attribute, label);
    if (__builtin_popcount(alignment) != 1 || alignment > MAX_ALIGNMENT)
        refuse(attribute->place, "an alignment is a power of two, and at most %d", MAX_ALIGNMENT);
    return alignment;
}

static void lay_out_raw(module_t *module, type_t *type, const syntax_t *attribute)
{
    const syntax_t *one = find_argument(attribute, "like");
    const syntax_t *like = one ? one : find_argument(attribute, "likeArrayOf");
    uint64_t size;
    if (like) {
        type_t *model = resolve_type(module, like, type);
        lay_out_value(module, model, like->place);
        type->alignment = model->alignment;
        type->depth = model->depth;
        size = one ? model->size
                   : (uint64_t)stride_of(model) * number_argument(module, attribute, "count");
    } else {
        size = number_argument(module, attribute, "size");
        type->alignment = alignment_argument(module, attribute, "alignment");
    }
    check_size(type, size, attribute->place);
    type->size = size;
    type->is_address_only = true;
}

// A type of the module can be a vector's scalar too, and then says itself how vectors are stored.
static void align_vector(const module_t *module, type_t *type)
{
    const type_t *scalar = ((field_t *)type->arguments->pdata[0])->type;
    if (scalar->kind > SWIFT_FLOAT && scalar->place.source != module->standard_source)
        refuse(scalar->place.at ? scalar->place : type->place,
               "objro does not lay out a vector of '%s'", scalar->spelling);
    type->alignment = MIN(type->size, MAX_ALIGNMENT);
}

bool has_raw_layout(const type_t *type)
{
    return find_attribute(type, "_rawLayout");
}

void apply_layout_attributes(module_t *module, type_t *type)
{
    const syntax_t *raw = find_attribute(type, "_rawLayout");
    const syntax_t *aligned = find_attribute(type, "_alignment");
    if (raw) lay_out_raw(module, type, raw);
    if (find_attribute(type, "_vector")) align_vector(module, type);
    uint32_t alignment = aligned ? alignment_argument(module, aligned, NULL) : 1;
    type->alignment = MAX(type->alignment, alignment);
}
