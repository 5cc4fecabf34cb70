// The only work at load. None of it is for a class, a method or a selector.
#include "runtime/process/register.h"

#include "loader/process/order.h"
#include "loader/process/scan.h"
#include "runtime/class/category.h"
#include "runtime/class/hooks.h"
#include "runtime/class/record.h"
#include "runtime/class/selector.h"
#include "runtime/process/other_runtimes.h"
#include "runtime/process/takeover.h"
#include "runtime/reflect/protocol.h"
#include "runtime/support/memory.h"

static void check_header(const image_t *image)
{
    const header_t *header = image->header;
    if (memcmp(header->magic, FORMAT_MAGIC, sizeof header->magic) != 0)
        fatal("%s: its class section is damaged", image->path);
    if (header->version > FORMAT_VERSION)
        fatal("%s: its classes have format version %u, and this runtime reads up to %d",
              image->path, header->version, FORMAT_VERSION);
    other_runtimes_check_image(image);
}

// A file's categories override those of the files that it needs. This leaves each image's place in
// that order in its rank. It only matters where two images have categories to attach.
static void order_by_dependency(scan_t *found)
{
    size_t with_categories = 0;
    for (size_t i = 0; i < found->count; i++)
        with_categories += found->images[i].header->unfolded_categories.count != 0;
    if (with_categories < 2) return;
    const void **headers = must_calloc(found->count, sizeof *headers);
    uint32_t *places = must_calloc(found->count, sizeof *places);
    for (size_t i = 0; i < found->count; i++)
        headers[i] = found->images[i].header;
    if (!files_order(headers, places, found->count)) out_of_memory();
    for (size_t i = 0; i < found->count; i++)
        found->images[i].rank = places[i];
    free(headers);
    free(places);
}

// By their files' places, and then in link order, which is the order of their addresses.
static int compare_ranks(const void *first, const void *second)
{
    const image_t *one = *(image_t *const *)first, *other = *(image_t *const *)second;
    return one->rank != other->rank ? (one->rank > other->rank) - (one->rank < other->rank)
                                    : (one->header > other->header) - (one->header < other->header);
}

// Gives the images from `first` on their final ranks, above those of all earlier ones.
static void attach_categories(uint32_t first)
{
    list_t ranked = {0};
    for (uint32_t i = first; i < image_count; i++)
        if (images[i]->header->unfolded_categories.count) list_add(&ranked, images[i]);
    if (ranked.count > 1) qsort(ranked.items, ranked.count, sizeof *ranked.items, compare_ranks);
    for (uint32_t i = 0; i < ranked.count; i++) {
        image_t *image = ranked.items[i];
        image->rank = first + i;
        categories_attach_image(image->header);
    }
    free(ranked.items);
}

static void add_image(const image_t *image)
{
    const header_t *header = image->header;
    const import_t *imports = span_items(&header->imports);
    for (uint32_t i = 0; i < header->imports.count; i++)
        if (!*(Class *)rel_follow(&imports[i].slot)) STORE(weak_classes_are_absent, true, RELAXED);
    if (!images_add(image)) out_of_memory(); // from here on, other threads can find its classes
    const protocol_ref_t *refs = span_items(&header->protocol_refs);
    for (uint32_t i = 0; i < header->protocol_refs.count; i++)
        *(Protocol **)rel_follow(&refs[i].slot) = protocol_object(rel_follow(&refs[i].protocol));
}

static scan_t scan_and_check(scan_mark_t after, const void *address)
{
    scan_t found;
    if (!scan_files(after, address, &found)) out_of_memory();
    for (size_t i = 0; i < found.count; i++)
        check_header(&found.images[i]);
    return found;
}

static void add_images(scan_t *found)
{
    order_by_dependency(found);
    HOLD(runtime_lock);
    uint32_t first = image_count;
    for (size_t i = 0; i < found->count; i++)
        if (!images_find(found->images[i].header)) add_image(&found->images[i]);
    attach_categories(first);
    if (runtime_started && image_count > first) selectors_note_image();
    free(found->images);
}

void register_new_images(void)
{
    static scan_mark_t scanned;
    lock_acquire(&runtime_lock);
    scan_mark_t after = scanned;
    lock_release(&runtime_lock);
    scan_t found = scan_and_check(after, NULL);
    lock_acquire(&runtime_lock);
    scanned = found.mark;
    lock_release(&runtime_lock);
    bool any_is_replaced = takeover_images(&found);
    add_images(&found);
    if (any_is_replaced) takeover_used_classes();
}

void register_file_early(const void *address)
{
    scan_t found = scan_and_check((scan_mark_t){0}, address);
    add_images(&found);
}
