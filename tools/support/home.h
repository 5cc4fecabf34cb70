// Where the rest of objro is: found from the running program, so that a prefix can be moved.
#pragma once

typedef struct {
    char *program;        // the running one
    char *programs;       // its folder
    char *configurations; // the folder of objro.cfg
    char *driver_headers; // the folder of <objro/unpacked.h>
    char *linker_files;   // the folder of objro-overlay.so
    char **libraries;     // folders, ending in null
} home_t;

home_t find_home(void);

// How objro-cc tells objro-ld, which clang runs as its linker, what clang does not.
#define LINK_CLANG_VARIABLE "OBJRO_LINK_CLANG" // with the flags that pick a toolchain, quoted
#define LINK_OBJC_VARIABLE "OBJRO_LINK_OBJC"   // set by -ObjC
#define LINK_LINKER_FILE "linker"              // in TMPDIR: what `clang -###` says of an empty link
// On the linker's command line, for -fapple: Foundation goes here, if it is installed.
#define FOUNDATION_OPTION "--objro-foundation"
// Before one object, this makes objro-ld add the symbols that gnustep-make looks for, and not link.
#define NAME_CLASSES_OPTION "--objro-name-classes"
