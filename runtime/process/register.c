#include "runtime/process/register.h"

#include "loader/process/scan.h"
#include "runtime/class/category.h"
#include "runtime/class/realize.h"
#include "runtime/debug/report.h"
#include "runtime/debug/trace.h"
#include "runtime/dispatch/cpu.h"
#include "runtime/dispatch/selector.h"
#include "runtime/object/heap.h"
#include "runtime/process/fork.h"
#include "runtime/process/load.h"
#include "runtime/protocol/protocol.h"
#include "runtime/support/list.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

bool runtime_started;
static scan_mark_t scanned;
static list_t observers; // objc_func_loadImage
static list_t announced; // the ELF headers of files whose constructors have run

static void check_header(const image_t *image)
{
    const header_t *header = image->header;
    if (memcmp(header->magic, FORMAT_MAGIC, sizeof header->magic) != 0)
        fatal("%s: its class section is damaged", image->path);
    if (header->version > FORMAT_VERSION)
        fatal("%s: its classes have format version %u, and this runtime reads up to %d",
              image->path, header->version, FORMAT_VERSION);
}

// The only work at load, and none of it is for a class, a method or a selector.
static void add_image(const image_t *image)
{
    const header_t *header = image->header;
    const import_t *imports = span_items(&header->imports);
    for (uint32_t i = 0; i < header->imports.count; i++)
        if (!*(Class *)rel_follow(&imports[i].slot)) STORE(weak_classes_are_absent, true, RELAXED);
    must_have(images_add(image)); // from here on, other threads can find its classes
    const protocol_ref_t *refs = span_items(&header->protocol_refs);
    for (uint32_t i = 0; i < header->protocol_refs.count; i++)
        *(Protocol **)rel_follow(&refs[i].slot) = protocol_object(rel_follow(&refs[i].protocol));
}

// A file is mapped before the libraries that it needs, and its categories override theirs. So
// files attach last first, and the images of one file in link order.
static void attach_categories(uint32_t first)
{
    uint32_t rank = first;
    for (uint32_t end = image_count, start; end > first; end = start) {
        for (start = end - 1; start > first && images[start - 1]->file == images[start]->file;)
            start--;
        for (uint32_t i = start; i < end; i++) {
            images[i]->rank = rank++;
            categories_attach_image(images[i]->header);
        }
    }
}

static scan_t scan(scan_mark_t after, const void *address)
{
    scan_t result;
    if (!scan_files(after, address, &result)) must_have(NULL);
    return result;
}

// Registers the images in files not yet scanned, or in the one that holds the address.
static void register_images(const void *address)
{
    lock_acquire(&runtime_lock);
    scan_mark_t after = address ? (scan_mark_t){0} : scanned;
    lock_release(&runtime_lock);

    scan_t found = scan(after, address);
    HOLD(runtime_lock);
    if (!address) scanned = found.mark;
    uint32_t first = image_count;
    for (size_t i = 0; i < found.count; i++) {
        const image_t *image = &found.images[i];
        if (images_find(image->header)) continue;
        check_header(image);
        add_image(image);
    }
    attach_categories(first);
    if (runtime_started && image_count > first) selectors_note_image();
    free(found.images);
}

static void start(void)
{
    selectors_start();
    cpu_start();
    heap_start();
    trace_start();
    report_start();
    fork_start();
    register_images(NULL);
    STORE(runtime_started, true, RELEASE);
}

void runtime_start_slowly(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
}

void register_image_at(const void *address)
{
    runtime_start();
    register_images(address);
}

const char *file_path(const void *address)
{
    scan_t found = scan((scan_mark_t){0}, address);
    const char *path = found.count ? found.images[0].path : NULL;
    free(found.images);
    return path;
}

static image_t *registered(const void *address)
{
    HOLD(runtime_lock);
    return images_find(address);
}

// objro-cc links libraries with -z nodelete; this covers links that another tool drove.
static void pin(const image_t *image)
{
#ifdef PIC
    if (!image->pinned) dlopen(image->path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
#else
    (void)image; // a static program has no libraries of ours, and dlopen draws a link warning
#endif
}

static void *item_of(const list_t *list, uint32_t index)
{
    HOLD(runtime_lock);
    return list->items[index];
}

// Observers hear of a file once, however many images it has.
static void announce(const void *file)
{
    lock_acquire(&runtime_lock);
    bool known = announced.count && announced.items[announced.count - 1] == file;
    if (!known) list_add(&announced, file);
    uint32_t count = known ? 0 : observers.count;
    lock_release(&runtime_lock);
    for (uint32_t i = 0; i < count; i++)
        ((objc_func_loadImage)item_of(&observers, i))(file);
}

void objro_load_image(const header_t *header)
{
    runtime_start();
    const image_t *image = registered(header);
    if (!image) {
        register_images(NULL);
        image = registered(header);
    }
    if (!image) fatal("the image at %p has lost its ELF note in linking", (const void *)header);
    pin(image);
    announce(image->file);
    // NSObject has a +load only so that subclasses may call it.
    if (image != registered(&NSObject_class)) load_image_classes(header);
}

void objc_addLoadImageFunc(objc_func_loadImage function)
{
    if (!function) return;
    lock_acquire(&runtime_lock);
    list_add(&observers, (void *)function);
    uint32_t count = announced.count;
    lock_release(&runtime_lock);
    for (uint32_t i = 0; i < count; i++)
        function(item_of(&announced, i));
}
