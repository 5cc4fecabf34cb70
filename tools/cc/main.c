// objro-cc and objro-c++: clang, with objro's flags, and with objro-ld as its linker. clang reads
// the user's arguments itself, so they all mean what they mean to clang.
#include "tools/apple/gnustep.h"
#include "tools/cc/alignment.h"
#include "tools/cc/flags.h"
#include "tools/cc/link.h"
#include "tools/cc/output.h"
#include "tools/cc/plugin.h"
#include "tools/cc/request.h"
#include "tools/cc/translate.h"
#include "tools/support/home.h"
#include "tools/support/process.h"
#include "tools/support/words.h"
#include "tools/swift/driver.h"

#include <errno.h>
#include <stdio.h>

static void print_help(void)
{
    const char *name = program_invocation_short_name;
    printf(
        "%s (objro " PACKAGE_VERSION ") compiles, packs and links Objective-C for the objro "
        "runtime.\nIt takes clang's arguments. OBJRO_CLANG names the clang to run.\n"
        "-fgnustep selects the headers that GNUstep is built with.\n"
        "-fapple gives the Mac's conventions, on GNUstep's Foundation. -framework implies it.\n\n"
        "Examples:\n"
        "  %s main.m -o program\n"
        "  %s -fobjc-arc -shared person.m -o libperson.so\n"
        "  %s main.o -ObjC libcategories.a -o program\n"
        "  %s main.swift host.m [-module-name NAME] [-emit-objc-header-path FILE]\n\n"
        "clang's help follows.\n\n",
        name, name, name, name, name);
    fflush(stdout);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    open_standard_files();
    const char *clang = g_getenv("OBJRO_CLANG");
    if (!clang || !*clang) clang = DEFAULT_CLANG;
    char **arguments = argv + 1;
    if (*arguments && AFTER(*arguments, "-cc1")) {
        argv[0] = (char *)clang;
        become(argv);
    }

    home_t home = find_home();
    request_t request = read_request(arguments, read_dialect(arguments));
    arguments = translate_arguments(arguments, &request);
    if (request.wants_help) print_help();
    arguments = translate_swift_sources(arguments, request.target, request.last_step == PREPROCESS);
    GStrvBuilder *command = g_strv_builder_new();
    ADD(command, clang);
    if (request.dialect.is_cxx) ADD(command, "--driver-mode=g++");
    add_compile_flags(command, &request, &home, clang);
    // Only on Apple's systems does clang know -ObjC as a flag for the link.
    if (request.keeps_objc_members) ADD(command, "-Qunused-arguments");
    add_linker(command, &home);
    // Debian's GCC does this unless it is told otherwise.
    if (request.dialect.is_gcc && request.takes_link_flags) ADD(command, "-Wl,--as-needed");
    for (; *arguments && !g_str_equal(*arguments, "--"); arguments++)
        ADD(command, *arguments);
    if (request.dialect.is_apple && request.takes_link_flags) add_foundation_link_flags(command);
    add_output_behind_link(command, &request);
    if (request.names_linker_path) add_linker(command, &home);
    // For other code, a linker copies classes out of their libraries and into the program.
    if (request.has_objc_source && request.is_position_dependent)
        ADD(command, QUIET_START, "-fPIE", QUIET_END);
    // Symbols cannot be added to bitcode, and Objective-C takes no part in LTO anyway.
    if (needs_class_names(&request)) ADD(command, "-fno-lto");
    g_strv_builder_addv(command, (const char **)arguments);

    char **words = g_strv_builder_end(command);
    if (request.has_objc_source && request.last_step != PREPROCESS && !has_plugin(&home, clang))
        refuse_unrecorded_alignment(words);
    if (needs_class_names(&request)) compile_with_class_names(words, &request, &home);
    if (request.last_step == LINK) prepare_link(clang, &request);
    become(words);
}
