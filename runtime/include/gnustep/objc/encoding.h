/* Walking and measuring type encodings. */
#ifndef OBJRO_GNUSTEP_ENCODING_H
#define OBJRO_GNUSTEP_ENCODING_H

#include <objc/runtime.h>

/* Past any qualifiers; past those and one type; past those and the offset of an argument. */
OBJC_EXPORT const char *objc_skip_type_qualifiers(const char *type);
OBJC_EXPORT const char *objc_skip_typespec(const char *type);
OBJC_EXPORT const char *objc_skip_argspec(const char *type);

/* The size and alignment of a type. These stop the program if a member is a bit-field that is
 * encoded by its width alone, as it is without objro's plug-in. */
OBJC_EXPORT size_t objc_sizeof_type(const char *type);
OBJC_EXPORT size_t objc_alignof_type(const char *type);
/* The size, rounded up to the alignment; and to a word. */
OBJC_EXPORT size_t objc_aligned_size(const char *type);
OBJC_EXPORT size_t objc_promoted_size(const char *type);

/* The qualifiers at the start of a type, as these flags. */
OBJC_EXPORT unsigned objc_get_type_qualifiers(const char *type);
#define _F_CONST 0x01
#define _F_IN 0x01
#define _F_OUT 0x02
#define _F_INOUT 0x03
#define _F_BYCOPY 0x04
#define _F_BYREF 0x08
#define _F_ONEWAY 0x10
#define _F_GCINVISIBLE 0x20

/* A walk over the members of a struct:
 *
 *     objc_layout_structure(type, &layout);
 *     while (objc_layout_structure_next_member(&layout))
 *         objc_layout_structure_get_info(&layout, &offset, &alignment, &memberType); */
struct objc_struct_layout {
    const char *original_type;
    const char *type;                       /* the members still to come */
    const char *prev_type;                  /* the present one */
    unsigned int record_size, record_align; /* in bytes, of the members so far */
    /* The rest are objro's. */
    unsigned int member_offset, member_align;
    size_t end_in_bits;
};

OBJC_EXPORT void objc_layout_structure(const char *type, struct objc_struct_layout *layout);
OBJC_EXPORT BOOL objc_layout_structure_next_member(struct objc_struct_layout *layout);
/* Any of the three results may be NULL. */
OBJC_EXPORT void objc_layout_structure_get_info(struct objc_struct_layout *layout,
                                                unsigned int *offset, unsigned int *alignment,
                                                const char **type);

#endif
