// Rewrites a command line that was meant for another compiler or runtime, so that clang takes it.
#include "tools/cc/translate.h"

#include "tools/apple/flags.h"
#include "tools/cc/gcc.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>

static bool is_foreign_runtime(const char *word)
{
    const char *name = AFTER(word, "-fobjc-runtime=");
    // Apple's runtime has had ARC's weak references since 10.7. From 11 on, clang 23 makes
    // constants of number and collection literals, whose classes only Apple's Foundation has.
    return name && !g_regex_match_simple("^macosx-10\\.([7-9]|1[0-5])", name, 0, 0);
}

static bool is_foreign(const char *word)
{
    // The driver has already seen its own flags.
    return is_foreign_runtime(word) || IS_ONE_OF(word, "-fgnustep", "-fapple") ||
           // These choose an ABI, or a way to send messages.
           IS_ONE_OF(word, "-fgnu-runtime", "-fnext-runtime", "-fobjc-nonfragile-abi",
                     "-fno-objc-nonfragile-abi", "-fno-objc-legacy-dispatch",
                     "-fobjc-sender-dependent-dispatch") ||
           AFTER(word, "-fobjc-abi-version=", "-fobjc-nonfragile-abi-version=",
                 "-fobjc-dispatch-method=") ||
           // Only GCC knows these.
           IS_ONE_OF(word, "-fobjc-std=objc1", "-fobjc-direct-dispatch", "-fobjc-nilcheck",
                     "-fno-nil-receivers", "-fzero-link", "-fno-zero-link", "-fno-objc-gc",
                     "-fobjc-sjlj-exceptions", "-fno-objc-sjlj-exceptions", "-flocal-ivars",
                     "-fnil-receivers", "-freplace-objc-classes") ||
           // These mean something only on Apple's systems.
           IS_ONE_OF(word, "-fobjc-link-runtime", "-fobjc-constant-literals",
                     "-fconstant-nsnumber-literals", "-fconstant-nsarray-literals",
                     "-fconstant-nsdictionary-literals") ||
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

// Returns the last of the words that it dealt with.
static char **translate_flag(GStrvBuilder *result, char **word, const request_t *request)
{
    if (word[1] &&
        IS_ONE_OF(*word, "-Xclang", "-Xlinker", "-Xassembler", "-Xpreprocessor", "-mllvm", "-o")) {
        if (!g_str_equal(*word, "-Xclang") || !is_foreign(word[1])) ADD(result, word[0], word[1]);
        return word + 1;
    }
    // Without a link, this only implies -fapple.
    if (request->last_step != LINK && word[1] && g_str_equal(*word, "-framework")) return word + 1;
    char **last = translate_mac_flag(result, word);
    if (last) return last;
    const char *flag = is_foreign(*word)         ? NULL
                       : request->dialect.is_gcc ? translate_gcc_flag(*word)
                                                 : *word;
    if (flag) ADD(result, flag);
    return word;
}

char **translate_arguments(char **arguments, const request_t *request)
{
    char **words = expand_response_files(arguments);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (request->dialect.target) ADD(builder, "-target", request->dialect.target);
    for (char **word = words; *word; word++)
        word = translate_flag(builder, word, request);
    char **result = g_strv_builder_end(builder);
    if (g_strv_equal((const char **)result, (const char **)words)) return arguments;
    // The user's response files may hold more than a command line can.
    bool has_response_file = !g_strv_equal((const char **)words, (const char **)arguments);
    return has_response_file ? as_response_file(result) : result;
}
