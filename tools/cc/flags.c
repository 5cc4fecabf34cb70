// The flags that the driver adds to a compilation, and those that it takes out. Those that every
// file gets are in a clang configuration file, objro.cfg, so that editors can use them too.
#include "tools/cc/flags.h"

#include "tools/support/report.h"
#include "tools/support/words.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

// Passing --config to clang would be shorter, but before version 16 it takes only one such file,
// and that one is left for the user. As in clang, @FILE includes a file of the same folder.
static void add_configuration(GStrvBuilder *command, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    g_auto(GStrv) words = NULL;
    GError *error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error) ||
        !g_shell_parse_argv(text, NULL, &words, &error))
        fail("%s: %s", path, error->message);
    for (char **word = words; *word; word++) {
        const char *rest;
        if ((rest = AFTER(*word, "@"))) {
            add_configuration(command, folder, rest);
        } else if ((rest = AFTER(*word, "<CFGDIR>/"))) {
            g_autofree char *absolute = g_canonicalize_filename(rest, folder);
            ADD(command, absolute);
        } else {
            ADD(command, *word);
        }
    }
}

static void add_objc_flags(GStrvBuilder *command, const request_t *request, const home_t *home)
{
    // valgrind before 3.20 gives up on clang's DWARF 5.
    ADD(command, "-fdebug-default-version=4");
    // Hidden from clang's driver, so that the user's first -include can still be a precompiled
    // header. Under -save-temps, what follows -Xclang is included twice.
    if (request->last_step != PREPROCESS)
        ADD(command, "-Xclang", "-isystem", "-Xclang", home->driver_headers, "-Xclang", "-include",
            "-Xclang", "objro/unpacked.h", "-Xclang", "-include", "-Xclang", "objro/direct.h");
    if (request->needs_foundation) {
        g_autofree char *folder =
            g_build_filename(home->driver_headers, "objro/no-foundation", NULL);
        ADD(command, "-idirafter", folder);
    }
    // AddressSanitizer would pad the metadata, and keep pointers to it.
    if (request->has_address_sanitizer) ADD(command, "-mllvm", "-asan-globals=0");
}

void add_compile_flags(GStrvBuilder *command, const request_t *request, const home_t *home)
{
    ADD(command, QUIET_START);
    add_configuration(command, home->configurations,
                      request->is_for_gnustep ? "objro-gnustep.cfg" : "objro.cfg");
    if (request->has_objc_source) add_objc_flags(command, request, home);
    ADD(command, QUIET_END);
}

static bool is_foreign_runtime(const char *word)
{
    const char *name = AFTER(word, "-fobjc-runtime=");
    // Apple's runtime has had ARC's weak references since 10.7.
    return name &&
           !g_regex_match_simple("^macosx-(10\\.([7-9]|\\d\\d)|1[1-9]|[2-9]\\d)", name, 0, 0);
}

static bool is_foreign(const char *word)
{
    // The driver has already seen -fgnustep, which is its own.
    return is_foreign_runtime(word) || g_str_equal(word, "-fgnustep") ||
           // These choose an ABI, or a way to send messages.
           IS_ONE_OF(word, "-fgnu-runtime", "-fnext-runtime", "-fobjc-nonfragile-abi",
                     "-fno-objc-nonfragile-abi", "-fno-objc-legacy-dispatch",
                     "-fobjc-sender-dependent-dispatch") ||
           AFTER(word, "-fobjc-abi-version=", "-fobjc-nonfragile-abi-version=",
                 "-fobjc-dispatch-method=") ||
           // Only GCC knows these.
           IS_ONE_OF(word, "-fobjc-std=objc1", "-fobjc-direct-dispatch", "-fobjc-nilcheck",
                     "-fno-nil-receivers", "-fzero-link", "-fno-zero-link", "-fno-objc-gc",
                     "-fobjc-sjlj-exceptions", "-fno-objc-sjlj-exceptions", "-flocal-ivars") ||
           // These mean something only on Apple's systems.
           g_str_equal(word, "-fobjc-link-runtime") ||
           AFTER(word, "-mmacosx-version-min=", "-mmacos-version-min=") ||
           // The packer needs what these turn off.
           IS_ONE_OF(word, "-fno-data-sections", "-fno-unique-section-names");
}

// Returns one argument that names a response file with these words. The file is in memory.
static char **as_response_file(char **words)
{
    g_autofree char *text = quote_for_response_file(words);
    int file = memfd_create("arguments", 0);
    if (file < 0 || dprintf(file, "%s", text) < 0)
        fail("cannot pass the arguments to clang: %s", g_strerror(errno));
    static char *only[2];
    only[0] = g_strdup_printf("@/proc/self/fd/%d", file);
    return only;
}

char **drop_foreign_flags(char **arguments)
{
    char **words = expand_response_files(arguments), **kept = words, **word = words;
    bool has_response_file = !g_strv_equal((const char **)words, (const char **)arguments);
    for (; *word; word++) {
        if (g_str_equal(*word, "-Xclang") && word[1] && is_foreign(word[1]))
            word++;
        else if (!is_foreign(*word))
            *kept++ = *word;
    }
    if (kept == word) return arguments;
    *kept = NULL;
    // The user's response files may hold more than a command line can.
    return has_response_file ? as_response_file(words) : words;
}
