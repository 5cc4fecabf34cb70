// Mapping input files.
#include "tools/support/input.h"

#include "tools/support/report.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

void *map_descriptor(int file, const char *name, size_t *size)
{
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0) fail("%s: %s", name, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        fail("%s: %s", name, S_ISDIR(status.st_mode) ? g_strerror(EISDIR) : "not a regular file");
    *size = status.st_size;
    void *bytes = *size ? mmap(NULL, *size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0) : NULL;
    if (bytes == MAP_FAILED) fail("%s: %s", name, g_strerror(errno));
    return bytes;
}

void *map_input(const char *path, size_t *size)
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    void *bytes = map_descriptor(file, path, size);
    close(file);
    return bytes;
}

bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
