// `objro pack`.
#include "tools/commands.h"
#include "tools/support/report.h"

int command_pack(int argc, char **argv)
{
    command_operands(argc, argv, NULL, 1, G_MAXINT);
    fail("packing is not written yet");
}
