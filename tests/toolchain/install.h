// objro as it is installed: staged with DESTDIR, and then moved to a place it was not built for.
#pragma once

#include "tests/toolchain/support.h"

// Installing writes in the build folder, so one test does it at a time.
#define STAGED_MAKE "flock '" BUILD_DIR "' make -s -C '" BUILD_DIR "' DESTDIR=\"$PWD/stage\" "

// Installs under `place`, whose name must start with "moved", and puts its tools first in PATH.
// Sets BIN, LIB, INCLUDE, DATA (the folder of objro.cfg) and PKG_CONFIG_PATH.
void install_in(const char *place);
