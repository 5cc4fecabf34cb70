// Builds the arguments by which clang hands its work to objro-ld.
#include "tools/cc/link.h"

#include "tools/cc/flags.h"
#include "tools/support/process.h"
#include "tools/support/words.h"

void add_linker(GStrvBuilder *command, const home_t *home)
{
    g_autofree char *linker = g_strconcat("--ld-path=", home->programs, "/objro-ld", NULL);
    ADD(command, QUIET_START, linker, QUIET_END);
}

// Only clang knows which linker it would run, as a configuration file may choose one. It takes 15
// ms to say, so it is asked while the other clang starts.
static void ask_for_linker(const char *clang, char **flags, const char *scratch)
{
    g_autofree char *answer = g_build_filename(scratch, LINK_LINKER_FILE, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    ADD(builder, clang, "-###", "-w", "-fno-color-diagnostics", "-lc");
    g_strv_builder_addv(builder, (const char **)flags);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    run_ahead(command, answer);
}

void prepare_link(const char *clang, const request_t *request)
{
    g_auto(GStrv) flags = g_strv_builder_end(request->toolchain_flags);
    g_autofree char *quoted_clang = quote_for_response_file((char *[]){(char *)clang, NULL});
    g_autofree char *quoted_flags = quote_for_response_file(flags);
    g_autofree char *command = g_strconcat(quoted_clang, quoted_flags, NULL);
    g_setenv(LINK_CLANG_VARIABLE, command, true);
    g_setenv(LINK_OBJC_VARIABLE, request->keeps_objc_members ? "1" : "", true);
    // clang leaves its temporary objects behind on a signal.
    g_autofree char *scratch = fork_with_scratch(NULL);
    g_setenv("TMPDIR", scratch, true);
    ask_for_linker(clang, flags, scratch);
}

bool needs_class_names(const request_t *request)
{
    return request->dialect.is_gnustep && request->has_objc_source &&
           request->last_step == COMPILE && request->output &&
           g_str_has_suffix(request->output, ".o");
}

void compile_with_class_names(char **command, const request_t *request, const home_t *home)
{
    run_or_exit(command);
    become((char *[]){g_build_filename(home->programs, "objro-ld", NULL), NAME_CLASSES_OPTION,
                      (char *)request->output, NULL});
}
