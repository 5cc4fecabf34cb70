// Keeps the images in load order, and their address ranges in a sorted list.
#include "loader/process/images.h"

#include "loader/process/atomic.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uintptr_t start, size;
    image_t *image;
} range_t;

typedef struct {
    image_t image;
    range_t section, objects;
} entry_t;

// A reader may still be in lists that have been outgrown, so those are kept.
typedef struct lists {
    struct lists *outgrown;
    uint32_t capacity;       // in images
    const range_t *ranges[]; // two for each image; then the list of images
} lists_t;

image_t **images;
uint32_t image_count;
static lists_t *lists;
static uint32_t range_count;

static bool make_room(void)
{
    if (lists && image_count < lists->capacity) return true;
    uint32_t capacity = image_count * 2 + 4;
    lists_t *larger = calloc(1, sizeof *larger + (size_t)capacity * 3 * sizeof(void *));
    if (!larger) return false;
    *larger = (lists_t){lists, capacity};
    image_t **more_images = (image_t **)&larger->ranges[2 * (size_t)capacity];
    if (lists) {
        memcpy(larger->ranges, lists->ranges, range_count * sizeof(void *));
        memcpy(more_images, images, image_count * sizeof(void *));
    }
    STORE(lists, larger, RELEASE);
    STORE(images, more_images, RELEASE);
    return true;
}

// Ranges are sorted by falling address. Libraries are mapped that way, so few ever move.
static void add_range(const range_t *range)
{
    if (!range->size) return;
    uint32_t i = range_count;
    for (; i && lists->ranges[i - 1]->start < range->start; i--)
        STORE(lists->ranges[i], lists->ranges[i - 1], RELEASE);
    STORE(lists->ranges[i], range, RELEASE);
    STORE(range_count, range_count + 1, RELEASE);
}

image_t *images_add(const image_t *image)
{
    entry_t *entry = make_room() ? malloc(sizeof *entry) : NULL;
    if (!entry) return NULL;
    const header_t *header = image->header;
    *entry = (entry_t){
        *image,
        {(uintptr_t)header, header->size, &entry->image},
        {(uintptr_t)rel_follow(&header->objects), header->objects_size, &entry->image},
    };
    images[image_count] = &entry->image;
    STORE(image_count, image_count + 1, RELEASE);
    add_range(&entry->section);
    add_range(&entry->objects);
    return &entry->image;
}

static bool range_holds(const range_t *range, const void *address)
{
    return (uintptr_t)address - range->start < range->size;
}

image_t *images_find(const void *address)
{
    uint32_t low = 0, high = LOAD(range_count, ACQUIRE);
    const lists_t *current = LOAD(lists, ACQUIRE);
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        const range_t *range = LOAD(current->ranges[middle], ACQUIRE);
        if (range_holds(range, address)) return range->image;
        if (range->start > (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    // The search can miss while an image is being added, so a miss is checked the slow way.
    for (uint32_t i = LOAD(image_count, ACQUIRE); i--;) {
        entry_t *entry = (entry_t *)LOAD(images, ACQUIRE)[i];
        if (range_holds(&entry->section, address) || range_holds(&entry->objects, address))
            return &entry->image;
    }
    return NULL;
}

static const void *record_itself(const void *record)
{
    return record;
}

static const void *first_object(const void *record)
{
    return rel_follow(&((const class_pair_t *)record)->meta.object);
}

// The last record of the span whose key is at or below the address, or null. Keys ascend.
static const void *last_at_or_below(const span_t *span, const void *(*key)(const void *),
                                    const void *address)
{
    uint32_t low = 0, high = span->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if ((uintptr_t)key(span_target(span, middle)) <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? span_target(span, low - 1) : NULL;
}

static const class_ro_t *ro_in_pair(const class_pair_t *pair, const void *object)
{
    if (!pair) return NULL;
    if (rel_follow(&pair->cls.object) == object) return &pair->cls;
    return rel_follow(&pair->meta.object) == object ? &pair->meta : NULL;
}

const class_ro_t *image_class_ro(const image_t *image, const void *object)
{
    const span_t *classes = &image->header->classes;
    uintptr_t offset = (uintptr_t)object - (uintptr_t)rel_follow(&image->header->objects);
    uintptr_t guess = offset / (2 * CLASS_OBJECT_SIZE); // right for all but Swift classes
    const class_ro_t *ro = NULL;
    if (guess < classes->count) ro = ro_in_pair(span_target(classes, guess), object);
    return ro ? ro : ro_in_pair(last_at_or_below(classes, first_object, object), object);
}

void *image_class_object(const image_t *image, uint32_t index)
{
    const header_t *header = image->header;
    if (header->objects_size != (size_t)header->classes.count * 2 * CLASS_OBJECT_SIZE)
        return rel_follow(
            &((const class_pair_t *)span_target(&header->classes, index))->cls.object);
    return (char *)rel_follow(&header->objects) + (2 * (size_t)index + 1) * CLASS_OBJECT_SIZE;
}

static bool list_holds(const span_t *methods, const method_t *method)
{
    return (uintptr_t)method - (uintptr_t)span_items(methods) < methods->count * sizeof *method;
}

method_owner_t image_method_owner(const image_t *image, const method_t *method)
{
    const category_t *category =
        last_at_or_below(&image->header->categories, record_itself, method);
    for (int side = 0; category && side < SIDE_COUNT; side++)
        if (list_holds(&category->methods[side], method))
            return (method_owner_t){NULL, category, side};
    const class_pair_t *pair = last_at_or_below(&image->header->classes, record_itself, method);
    if (pair && list_holds(&pair->cls.methods, method)) return (method_owner_t){.ro = &pair->cls};
    if (pair && list_holds(&pair->meta.methods, method)) return (method_owner_t){.ro = &pair->meta};
    return (method_owner_t){0};
}
