// Calls of dlopen that only find a library that is already loaded.
#include "runtime/support/library.h"

#include <dlfcn.h>
#include <stddef.h>

static void *handle_of(const char *path, int flags)
{
    // A static program has no libraries, and its linker would warn of a plain call.
    __typeof__(dlopen) *open_library = dlsym(RTLD_DEFAULT, "dlopen");
    return open_library ? open_library(path, RTLD_LAZY | RTLD_NOLOAD | flags) : NULL;
}

void *library_symbol(const char *path, const char *name)
{
    void *handle = handle_of(path, 0);
    if (!handle) return NULL;
    void *symbol = dlsym(handle, name);
    dlclose(handle);
    return symbol;
}

void *library_symbol_near(const void *address, const char *name)
{
    Dl_info info;
    return dladdr(address, &info) ? library_symbol(info.dli_fname, name) : NULL;
}

void library_pin(const char *path)
{
    handle_of(path, RTLD_NODELETE);
}
