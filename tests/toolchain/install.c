// See install.h.
#include "tests/toolchain/install.h"

static void name_folder_of(const char *file, const char *variable)
{
    g_setenv(variable, shell("find \"$PWD\"/moved* -name %s -printf %%h", file), true);
}

void install_in(const char *place)
{
    result_t result = try_shell(STAGED_MAKE "install && mv stage '%s'", place);
    cr_assert_eq(result.status, 0, "%s", result.err);
    name_folder_of("objro-cc", "BIN");
    name_folder_of("libobjro.so", "LIB");
    name_folder_of("Block.h", "INCLUDE");
    name_folder_of("objro.cfg", "DATA");
    name_folder_of("objro.pc", "PKG_CONFIG_PATH");
    g_setenv("PATH", g_strconcat(g_getenv("BIN"), ":", g_getenv("PATH"), NULL), true);
}
