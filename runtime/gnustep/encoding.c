// The sizes and layouts of encoded types. loader/format/encoding.h finds where each type ends.
#include "loader/format/encoding.h"

#include "runtime/gnustep/api.h"

#include <stdlib.h>
#include <string.h>

enum { NESTING_LIMIT = 256 };

typedef struct {
    size_t size, alignment;
} extent_t;

#define EXTENT_OF(type) ((extent_t){sizeof(type), _Alignof(type)})

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

const char *objc_skip_type_qualifiers(const char *type)
{
    // Base calls this for each type of each signature, and strspn is slow to start.
    while (*type == 'r' || *type == 'n' || *type == 'N' || *type == 'o' || *type == 'O' ||
           *type == 'R' || *type == 'V' || *type == 'A')
        type++;
    return type;
}

const char *objc_skip_typespec(const char *type)
{
    return encoding_skip_type(type);
}

const char *objc_skip_argspec(const char *type)
{
    return encoding_skip_offset(objc_skip_typespec(type));
}

unsigned objc_get_type_qualifiers(const char *type)
{
    static const char letters[] = "rnNoORV";
    static const unsigned char flags[] = {_F_CONST,  _F_IN,    _F_INOUT, _F_OUT,
                                          _F_BYCOPY, _F_BYREF, _F_ONEWAY};
    unsigned found = 0;
    for (const char *letter; *type && (letter = strchr(letters, *type)); type++)
        found |= flags[letter - letters];
    return found;
}

static extent_t extent_of_scalar(char letter)
{
    if (!letter) return (extent_t){0, 1};
    if (strchr("cCB", letter)) return EXTENT_OF(char);
    if (strchr("sS", letter)) return EXTENT_OF(short);
    if (strchr("iIf", letter)) return EXTENT_OF(int);
    if (strchr("lLqQd@#:*^%", letter)) return EXTENT_OF(void *);
    if (strchr("tT", letter)) return EXTENT_OF(__int128);
    return letter == _C_LNG_DBL ? EXTENT_OF(long double) : (extent_t){0, 1};
}

static bool next_member(struct objc_struct_layout *layout, unsigned depth);

static extent_t extent_of(const char *type, unsigned depth)
{
    if (depth == NESTING_LIMIT) fatal("a type encoding is nested more than %d deep", NESTING_LIMIT);
    type = objc_skip_type_qualifiers(type);
    if (*type == _C_STRUCT_B || *type == _C_UNION_B) {
        struct objc_struct_layout layout;
        objc_layout_structure(type, &layout);
        while (next_member(&layout, depth + 1))
            ;
        return (extent_t){round_up((layout.end_in_bits + 7) / 8, layout.record_align),
                          layout.record_align};
    }
    if (*type != _C_ARY_B && *type != _C_COMPLEX) return extent_of_scalar(*type);
    char *element = (char *)type + 1;
    size_t count = *type == _C_COMPLEX ? 2 : strtoul(element, &element, 10);
    extent_t extent = extent_of(element, depth + 1);
    return (extent_t){extent.size * count, extent.alignment};
}

// Where a member lies, in bits.
typedef struct {
    size_t start, width, alignment;
} place_t;

static place_t place_member(const struct objc_struct_layout *layout, const char *type,
                            unsigned depth)
{
    size_t end = *layout->original_type == _C_UNION_B ? 0 : layout->end_in_bits;
    if (*type != _C_BFLD) {
        extent_t extent = extent_of(type, depth);
        return (place_t){round_up(end, 8 * extent.alignment), 8 * extent.size, extent.alignment};
    }
    const char *field_type = encoding_bit_field_type(type);
    if (!field_type)
        fatal("the layout of %.*s is unknown, as its bit-fields have no offsets: compile its file "
              "with -fgnustep or -fapple, and with the clang that objro has a plug-in for",
              (int)(encoding_skip_type(layout->original_type) - layout->original_type),
              layout->original_type);
    size_t width = strtoul(field_type + 1, NULL, 10);
    // One of no width only moves the next member.
    return (place_t){strtoul(type + 1, NULL, 10), width,
                     width ? extent_of_scalar(*field_type).alignment : 1};
}

// In a struct whose members have names, the quotes after an `@` hold its class only if another name
// or the end follows. Otherwise they hold the next member's name.
static const char *skip_member(const char *type, bool has_names)
{
    const char *end = objc_skip_typespec(type), *object = type + strspn(type, "rnNoORVA^");
    bool took_name = has_names && object[0] == _C_ID && object[1] == '"' && !strchr("\"})", *end);
    return took_name ? object + 1 : end;
}

static bool next_member(struct objc_struct_layout *layout, unsigned depth)
{
    const char *type = layout->type;
    bool has_name = *type == '"';
    if (has_name) type = strchrnul(type + 1, '"');
    if (has_name && *type) type++;
    const char *end = strchr("})", *type) ? type : skip_member(type, has_name);
    if (end == layout->type) return false;

    place_t place = place_member(layout, objc_skip_type_qualifiers(type), depth);
    if (layout->end_in_bits < place.start + place.width)
        layout->end_in_bits = place.start + place.width;
    if (layout->record_align < place.alignment) layout->record_align = place.alignment;
    layout->record_size = (layout->end_in_bits + 7) / 8;
    layout->member_offset = place.start / 8;
    layout->member_align = place.alignment;
    layout->prev_type = type;
    layout->type = end;
    return true;
}

void objc_layout_structure(const char *type, struct objc_struct_layout *layout)
{
    type = objc_skip_type_qualifiers(type);
    const char *members = *type ? encoding_skip_tag(type) : type;
    *layout = (struct objc_struct_layout){type, members + (*members == '='), .record_align = 1};
}

BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout)
{
    return next_member(layout, 0);
}

void objc_layout_structure_get_info(struct objc_struct_layout *layout, unsigned *offset,
                                    unsigned *alignment, const char **type)
{
    if (offset) *offset = layout->member_offset;
    if (alignment) *alignment = layout->member_align;
    if (type) *type = layout->prev_type;
}

size_t objc_sizeof_type(const char *type)
{
    return extent_of(type, 0).size;
}

size_t objc_alignof_type(const char *type)
{
    return extent_of(type, 0).alignment;
}

size_t objc_aligned_size(const char *type)
{
    extent_t extent = extent_of(type, 0);
    return round_up(extent.size, extent.alignment);
}

size_t objc_promoted_size(const char *type)
{
    return round_up(objc_sizeof_type(type), sizeof(void *));
}
