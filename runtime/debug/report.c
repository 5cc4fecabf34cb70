// Writes the report that `objro run` reads when the process ends.
//
// A watcher may write it, after the process has died with any lock held. So the writing
// takes no lock and no memory. It calls the kernel through syscall(), which no sanitizer
// intercepts, and which is one import for every process to bind instead of ten.
#include "runtime/debug/report.h"

#include "loader/format/report.h"
#include "loader/process/images.h"
#include "runtime/class/ext.h"
#include "runtime/class/names.h"
#include "runtime/debug/usage.h"
#include "runtime/debug/watcher.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

static struct {
    char *path;
    pid_t process;
    size_t page_size;
    int file;
    bool failed;
} report;

static void put_record(report_record_t record, const struct iovec *texts, int count)
{
    struct iovec parts[4] = {{&record, sizeof record}};
    for (int i = 0; i < count; i++) {
        parts[i + 1] = texts[i];
        record.text_size += texts[i].iov_len;
    }
    if (report.failed) return;
    report.failed = syscall(SYS_writev, report.file, parts, count + 1) !=
                    (long)(sizeof record + record.text_size);
}

static struct iovec text_part(const char *string)
{
    return (struct iovec){(void *)string, strlen(string) + 1};
}

static void put_text(report_record_t record, const char *string)
{
    put_record(record, (struct iovec[]){text_part(string)}, 1);
}

// The bits are those of the kernel's Documentation/admin-guide/mm/pagemap.rst.
__attribute__((no_sanitize("address", "thread"))) static char page_letter(uint64_t entry,
                                                                          const uint64_t *page)
{
    enum { PRESENT = 63, SWAPPED = 62, FROM_FILE = 61, EXCLUSIVE = 56 };
    if (entry >> FROM_FILE & 1) return PAGE_CLEAN;
    if (entry >> SWAPPED & 1 || entry >> EXCLUSIVE & 1) return PAGE_DIRTY;
    // Shared with a forked child, or else the kernel's one page of zeros.
    for (size_t i = 0; entry >> PRESENT && i < report.page_size / sizeof *page; i++)
        if (page[i]) return PAGE_DIRTY;
    return PAGE_ABSENT;
}

static void put_pages(int pagemap, uint32_t image, uint32_t area, const char *start, size_t size)
{
    enum { BATCH = 256 };
    const char *page = start - (uintptr_t)start % report.page_size;
    while (size && page < start + size) {
        uint64_t entries[BATCH];
        char letters[BATCH + 1] = "";
        long got = syscall(SYS_pread64, pagemap, entries, sizeof entries,
                           (uintptr_t)page / report.page_size * sizeof *entries);
        if (got <= 0) return;
        for (size_t i = 0; i < got / sizeof *entries && page < start + size;
             i++, page += report.page_size)
            letters[i] = page_letter(entries[i], (const void *)page);
        put_text((report_record_t){REPORT_PAGES, image, .area = area}, letters);
    }
}

static void put_if_extended(uint32_t image, const class_pair_t *pair)
{
    Class cls = ro_object(&pair->cls);
    const class_rw_ext_t *ext =
        class_is_realized(cls) ? class_ext(cls) ?: class_ext(class_own_meta(cls)) : NULL;
    if (!ext) return;
    const category_t *category = ext->reason == EXTENDED_BY_CATEGORY && ext->categories.count
                                     ? ext->categories.items[0]
                                     : NULL;
    struct iovec texts[] = {text_part(rel_follow(&pair->cls.name)),
                            text_part(extension_text(ext->reason)),
                            text_part(category ? rel_follow(&category->name) : "")};
    put_record((report_record_t){.kind = REPORT_EXTENDED, .image = image}, texts, 3);
}

static void put_counts(uint32_t image, const objro_usage *usage)
{
    report_counts_t counts = {usage->clean,      usage->realized, usage->extended,
                              usage->ro_bytes,   usage->rw_bytes, usage->rw_ext_bytes,
                              usage->cache_bytes};
    put_record((report_record_t){REPORT_COUNTS, image, .counts = counts}, NULL, 0);
}

static void put_made_classes(void)
{
    if (!made_classes.count) return;
    put_text((report_record_t){.kind = REPORT_IMAGE}, "");
    objro_usage usage = {0};
    MAP_EACH (entry, &made_classes) {
        const class_pair_t *pair = ro_pair(class_ro(entry->value));
        usage_add_class(&usage, pair);
        put_if_extended(image_count, pair);
    }
    put_counts(image_count, &usage);
}

static int open_file(const char *path, int flags)
{
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0600);
}

static void write_report(void)
{
    report.file = open_file(report.path, O_WRONLY | O_APPEND);
    if (report.file < 0) return;

    // All pages first, since counting classes reads them in.
    int pagemap = open_file("/proc/self/pagemap", O_RDONLY);
    for (uint32_t i = 0; i < image_count; i++) {
        const header_t *header = images[i]->header;
        put_text((report_record_t){.kind = REPORT_IMAGE}, images[i]->path);
        put_pages(pagemap, i, AREA_SECTION, (const char *)header, header->size);
        put_pages(pagemap, i, AREA_OBJECTS, rel_follow(&header->objects), header->objects_size);
    }
    syscall(SYS_close, pagemap);

    for (uint32_t i = 0; i < image_count; i++) {
        objro_usage usage = {0};
        usage_add_image(&usage, images[i]->header);
        put_counts(i, &usage);
        if (!usage.extended) continue;
        SPAN_EACH (class_pair_t, pair, &images[i]->header->classes)
            put_if_extended(i, pair);
    }
    put_made_classes();
    put_record((report_record_t){.kind = REPORT_END}, NULL, 0);
    syscall(SYS_close, report.file);
}

static void report_at_exit(void)
{
    // A forked child inherits this handler. And a signal handler may call exit() under the lock.
    enum { MOST_TRIES = 10000 };
    if (syscall(SYS_getpid) != report.process) return;
    for (int tries = 0; !lock_try(&runtime_lock); tries++) {
        if (tries == MOST_TRIES) return;
        syscall(SYS_sched_yield);
    }
    tsan_acquire(&runtime_lock);
    write_report();
    lock_release(&runtime_lock);
}

// A process that has called exec may have a file already.
static bool create_report(const char *folder)
{
    size_t size = strlen(folder) + sizeof "/4294967295.4294967295";
    if (!(report.path = malloc(size))) return false;
    unsigned attempt = 0;
    do {
        snprintf(report.path, size, "%s/%d.%u", folder, report.process, attempt++);
        report.file = open_file(report.path, O_WRONLY | O_CREAT | O_EXCL);
    } while (report.file < 0 && errno == EEXIST);
    return report.file >= 0;
}

__attribute__((cold)) static void accept_request(char *request)
{
    pid_t asker = (pid_t)strtol(request, &request, 10);
    report.process = (pid_t)syscall(SYS_getpid);
    report.page_size = sysconf(_SC_PAGESIZE);
    if (*request != ':' || !create_report(request + 1)) return;

    pid_t watcher = watcher_start(asker, write_report);
    if (!watcher) atexit(report_at_exit);
    put_text((report_record_t){REPORT_START, .start = {REPORT_VERSION, report.page_size,
                                                       report.process, watcher}},
             program_invocation_name);
    syscall(SYS_close, report.file);
}

void report_start(void)
{
    char *request = secure_getenv(REPORT_VARIABLE);
    if (likely(!request)) return;
    int program_errno = errno;
    accept_request(request);
    errno = program_errno;
}
