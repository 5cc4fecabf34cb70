// Reads the DT_NEEDED entries of loaded files.
#include "loader/process/needs.h"

#include "loader/process/dynamic.h"

#include <string.h>

typedef struct {
    const char *prefix;
    const void *address;
    const char *found;
} search_t;

static int visit_file(loaded_file_t *file, size_t size, void *context)
{
    (void)size;
    search_t *search = context;
    if (search->address && !file_holds(file, search->address)) return 0;
    const char *names = dynamic_address(file, DT_STRTAB);
    for (const Elf64_Dyn *entry = NULL; (entry = dynamic_entry(file, DT_NEEDED, entry));)
        if (strncmp(names + entry->d_un.d_val, search->prefix, strlen(search->prefix)) == 0)
            search->found = file_path(file);
    return search->found != NULL;
}

const char *file_that_needs(const char *prefix, const void *address)
{
    search_t search = {prefix, address, NULL};
    dl_iterate_phdr(visit_file, &search);
    return search.found;
}
