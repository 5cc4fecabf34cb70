// Walks a loaded file's relocations and repeats those that name a symbol, with a new address.
#include "loader/process/rebind.h"

#include "loader/process/dynamic.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    const void *address;
    rebinder_t *rebinder;
} request_t;

static bool stores_an_address(uint32_t type)
{
#ifdef __x86_64__
    return type == R_X86_64_64 || type == R_X86_64_GLOB_DAT || type == R_X86_64_JUMP_SLOT;
#else
    return type == R_AARCH64_ABS64 || type == R_AARCH64_GLOB_DAT || type == R_AARCH64_JUMP_SLOT;
#endif
}

static void rebind_table(const loaded_file_t *file, int table_tag, int size_tag,
                         rebinder_t *rebinder)
{
    const Elf64_Sym *symbols = dynamic_address(file, DT_SYMTAB);
    const char *strings = dynamic_address(file, DT_STRTAB);
    const Elf64_Rela *table = dynamic_address(file, table_tag);
    if (!symbols || !strings || !table) return;
    const Elf64_Rela *end = table + dynamic_number(file, size_tag) / sizeof *table;
    for (const Elf64_Rela *entry = table; entry < end; entry++) {
        if (!stores_an_address(ELF64_R_TYPE(entry->r_info))) continue;
        const char *address = rebinder(strings + symbols[ELF64_R_SYM(entry->r_info)].st_name);
        if (!address) continue;
        address += entry->r_addend;
        memcpy((void *)(file->dlpi_addr + entry->r_offset), &address, sizeof address);
    }
}

// The dynamic linker has made these pages read-only. It rounds both ends down.
static bool protect_relro(const loaded_file_t *file, int protection)
{
    uintptr_t page = getpagesize();
    EACH_SEGMENT (segment, file, PT_GNU_RELRO) {
        uintptr_t start = (uintptr_t)segment_start(file, segment);
        uintptr_t first = start & -page, end = (start + segment->p_memsz) & -page;
        return mprotect((void *)first, end - first, protection) == 0;
    }
    return true;
}

static int visit_file(loaded_file_t *file, size_t size, void *context)
{
    (void)size;
    const request_t *request = context;
    if (!file_holds(file, request->address)) return 0;
    if (!protect_relro(file, PROT_READ | PROT_WRITE)) return -1;
    rebind_table(file, DT_RELA, DT_RELASZ, request->rebinder);
    rebind_table(file, DT_JMPREL, DT_PLTRELSZ, request->rebinder);
    return protect_relro(file, PROT_READ) ? 1 : -1;
}

bool file_rebind(const void *address, rebinder_t *rebinder)
{
    return dl_iterate_phdr(visit_file, &(request_t){address, rebinder}) >= 0;
}
