// objro-overlay.so, which objro-ld loads into the linker. When the linker opens a file for reading,
// this notes the file's path, and opens the rewritten form instead if there is one.
//
// So the linker gets the user's own command line, searches for files by its own rules, and knows
// each by its real name: in scripts, --exclude-libs, messages, maps and dependency files.

// These would rename the functions that are defined here, or define them in line.
#undef _FILE_OFFSET_BITS
#undef _TIME_BITS
#undef _FORTIFY_SOURCE

#include "tools/ld/overlay_names.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The aliases at the end take `struct stat64`, which is `struct stat` under another name.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wattribute-alias"
#endif

// The definition that this library hides. It may be another preloaded library's.
#define NEXT(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

// A wrapper, or the linker itself, may be in another folder than objro-ld is. The path is left as
// it is where that means the same, because messages show it.
static const char *path_for_log(int folder, const char *path, char buffer[PATH_MAX])
{
    if (*path == '/') return path;
    char link[sizeof "/proc/self/fd/2147483647"] = "/proc/self/cwd";
    if (folder != AT_FDCWD) snprintf(link, sizeof link, "/proc/self/fd/%d", folder);
    ssize_t length = readlink(link, buffer, PATH_MAX - 1);
    if (length < 0) return path;
    buffer[length] = '\0';
    const char *start = getenv(OVERLAY_START_VARIABLE);
    if (start && strcmp(buffer, start) == 0) return path;
    snprintf(buffer + length, PATH_MAX - length, "/%s", path);
    return buffer;
}

static void log_path(const char *overlay, const char *path)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s/" OVERLAY_LOG, overlay);
    int log = NEXT(open)(name, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (log < 0) return;
    // One write, as the linker may have several threads. With an entry lost, an object could go
    // unpacked, and the link then fails on the mark that such objects carry.
    ssize_t written = write(log, path, strlen(path) + 1);
    (void)written;
    close(log);
}

typedef enum { WRITING, READING, ASKING } purpose_t;

// Returns the path to use: the same one, or one made in `buffer`.
static const char *redirect(int folder, const char *path, purpose_t purpose, int flags,
                            char buffer[PATH_MAX])
{
    const char *overlay = getenv(OVERLAY_VARIABLE);
    int error = errno;
    struct stat status;
    if (purpose != WRITING && overlay &&
        NEXT(fstatat)(folder, path, &status, flags & AT_SYMLINK_NOFOLLOW) == 0 &&
        S_ISREG(status.st_mode)) {
        if (purpose == READING) log_path(overlay, path_for_log(folder, path, buffer));
        snprintf(buffer, PATH_MAX, "%s/" IDENTITY_FORMAT, overlay, IDENTITY_OF(status));
        if (access(buffer, R_OK) == 0) path = buffer;
    }
    errno = error;
    return path;
}

static int open_redirected(int folder, const char *path, int flags, mode_t mode)
{
    char buffer[PATH_MAX];
    bool only_reads = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) == O_RDONLY;
    return NEXT(openat)(folder, redirect(folder, path, only_reads ? READING : WRITING, 0, buffer),
                        flags, mode);
}

static mode_t read_mode(int flags, va_list rest)
{
    return flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
}

int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = read_mode(flags, rest);
    va_end(rest);
    return open_redirected(AT_FDCWD, path, flags, mode);
}

int openat(int folder, const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = read_mode(flags, rest);
    va_end(rest);
    return open_redirected(folder, path, flags, mode);
}

// What a call of open() becomes under _FORTIFY_SOURCE.
int __open_2(const char *path, int flags) // NOLINT(bugprone-reserved-identifier)
{
    return open_redirected(AT_FDCWD, path, flags, 0);
}

FILE *fopen(const char *path, const char *mode)
{
    char buffer[PATH_MAX];
    purpose_t purpose = *mode == 'r' && !strchr(mode, '+') ? READING : WRITING;
    return NEXT(fopen)(redirect(AT_FDCWD, path, purpose, 0, buffer), mode);
}

// A wrapper that copies or caches its inputs must get the size and the time of what it will read.
int fstatat(int folder, const char *path, struct stat *status, int flags)
{
    char buffer[PATH_MAX];
    return NEXT(fstatat)(folder, redirect(folder, path, ASKING, flags, buffer), status, flags);
}

int stat(const char *path, struct stat *status)
{
    return fstatat(AT_FDCWD, path, status, 0);
}

int lstat(const char *path, struct stat *status)
{
    return fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

int statx(int folder, const char *path, int flags, unsigned mask, struct statx *status)
{
    char buffer[PATH_MAX];
    return NEXT(statx)(folder, redirect(folder, path, ASKING, flags, buffer), flags, mask, status);
}

// On a 64-bit system, these are the same functions.
int open64(const char *, int, ...) __attribute__((alias("open")));
int openat64(int, const char *, int, ...) __attribute__((alias("openat")));
int __open64_2(const char *, int) __attribute__((alias("__open_2"))); // NOLINT
FILE *fopen64(const char *, const char *) __attribute__((alias("fopen")));
int fstatat64(int, const char *, struct stat64 *, int) __attribute__((alias("fstatat")));
int stat64(const char *, struct stat64 *) __attribute__((alias("stat")));
int lstat64(const char *, struct stat64 *) __attribute__((alias("lstat")));
