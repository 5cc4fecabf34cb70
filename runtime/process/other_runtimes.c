// All Objective-C runtimes export the same names, and the dynamic linker binds every file to the
// first that it finds. Half of the files then crash. Two that never meet, as in two plug-ins of a C
// host, do no harm and are left alone.
//
// A file that was built for GCC's runtime or for libobjc2 hands its classes over by calling one of
// two functions. libobjro exports those names too. If it comes first, it gets that call. If it does
// not, it finds that its own references to them lead elsewhere.
#include "runtime/process/other_runtimes.h"

#include "loader/process/needs.h"
#include "runtime/support/fatal.h"

#include <dlfcn.h>
#include <stdlib.h>

__attribute__((noreturn)) static void refuse_file(const char *path, const char *runtime)
{
    inform("%s was built for %s, which cannot share a process with this objro. Rebuild it: with "
           "`objro rebuild` if it is Debian's, or else with objro-cc",
           path, runtime);
    _Exit(127); // as the dynamic linker does
}

// The address is in the other runtime or in a file that was built for it. Both of those runtimes
// are called libobjc.so.
static void refuse_foreign(const void *address)
{
    Dl_info info;
    const char *path =
        file_that_needs("libobjc.so", address) ?: file_that_needs("libobjc.so", NULL);
    if (!path) path = dladdr(address, &info) ? info.dli_fname : "a loaded file";
    refuse_file(path, "another Objective-C runtime (GCC's or libobjc2)");
}

EXPORT void __objc_exec_class(const void *classes) __attribute__((weak, alias("refuse_foreign")));
EXPORT void __objc_load(const void *classes) __attribute__((weak, alias("refuse_foreign")));

// A plug-in may have a private copy of libobjro beside its host's.
static bool is_in_a_libobjro(const void *address)
{
    Dl_info file, first;
    return dladdr(address, &file) && dladdr(dlsym(RTLD_DEFAULT, "objro_load_image"), &first) &&
           file.dli_fbase == first.dli_fbase;
}

void other_runtimes_check(void)
{
    void (*volatile bound[])(const void *) = {__objc_exec_class, __objc_load};
    for (size_t i = 0; i < sizeof bound / sizeof *bound; i++)
        if (bound[i] != refuse_foreign && !is_in_a_libobjro(bound[i])) refuse_foreign(bound[i]);
}

// Its copy of objc_msgSend would misread the method caches. Only files of format 1 can have one.
void other_runtimes_check_image(const image_t *image)
{
    if (image->header->version > 1) return;
    if (file_that_needs("libobjro.so.1", image->header) ||
        file_that_needs("libobjro.so.0", image->header))
        refuse_file(image->path, "an older libobjro");
}
