// The headers that every Objective-C file is made to include.
#include "tools/cc/plugin.h"

#include "tools/support/words.h"

void add_plugin_flags(GStrvBuilder *command, const request_t *request, const home_t *home,
                      G_GNUC_UNUSED const char *clang)
{
    if (request->last_step == PREPROCESS) return;
    // Hidden from clang's driver, so that the user's first -include can still be a precompiled
    // header.
    ADD(command, "-Xclang", "-isystem", "-Xclang", home->driver_headers, "-Xclang", "-include",
        "-Xclang", "objro/unpacked.h", "-Xclang", "-include", "-Xclang", "objro/direct.h");
    // What follows -Xclang reaches both steps, but -D only the first. So with the header's guard
    // defined, only the second step gets its definitions.
    if (request->preprocesses_apart) ADD(command, "-DOBJRO_DIRECT");
}
