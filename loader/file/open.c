// Maps a file, checks its ELF headers and finds its images.
#include "loader/file/read.h"
#include "loader/format/note.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool system_error(const char *path, objro_error_t *error)
{
    char text[128];
    return file_error(path, error, OBJRO_ERROR_SYSTEM, "%s", strerror_r(errno, text, sizeof text));
}

static bool truncated(const objro_file_t *file, objro_error_t *error, const char *part)
{
    return file_error(file->path, error, OBJRO_ERROR_TRUNCATED,
                      "truncated: the file ends at byte %zu, before the end of %s", file->size,
                      part);
}

static bool damaged(const objro_file_t *file, objro_error_t *error, const char *cause)
{
    return file_error(file->path, error, OBJRO_ERROR_DAMAGED, "damaged: %s", cause);
}

static bool add_image(objro_file_t *file, const void *start, size_t room, uint64_t address,
                      objro_error_t *error)
{
    const header_t *header = start;
    if (!read_header(file, header, room, error)) return false;
    file->image_bytes += header->size;
    if (file->image_bytes > file->size) return damaged(file, error, "its images overlap");
    if (!(file->view_count & (file->view_count - 1))) {
        view_t *views = reallocarray(file->views, 2 * file->view_count + 1, sizeof *views);
        if (!views) return system_error(file->path, error);
        file->views = views;
    }
    file->views[file->view_count++] = (view_t){.header = header, .address = address};
    return true;
}

static int compare_views(const void *left, const void *right)
{
    const header_t *a = ((const view_t *)left)->header, *b = ((const view_t *)right)->header;
    return (a > b) - (a < b);
}

static bool order_images(objro_file_t *file, objro_error_t *error)
{
    if (!file->views) return explain_no_section(file, error);
    qsort(file->views, file->view_count, sizeof *file->views, compare_views);
    const char *end = file->bytes;
    for (view_t *view = file->views; view < file->views + file->view_count; view++) {
        if ((const char *)view->header < end) return damaged(file, error, "its images overlap");
        end = (const char *)view->header + view->header->size;
        view->first_class = file->class_count;
        file->class_count += view->header->classes.count;
    }
    return true;
}

static bool add_section(objro_file_t *file, const char *bytes, size_t size, objro_error_t *error)
{
    static const char zeros[FORMAT_ALIGNMENT];
    for (size_t at = 0; at < size;) {
        if (size - at >= sizeof zeros && memcmp(bytes + at, zeros, sizeof zeros) == 0) {
            at += sizeof zeros;
            continue;
        }
        if (!add_image(file, bytes + at, size - at, at, error)) return false;
        at += file->views[file->view_count - 1].header->size;
    }
    return true;
}

static bool find_in_sections(objro_file_t *file, objro_error_t *error)
{
    const char *read_to = file->bytes;
    for (Elf_Scn *at = NULL; (at = file_section(file, at, FORMAT_SECTION));) {
        const Elf64_Shdr *section = elf64_getshdr(at);
        const char *bytes = file_range(file, section->sh_offset, section->sh_size);
        if (!bytes) return truncated(file, error, "its class section");
        if (bytes < read_to) return damaged(file, error, "its class sections overlap");
        if (!add_section(file, bytes, section->sh_size, error)) return false;
        read_to = bytes + section->sh_size;
    }
    return true;
}

typedef struct {
    objro_file_t *file;
    objro_error_t *error;
} opening_t;

static bool add_linked_image(void *context, const noted_image_t *image)
{
    objro_file_t *file = ((opening_t *)context)->file;
    objro_error_t *error = ((opening_t *)context)->error;
    size_t room;
    const char *start = image ? file_at_address(file, image->header, &room) : NULL;
    if (!start) return damaged(file, error, "a note leads to no image");
    if (segment_holding(file->segments, file->segment_count, image->header, 1)->p_flags & PF_W)
        return damaged(file, error, "its class section is writable");
    return add_image(file, start, room, image->header, error);
}

// As the runtime does, so that a file with no section headers can be read too.
static bool find_in_notes(objro_file_t *file, objro_error_t *error)
{
    linked_file_t linked = {file->segments, file->segment_count, (uintptr_t)file->bytes, false};
    return each_noted_image(&linked, add_linked_image, &(opening_t){file, error});
}

// The dynamic linker does not look: it maps what is missing, and dies of SIGBUS.
static bool read_segments(objro_file_t *file, objro_error_t *error)
{
    enum { MOST_SEGMENTS = 256 };
    const Elf64_Ehdr *ehdr = file->ehdr;
    if (ehdr->e_phentsize != sizeof(Elf64_Phdr) || ehdr->e_phoff % _Alignof(Elf64_Phdr) ||
        ehdr->e_phnum > MOST_SEGMENTS)
        return damaged(file, error, "its program headers are malformed");
    file->segments = file_range(file, ehdr->e_phoff, ehdr->e_phnum * sizeof(Elf64_Phdr));
    if (!file->segments) return truncated(file, error, "its program headers");
    file->segment_count = ehdr->e_phnum;
    for (size_t i = 0; i < file->segment_count; i++)
        if (file->segments[i].p_filesz &&
            !file_range(file, file->segments[i].p_offset, file->segments[i].p_filesz))
            return truncated(file, error, "its segments");
    return true;
}

static bool read_elf_header(objro_file_t *file, objro_error_t *error)
{
    const Elf64_Ehdr *ehdr = file->ehdr;
    if (file->size < SELFMAG || memcmp(file->bytes, ELFMAG, SELFMAG) != 0)
        return explain_not_elf(file, error);
    if (file->size < sizeof *ehdr) return truncated(file, error, "its ELF header");
    if (ehdr->e_ident[EI_CLASS] != ELFCLASS64 || ehdr->e_ident[EI_DATA] != ELFDATA2LSB ||
        !machine_name(ehdr->e_machine))
        return file_error(file->path, error, OBJRO_ERROR_CPU,
                          "built for another CPU; objro reads 64-bit files for x86-64 and AArch64");
    if (ehdr->e_type != ET_REL && ehdr->e_type != ET_EXEC && ehdr->e_type != ET_DYN)
        return file_error(file->path, error, OBJRO_ERROR_NO_SECTION,
                          "not a program, a library or an object%s",
                          ehdr->e_type == ET_CORE ? ", but a core dump" : "");
    if (!ehdr->e_shoff) return true;

    // libelf reads a file whose section headers are cut off as one that has none.
    if (ehdr->e_shoff % _Alignof(Elf64_Shdr))
        return damaged(file, error, "its section headers are misaligned");
    const Elf64_Shdr *first = file_range(file, ehdr->e_shoff, sizeof *first);
    if (!first || (ehdr->e_shnum ?: first->sh_size) > (file->size - ehdr->e_shoff) / sizeof *first)
        return truncated(file, error, "its section headers");
    return true;
}

static bool find_images(objro_file_t *file, objro_error_t *error)
{
    if (file->size >= sizeof FORMAT_MAGIC &&
        !memcmp(file->bytes, FORMAT_MAGIC, sizeof FORMAT_MAGIC))
        return add_section(file, file->bytes, file->size, error) && order_images(file, error);
    file->ehdr = (const void *)file->bytes;
    if (!read_elf_header(file, error)) return false;
    bool is_linked = file->ehdr->e_type != ET_REL;
    if (is_linked && !read_segments(file, error)) return false;

    elf_version(EV_CURRENT);
    file->elf = elf_memory((char *)file->bytes, file->size);
    if (elf_kind(file->elf) != ELF_K_ELF) return damaged(file, error, "its ELF header is invalid");
    const Elf64_Shdr *section = elf64_getshdr(file_section(file, NULL, FORMAT_SECTION));
    if (section && section->sh_type == SHT_NOBITS) return explain_no_section(file, error);
    if (!(is_linked ? find_in_notes(file, error) : find_in_sections(file, error))) return false;
    return order_images(file, error);
}

objro_file_t *file_open_bytes(const char *path, const void *bytes, size_t size,
                              objro_error_t *error)
{
    objro_file_t *file = calloc(1, sizeof *file);
    if (file) *file = (objro_file_t){.path = strdup(path), .bytes = bytes, .size = size};
    if (file && file->path ? find_images(file, error) : system_error(path, error)) return file;
    objro_file_close(file);
    return NULL;
}

static objro_file_t *map_file(const char *path, int descriptor, objro_error_t *error)
{
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) return system_error(path, error), NULL;
    if (!S_ISREG(status.st_mode)) {
        file_error(path, error, OBJRO_ERROR_NOT_ELF, "%s, not an ELF file",
                   S_ISDIR(status.st_mode) ? "a directory" : "a pipe or a device");
        return NULL;
    }
    if (!status.st_size) return file_open_bytes(path, "", 0, error);

    void *bytes = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED) return system_error(path, error), NULL;
    objro_file_t *file = file_open_bytes(path, bytes, status.st_size, error);
    if (file)
        file->is_mapped = true;
    else
        munmap(bytes, status.st_size);
    return file;
}

objro_file_t *objro_file_open(const char *path, objro_error_t *error)
{
    // Opening a pipe must not wait for a writer.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    objro_file_t *file = map_file(path, descriptor, error);
    if (descriptor >= 0) close(descriptor);
    return file;
}

void objro_file_close(objro_file_t *file)
{
    if (!file) return;
    elf_end(file->elf);
    if (file->is_mapped) munmap((void *)file->bytes, file->size);
    free(file->views);
    free(file->path);
    free(file);
}

static int compare_with_view(const void *record, const void *view)
{
    const header_t *header = ((const view_t *)view)->header;
    return record < (const void *)header
               ? -1
               : (const char *)record >= (const char *)header + header->size;
}

const view_t *file_view_of(const objro_file_t *file, const void *record)
{
    return bsearch(record, file->views, file->view_count, sizeof *file->views, compare_with_view);
}
