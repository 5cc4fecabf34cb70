// Finding out what the linker's input files hold.
#include "tools/ld/file.h"

#include "loader/format/section.h"
#include "tools/pack/pack.h"
#include "tools/support/input.h"
#include "tools/support/words.h"

#include <gelf.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *prefix;
    unsigned trait;
} uses[] = {
    {"objc_", USES_RUNTIME}, {"_objc_", USES_RUNTIME},     {"objro_", USES_RUNTIME},
    {"OBJC_", USES_RUNTIME}, {"_Block_", USES_RUNTIME},    {"_NSConcrete", USES_RUNTIME},
    {"swift_", USES_SWIFT},  {"objro_swift_", USES_SWIFT}, {"OBJC_CLASS_$__TtCs", USES_SWIFT},
};

// Plain C has names with these prefixes too, but seldom in camel case.
static bool is_introspection(const char *name)
{
    const char *rest = AFTER(name, "class_", "object_", "sel_", "method_", "ivar_", "protocol_",
                             "property_", "imp_");
    return rest && !strchr(rest, '_') && strpbrk(rest, G_CSET_A_2_Z);
}

static bool holds(const file_t *file, const char *text)
{
    return memmem(file->bytes, file->size, text, strlen(text));
}

// Bitcode keeps its symbols' names as plain text. A false match costs only time.
static void scan_bitcode(file_t *file)
{
    file->traits = IS_BITCODE;
    if (holds(file, "OBJC_") || holds(file, "objro: ")) file->traits |= NEEDS_PACKING;
    if (holds(file, "OBJC_LABEL_CLASS_$") || holds(file, "OBJC_LABEL_CATEGORY_$"))
        file->traits |= HAS_CLASSES;
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++)
        if (holds(file, uses[i].prefix)) file->traits |= uses[i].trait;
}

static void scan_symbols(file_t *file, Elf *elf, Elf_Scn *table, const GElf_Shdr *header)
{
    Elf_Data *data = elf_getdata(table, NULL);
    GElf_Sym symbol;
    for (int at = (int)header->sh_info; gelf_getsym(data, at, &symbol); at++) {
        if (symbol.st_shndx != SHN_UNDEF) continue;
        const char *name = elf_strptr(elf, header->sh_link, symbol.st_name);
        if (!name) continue;
        if (is_introspection(name)) file->traits |= USES_RUNTIME;
        for (size_t i = 0; i < G_N_ELEMENTS(uses); i++)
            if (g_str_has_prefix(name, uses[i].prefix)) file->traits |= uses[i].trait;
    }
}

static void scan_sections(file_t *file, Elf *elf, bool is_object)
{
    size_t names;
    if (elf_getshdrstrndx(elf, &names) != 0) return;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        const char *name =
            gelf_getshdr(section, &header) ? elf_strptr(elf, names, header.sh_name) : NULL;
        if (!name) return;
        if (g_str_equal(name, FORMAT_SECTION)) file->traits |= IS_PACKED | HAS_CLASSES;
        if (!is_object) continue;
        if (pack_is_needed_for(name)) file->traits |= NEEDS_PACKING;
        if (IS_ONE_OF(name, "objc_classlist", "objc_catlist")) file->traits |= HAS_CLASSES;
        if (header.sh_type == SHT_SYMTAB) scan_symbols(file, elf, section, &header);
    }
}

void scan_object(file_t *file)
{
    if (is_bitcode(file->bytes, file->size)) {
        scan_bitcode(file);
        return;
    }
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)file->bytes, file->size);
    GElf_Ehdr header;
    if (gelf_getehdr(elf, &header)) {
        file->machine = header.e_machine;
        if (header.e_type == ET_DYN) file->traits = IS_SHARED;
        scan_sections(file, elf, header.e_type == ET_REL);
    }
    elf_end(elf);
}

file_t *open_file(const char *path)
{
    static GHashTable *opened;
    if (!opened) opened = g_hash_table_new(g_str_hash, g_str_equal);
    char *real_path = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? realpath(path, NULL) : NULL;
    if (!real_path) return NULL;
    file_t *file = g_hash_table_lookup(opened, real_path);
    if (file) {
        free(real_path);
        return file;
    }
    file = g_new0(file_t, 1);
    g_hash_table_insert(opened, real_path, file);
    file->name = g_strdup(path);
    file->bytes = map_input(path, &file->size);
    if (!read_archive(file)) scan_object(file);
    return file;
}
