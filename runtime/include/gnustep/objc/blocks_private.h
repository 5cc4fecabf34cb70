/* A block as clang's ABI lays it out, under libobjc2's names for its parts. */
#ifndef OBJRO_GNUSTEP_BLOCKS_PRIVATE_H
#define OBJRO_GNUSTEP_BLOCKS_PRIVATE_H

#include <objc/blocks_runtime.h>

/* A block that needs no helpers has its encoding in place of the first. */
struct Block_descriptor {
    unsigned long reserved, size;
    void (*copy_helper)(void *copy, void *original);
    void (*dispose_helper)(void *block);
    const char *encoding;
};

struct Block_layout {
    void *isa;
    int flags, reserved;
    void (*invoke)(void *block, ...);
    struct Block_descriptor *descriptor;
};

/* Retains a block unless it is dying; and whether it is. */
OBJC_EXPORT bool _Block_tryRetain(const void *block);
OBJC_EXPORT bool _Block_isDeallocating(const void *block);

#endif
