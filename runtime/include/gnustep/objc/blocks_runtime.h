/* libobjc2's name for <Block.h>, with the calls that read a block's signature. */
#include <Block.h>

/* The block's type encoding, if the compiler recorded one; and whether it did. */
OBJC_EXPORT const char *_Block_signature(void *block);
OBJC_EXPORT bool _Block_has_signature(void *block);
