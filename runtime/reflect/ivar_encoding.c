// An ivar's type encoding, in the form that each kind of caller expects. A compiled ivar holds all
// that is known: the names of a struct's members and, in a file for a Foundation, the offsets and
// types of its bit-fields.
#include "loader/format/encoding.h"
#include "loader/format/hash.h"
#include "loader/process/images.h"
#include "runtime/class/class.h"
#include "runtime/support/map.h"
#include "runtime/support/memory.h"

typedef enum { WITHOUT_NAMES, WITH_WIDTHS_ONLY, FORM_COUNT } form_t;

// Writes no more than it reads.
static void write_form(char *out, const char *type, form_t form)
{
    while (*type) {
        const char *next = type + 1;
        const char *field_type = *type == _C_BFLD ? encoding_bit_field_type(type) : NULL;
        if (*type == _C_STRUCT_B || *type == _C_UNION_B) next = encoding_skip_tag(type);
        if (*type == '"') next = strchrnul(next, '"'), next += *next == '"';
        if (*type != '"' || form != WITHOUT_NAMES) out = mempcpy(out, type, next - type);
        type = field_type && form == WITH_WIDTHS_ONLY ? field_type + 1 : next;
    }
}

// Each is made once, and kept.
static const char *in_form(const char *type, form_t form)
{
    static map_t made[FORM_COUNT];
    HOLD(runtime_lock);
    uint64_t key = name_hash(type);
    char *text = map_get(&made[form], key);
    if (text) return text;
    map_put(&made[form], key, text = must_calloc(strlen(type) + 1, 1));
    write_form(text, type, form);
    return text;
}

// Null unless the type is or leads to a struct or a union.
static const char *find_members(const char *type)
{
    return type && *type != _C_ID ? strpbrk(type, "{(") : NULL;
}

const char *ivar_getTypeEncoding(Ivar ivar)
{
    const char *type = ivar ? rel_follow(&ivar->type) : NULL;
    for (const char *at = find_members(type); at && (at = strchr(at + 1, _C_BFLD));)
        if (encoding_bit_field_type(at) && images_find(ivar))
            return in_form(type, WITH_WIDTHS_ONLY);
    return type;
}

// Base compares a struct's encoding with @encode(), which does not name the members.
EXPORT const char *ivar_getTypeEncoding_gnustep(Ivar ivar)
{
    const char *type = ivar ? rel_follow(&ivar->type) : NULL;
    return find_members(type) && strchr(type, '"') ? in_form(type, WITHOUT_NAMES) : type;
}
