// Changes to single inputs that come before the choice of which are in the link.
#include "tools/ld/link.h"

#include "loader/format/hash.h"
#include "tools/pack/pack.h"
#include "tools/support/output.h"
#include "tools/support/process.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <unistd.h>

// Bitcode keeps the names of its symbols, intrinsics and module flags as plain text.
static bool tests_types(const file_t *file)
{
    return holds_text(file, "llvm.type.") || holds_text(file, "llvm.public.type.test");
}

static bool checks_control_flow(const file_t *file)
{
    return holds_text(file, "CFI Canonical Jump Tables") ||
           (tests_types(file) &&
            (holds_text(file, "llvm.ubsantrap") || holds_text(file, "__ubsan_handle_cfi")));
}

static bool any_bitcode(const link_t *link, bool (*has_property)(const file_t *))
{
    EACH (file_t, file, known_files())
        if (file->traits & IS_BITCODE && !file->members && is_users_input(link, file) &&
            has_property(file))
            return true;
    return false;
}

static G_NORETURN void refuse_flag(const file_t *file, const char *flag)
{
    fail("%s: %s needs link-time optimization to see every file, and Objective-C is compiled apart "
         "so that it can be packed; build without that flag",
         file->name, flag);
}

// These features assume that the optimizer knows all vtables, or all targets of indirect calls.
static void refuse_whole_program_features(const link_t *link, const GPtrArray *leaving)
{
    if (any_bitcode(link, checks_control_flow)) refuse_flag(leaving->pdata[0], "-fsanitize=cfi");
    bool devirtualizes = any_bitcode(link, tests_types);
    EACH (file_t, file, leaving)
        if (devirtualizes && (tests_types(file) || holds_text(file, "_ZTV")))
            refuse_flag(file, "-fwhole-program-vtables or -fvirtual-function-elimination");
}

// The packer reads machine code, so Objective-C cannot wait for the linker to compile it.
void compile_bitcode(const link_t *link)
{
    g_autoptr(GPtrArray) leaving = g_ptr_array_new();
    EACH (file_t, file, known_files())
        if (file->traits & IS_BITCODE && is_unpacked(link, file)) g_ptr_array_add(leaving, file);
    if (leaving->len) refuse_whole_program_features(link, leaving);
    EACH (file_t, file, leaving) {
        g_autofree char *source = scratch_path(file->name), *object = scratch_path("bitcode.o");
        write_output(source, file->bytes, file->size);
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_addv(builder, (const char **)link->invocation->clang);
        ADD(builder, "-w", link->optimization, "-fPIC", "-ffunction-sections", "-fdata-sections",
            "-o", object, "-c", "-x", "ir", source);
        g_auto(GStrv) command = g_strv_builder_end(builder);
        run_or_exit(command);
        replace_contents(file, object);
    }
}

// Named for its contents, since an earlier link with -r may have left such symbols in an input.
static void add_label(file_t *file)
{
    file->label = g_strdup_printf("objro.keep.%016" G_GINT64_MODIFIER "x",
                                  name_hash_bytes((const char *)file->bytes, file->size));
    pack_input_t input = {file->name, file->bytes, .size = file->size};
    const char *error = write_labelled(&input, file->label, memory_file());
    if (error) fail("%s", error);
    replace_contents(file, memory_file());
}

// -ObjC. A category has no symbol, so each member gets one, and the linker is told to find it.
void keep_objc_members(link_t *link)
{
    if (!link->keeps_objc_members) return;
    EACH (file_t, file, known_files()) {
        if (!(file->traits & HAS_CLASSES) || file->traits & IS_SHARED || file->members ||
            !(file->is_member || link->may_skip_objects) || !is_users_input(link, file))
            continue;
        if (!file->label) add_label(file);
        insert_item(link, link->items.head, "-u", file->label);
    }
}

void name_classes(const char *path)
{
    const file_t *file = open_file(path);
    // With -### or -fsyntax-only, clang has left an old object as it was.
    if (!file || !file->machine || !(file->traits & HAS_CLASSES) ||
        holds_text(file, "__objc_class_name_"))
        return;
    const char *error = write_with_class_names(
        &(pack_input_t){path, file->bytes, .size = file->size}, memory_file());
    if (error) {
        unlink(end_of_links(path) ?: path); // or make would take it as finished
        fail("%s", error);
    }
    size_t size;
    const void *bytes = read_whole(memory_file(), &size);
    write_output(path, bytes, size);
}
