// Loads a checked library, and finds its class objects.
#include "loader/file/file.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
enum { THIS_MACHINE = EM_X86_64 };
#else
enum { THIS_MACHINE = EM_AARCH64 };
#endif

static bool check_loadable(const objro_file_t *file, objro_error_t *error)
{
    uint32_t machine = file->views->header->machine;
    if (machine != THIS_MACHINE)
        return file_error(file->path, error, OBJRO_ERROR_CPU,
                          "built for another CPU: it is for %s, and this process runs on %s",
                          machine_name(machine), machine_name(THIS_MACHINE));
    if (!file->ehdr || file->ehdr->e_type != ET_DYN)
        return file_error(file->path, error, OBJRO_ERROR_LOAD, "%s, not a shared library",
                          file->segments ? "a program" : "an object that is not linked");
    return true;
}

typedef struct {
    const objro_file_t *file;
    const struct link_map *loaded;
    objro_check_t check;
} comparison_t;

// dlopen takes a name, so it may give a library that was loaded before the file was replaced.
static int is_the_checked_file(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    const comparison_t *comparison = context;
    const objro_file_t *file = comparison->file;
    if (info->dlpi_name != comparison->loaded->l_name) return false;
    if (info->dlpi_phnum != file->segment_count ||
        memcmp(info->dlpi_phdr, file->segments, file->segment_count * sizeof *file->segments) != 0)
        return false;
    for (const view_t *view = file->views; view < file->views + file->view_count; view++) {
        size_t length =
            comparison->check == OBJRO_CHECK_HEADERS ? sizeof *view->header : view->header->size;
        if (memcmp((const void *)(info->dlpi_addr + view->address), view->header, length) != 0)
            return false;
    }
    return true;
}

static void *open_library(const objro_file_t *file, objro_error_t *error)
{
    // Without a slash, dlopen would search for another file of that name.
    char *path;
    if (asprintf(&path, "%s%s", strchr(file->path, '/') ? "" : "./", file->path) < 0) {
        file_error(file->path, error, OBJRO_ERROR_SYSTEM, "out of memory");
        return NULL;
    }
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) file_error(file->path, error, OBJRO_ERROR_LOAD, "cannot load: %s", dlerror());
    free(path);
    return library;
}

void *objro_file_load(objro_file_t *file, objro_check_t check, objro_error_t *error)
{
    if (file->library) return file->library;
    if (!check_loadable(file, error)) return NULL;
    if (check != OBJRO_CHECK_HEADERS && !objro_file_verify(file, error)) return NULL;
    void *library = open_library(file, error);
    if (!library) return NULL;

    comparison_t comparison = {file, NULL, check};
    if (dlinfo(library, RTLD_DI_LINKMAP, &comparison.loaded) != 0 ||
        !dl_iterate_phdr(is_the_checked_file, &comparison)) {
        dlclose(library);
        file_error(file->path, error, OBJRO_ERROR_LOAD,
                   "another version of this file is already loaded, and cannot be replaced");
        return NULL;
    }
    file->load_bias = comparison.loaded->l_addr;
    return file->library = library;
}

struct objc_class *objro_record_class(const objro_file_t *file, const objro_record_t *record)
{
    if (!file->library) return NULL;
    const class_pair_t *pair = (const void *)record;
    return (void *)(file->load_bias + view_target(file_view_of(file, pair), &pair->cls.object));
}
