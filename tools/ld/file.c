// Finding out what the linker's input files hold.
#include "tools/ld/file.h"

#include "loader/format/section.h"
#include "tools/ld/overlay_names.h"
#include "tools/pack/pack.h"
#include "tools/support/report.h"
#include "tools/support/words.h"

#include <gelf.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

static const struct {
    const char *prefix;
    unsigned trait;
} uses[] = {
    {"objc_", USES_RUNTIME},      {"_objc_", USES_RUNTIME},           {"objro_", USES_RUNTIME},
    {"OBJC_", USES_RUNTIME},      {"_Block_", USES_RUNTIME},          {"_NSConcrete", USES_RUNTIME},
    {"objro_swift_", USES_SWIFT}, {"OBJC_CLASS_$__TtCs", USES_SWIFT},
};

// Plain C has names with these prefixes too, but seldom in camel case.
static bool is_introspection(const char *name)
{
    const char *rest = AFTER(name, "class_", "object_", "sel_", "method_", "ivar_", "protocol_",
                             "property_", "imp_");
    return rest && !strchr(rest, '_') && strpbrk(rest, G_CSET_A_2_Z);
}

// Each file that is built for GCC's runtime or for libobjc2 hands its classes to one of these.
static const char *const foreign_entries[] = {"__objc_exec_class", "__objc_load", NULL};
// Such an object counts as needing the packer, so that we learn whether the link takes it.
enum { FOREIGN_OBJECT = IS_FOREIGN | NEEDS_PACKING | HAS_CLASSES };

bool is_runtime_path(const char *path)
{
    return strstr(path, "libobjc.") &&
           g_regex_match_simple("(^|/)libobjc\\.(a|so[.\\d]*)$", path, G_REGEX_RAW, 0);
}

bool holds_text(const file_t *file, const char *text)
{
    return file->size && memmem(file->bytes, file->size, text, strlen(text));
}

// Bitcode keeps its symbols' names as plain text. A false match costs only time.
static void scan_bitcode(file_t *file)
{
    file->traits = IS_BITCODE;
    if (holds_text(file, "OBJC_") || holds_text(file, "objro: ")) file->traits |= NEEDS_PACKING;
    if (holds_text(file, "OBJC_LABEL_CLASS_$") || holds_text(file, "OBJC_LABEL_CATEGORY_$"))
        file->traits |= HAS_CLASSES;
    for (const char *const *entry = foreign_entries; *entry; entry++)
        if (holds_text(file, *entry)) file->traits |= NEEDS_PACKING;
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++)
        if (holds_text(file, uses[i].prefix)) file->traits |= uses[i].trait;
}

static void scan_symbols(file_t *file, Elf *elf, Elf_Scn *table, const GElf_Shdr *header)
{
    Elf_Data *data = elf_getdata(table, NULL);
    GElf_Sym symbol;
    for (int at = (int)header->sh_info; gelf_getsym(data, at, &symbol); at++) {
        if (symbol.st_shndx != SHN_UNDEF) continue;
        const char *name = elf_strptr(elf, header->sh_link, symbol.st_name);
        if (!name) continue;
        if (g_strv_contains(foreign_entries, name))
            file->traits |= file->traits & IS_SHARED ? IS_FOREIGN : FOREIGN_OBJECT;
        if (file->traits & IS_SHARED) continue;
        if (is_introspection(name)) file->traits |= USES_RUNTIME;
        for (size_t i = 0; i < G_N_ELEMENTS(uses); i++)
            if (AFTER(name, uses[i].prefix)) file->traits |= uses[i].trait;
    }
}

// Even a library of C would bring the other runtime into the process.
static void scan_needed(file_t *file, Elf *elf, Elf_Scn *table, const GElf_Shdr *header)
{
    Elf_Data *data = elf_getdata(table, NULL);
    GElf_Dyn entry;
    for (int at = 0; gelf_getdyn(data, at, &entry); at++) {
        if (entry.d_tag != DT_NEEDED && entry.d_tag != DT_SONAME) continue;
        const char *name = elf_strptr(elf, header->sh_link, entry.d_un.d_val);
        if (name && is_runtime_path(name)) file->traits |= IS_FOREIGN;
    }
}

static unsigned traits_of_section(const char *name, bool is_object)
{
    if (g_str_equal(name, FORMAT_SECTION)) return IS_PACKED | HAS_CLASSES;
    if (!is_object || !pack_is_needed_for(name)) return 0;
    return NEEDS_PACKING | (IS_ONE_OF(name, "objc_classlist", "objc_catlist") ? HAS_CLASSES : 0);
}

static void scan_sections(file_t *file, Elf *elf, bool is_object)
{
    size_t names;
    if (elf_getshdrstrndx(elf, &names) != 0) return;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (!gelf_getshdr(section, &header)) return;
        if (header.sh_type == (is_object ? SHT_SYMTAB : SHT_DYNSYM))
            scan_symbols(file, elf, section, &header);
        if (header.sh_type == SHT_DYNAMIC) scan_needed(file, elf, section, &header);
        if (header.sh_type == SHT_RELA) continue;
        const char *name = elf_strptr(elf, names, header.sh_name);
        // Most sections are clang's records, and one of those says as much as all.
        if (name && (name[0] != '.' || !(file->traits & NEEDS_PACKING)))
            file->traits |= traits_of_section(name, is_object);
    }
}

static void scan_object(file_t *file)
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

GPtrArray *known_files(void)
{
    static GPtrArray *files;
    if (!files) files = g_ptr_array_new();
    return files;
}

static file_t *new_file(char *name, const uint8_t *bytes, size_t size)
{
    file_t *file = g_new(file_t, 1);
    *file = (file_t){.name = name, .bytes = bytes, .size = size};
    g_ptr_array_add(known_files(), file);
    return file;
}

file_t *add_member(char *name, const uint8_t *bytes, size_t size)
{
    file_t *member = new_file(name, bytes, size);
    scan_object(member);
    return member;
}

file_t *open_file(const char *path)
{
    static GHashTable *by_identity;
    if (!by_identity) by_identity = g_hash_table_new(g_str_hash, g_str_equal);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return NULL;
    g_autofree char *identity = g_strdup_printf(IDENTITY_FORMAT, IDENTITY_OF(status));
    file_t *file = g_hash_table_lookup(by_identity, identity);
    if (file) return file;

    GMappedFile *map = g_mapped_file_new(path, false, NULL);
    if (!map) return NULL;
    file = new_file(g_strdup(path), (const uint8_t *)g_mapped_file_get_contents(map),
                    g_mapped_file_get_length(map));
    file->identity = g_steal_pointer(&identity);
    g_hash_table_insert(by_identity, file->identity, file);
    if (!read_archive(file)) scan_object(file);
    return file;
}

const char *memory_file(void)
{
    static char *path;
    if (!path) path = g_strdup_printf("/proc/self/fd/%d", memfd_create("object", MFD_CLOEXEC));
    return path;
}

const uint8_t *read_whole(const char *path, size_t *size)
{
    char *bytes;
    GError *error = NULL;
    if (!g_file_get_contents(path, &bytes, size, &error)) fail("%s", error->message);
    return (const uint8_t *)bytes;
}

void replace_contents(file_t *file, const char *path)
{
    file->bytes = read_whole(path, &file->size);
    file->is_changed = true;
    file->traits = 0;
    scan_object(file);
}
