/* libobjc2's name for <Block.h>. */
#include <Block.h>
