// Reading the driver's command line.
#include "tools/cc/request.h"

#include "tools/apple/flags.h"
#include "tools/cc/foundation.h"
#include "tools/support/input.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <string.h>

static G_NORETURN void refuse_target(const char *target)
{
    fail("unsupported target %s: objro builds for x86_64-linux-gnu and aarch64-linux-gnu", target);
}

static void check_target(const char *target)
{
    if (target &&
        !g_regex_match_simple("^(x86_64|amd64|aarch64|arm64)(-[^-]*)?-linux(-gnu)?$", target, 0, 0))
        refuse_target(target);
}

static bool is_objc_source(const char *word)
{
    const char *suffix = strrchr(word, '.');
    return suffix && IS_ONE_OF(suffix, ".m", ".mm", ".M", ".mi", ".mii");
}

// A header, or a language such as c-header. clang precompiles those, and links nothing.
static bool names_header(const char *word)
{
    const char *suffix = *word == '-' ? NULL : strrchr(word, '.');
    return g_str_has_suffix(word, "c-header") || g_str_has_suffix(word, "c++-header") ||
           (suffix && IS_ONE_OF(suffix, ".h", ".hh", ".hpp"));
}

static void read_flag(request_t *request, const char *word)
{
    const char *rest;
    if (IS_ONE_OF(word, "-E", "-M", "-MM")) {
        request->last_step = PREPROCESS;
    } else if (IS_ONE_OF(word, "-c", "-S", "-fsyntax-only")) {
        request->last_step = MAX(request->last_step, COMPILE);
    } else if (IS_ONE_OF(word, "-MD", "-MMD")) {
        request->writes_dependencies = true;
    } else if (AFTER(word, "-MF")) {
        request->names_dependency_file = true;
    } else if (AFTER(word, "-MT", "-MQ")) {
        request->names_dependency_target = true;
    } else if (IS_ONE_OF(word, "-m16", "-m32", "-mx32", "-mbig-endian", "-mabi=ilp32")) {
        refuse_target(word);
    } else if (IS_ONE_OF(word, "-fpic", "-fPIC", "-fpie", "-fPIE", "-fno-pic", "-fno-PIC",
                         "-fno-pie", "-fno-PIE")) {
        request->is_position_dependent = AFTER(word, "-fno-");
    } else if (IS_ONE_OF(word, "--help", "-help")) {
        request->wants_help = true;
    } else if (IS_ONE_OF(word, "-ObjC", "-ObjC++")) {
        request->keeps_objc_members = request->has_objc_source = true;
    } else if (is_objc_source(word) ||
               AFTER(word, "objective-c", "-xobjective-c", "--language=obj")) {
        request->has_objc_source = true;
        request->needs_foundation |= is_objc_source(word) && source_needs_foundation(word);
    } else if ((rest = AFTER(word, "-fsanitize="))) {
        request->has_address_sanitizer |= strstr(rest, "address") != NULL;
    } else if (AFTER(word, "--target=", "-B", "--prefix=", "--sysroot=", "--gcc-", "--config",
                     "--no-default-config", "-fuse-ld=", "--ld-path=")) {
        request->names_linker_path |= AFTER(word, "--ld-path=") != NULL;
        g_strv_builder_add(request->toolchain_flags, word);
    }
}

// clang would overwrite such an input, or remove it on an error. A bare name such as libx.so may be
// an option's value, so only sources and objects count.
static void check_output(const char *output, const GPtrArray *words)
{
    const char *suffix = output ? strrchr(output, '.') : NULL;
    if (!suffix || !(is_objc_source(output) || IS_ONE_OF(suffix, ".c", ".cc", ".cpp", ".h", ".s",
                                                         ".S", ".swift", ".o", ".a")))
        return;
    for (guint i = 0; i < words->len; i++)
        if (is_same_file(words->pdata[i], output))
            fail("%s: is both an input and the output", output);
}

request_t read_request(char **arguments, dialect_t dialect)
{
    request_t request = {.dialect = dialect, .toolchain_flags = g_strv_builder_new()};
    if (dialect.is_cxx) ADD(request.toolchain_flags, "--driver-mode=g++");
    if (dialect.target) ADD(request.toolchain_flags, "-target", dialect.target);
    const char *target = dialect.target, *output = NULL, *rest;
    g_autoptr(GPtrArray) operands = g_ptr_array_new(), architectures = g_ptr_array_new();
    bool has_header = false;
    for (char **word = expand_response_files(arguments); *word; word++) {
        if (word[1] && IS_ONE_OF(*word, "-target", "-B", "--sysroot", "--config")) {
            g_strv_builder_add_many(request.toolchain_flags, word[0], word[1], NULL);
            if (g_str_equal(*word++, "-target")) target = *word;
        } else if (word[1] &&
                   IS_ONE_OF(*word, "-o", "--output", "-MF", "-MT", "-MQ", "-Xlinker", "-Xclang",
                             "-Xassembler", "-Xpreprocessor", "-mllvm", "-include", "-imacros")) {
            read_flag(&request, *word);
            if (IS_ONE_OF(*word, "-o", "--output")) output = word[1];
            word++;
        } else if (word[1] && g_str_equal(*word, "-arch")) {
            g_ptr_array_add(architectures, *++word);
        } else {
            if (**word != '-' || !(*word)[1]) g_ptr_array_add(operands, *word);
            if ((rest = AFTER(*word, "--target="))) target = rest;
            if ((rest = AFTER(*word, "--output=", "-o")) && !AFTER(*word, "-obj")) output = rest;
            has_header |= names_header(*word);
            read_flag(&request, *word);
        }
    }
    check_target(target);
    for (guint i = 0; i < architectures->len; i++)
        check_architecture(architectures->pdata[i], target);
    check_output(output, operands);
    request.takes_link_flags = request.last_step == LINK && operands->len && !has_header;
    request.target = target;
    request.output = output;
    return request;
}
