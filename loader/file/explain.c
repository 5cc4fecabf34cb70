// Says what a file is, when it is not one of ours.
#include "loader/file/file.h"

#include <string.h>

#define MACH_O "a Mach-O file, not ELF; llvm-objdump --macho --objc-meta-data reads it"
#define ARCHIVE "an archive; extract its members with ar, or link it first"

bool explain_not_elf(const objro_file_t *file, objro_error_t *error)
{
    static const struct {
        const char *magic, *meaning;
    } kinds[] = {
        {"\xcf\xfa\xed\xfe", MACH_O},
        {"\xce\xfa\xed\xfe", MACH_O},
        {"\xfe\xed\xfa\xce", MACH_O},
        {"\xfe\xed\xfa\xcf", MACH_O},
        {"\xca\xfe\xba\xbe", "a universal Mach-O file or a Java class, not ELF"},
        {"!<arch>\n", ARCHIVE},
        {"!<thin>\n", ARCHIVE},
        {"BC\xc0\xde", "LLVM bitcode, not ELF; link it with objro-cc first"},
        {"#!", "a script, not an ELF file"},
    };
    const char *meaning = file->size ? "not an ELF file" : "empty, not an ELF file";
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        size_t length = strlen(kinds[i].magic);
        if (length <= file->size && memcmp(file->bytes, kinds[i].magic, length) == 0)
            meaning = kinds[i].meaning;
    }
    return file_error(file->path, error, OBJRO_ERROR_NOT_ELF, "%s", meaning);
}

static void note_gnu_symbol(const char *name, void *found)
{
    if (strcmp(name, "__objc_exec_class") == 0 || strcmp(name, "objc_msg_lookup") == 0 ||
        strcmp(name, "__objc_load") == 0)
        *(bool *)found = true;
}

static const char *what_it_is(const objro_file_t *file)
{
    static const char *const clang_sections[] = {"objc_classlist", "objc_catlist", "objc_protolist",
                                                 "objc_selrefs", "objc_imageinfo"};
    if (file_section(file, NULL, FORMAT_SECTION))
        return "its contents or its notes were removed, as in a file of debugging information";

    bool is_gnu = file_section(file, NULL, "__objc_selectors");
    file_each_undefined(file, file->segments ? SHT_DYNSYM : SHT_SYMTAB, note_gnu_symbol, &is_gnu);
    if (is_gnu) return "it was compiled for a GNU Objective-C runtime; rebuild it with objro-cc";

    for (size_t i = 0; i < sizeof clang_sections / sizeof *clang_sections; i++)
        if (file_section(file, NULL, clang_sections[i]))
            return file->segments
                       ? "its Objective-C code was linked unpacked; link it with objro-cc"
                       : "it is an unpacked Objective-C object; run objro pack on it first";
    return "it is an ordinary ELF file, with no Objective-C classes";
}

bool explain_no_section(const objro_file_t *file, objro_error_t *error)
{
    return file_error(file->path, error, OBJRO_ERROR_NO_SECTION,
                      "no " FORMAT_SECTION " section: %s", what_it_is(file));
}
