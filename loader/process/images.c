#include "loader/process/images.h"

#include "loader/process/atomic.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uintptr_t start, end;
    image_t *image;
} range_t;

image_t **images;
uint32_t image_count;
size_t packed_class_count;
static image_t **newest_list;

// Two for each image, by falling address, since that is how libraries are mapped.
static range_t *ranges;
static uint32_t range_count, capacity;

// The first range that starts at or below the address.
static uint32_t range_index(uintptr_t address)
{
    uint32_t low = 0, high = range_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (ranges[middle].start > address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_range(const void *start, size_t size, image_t *image)
{
    if (!size) return;
    uint32_t i = range_index((uintptr_t)start);
    memmove(&ranges[i + 1], &ranges[i], (range_count++ - i) * sizeof *ranges);
    ranges[i] = (range_t){(uintptr_t)start, (uintptr_t)start + size, image};
}

static bool make_room(void)
{
    if (image_count < capacity) return true;
    uint32_t next = capacity * 2 + 4;
    // A search may be reading the old list, so the new one keeps it, in a slot before the first.
    image_t **list = calloc((size_t)next + 1, sizeof *list);
    if (!list) return false;
    if (images) {
        list[0] = (image_t *)newest_list;
        memcpy(list + 1, images, image_count * sizeof *list);
    }
    newest_list = list;
    STORE(images, list + 1, RELEASE);
    range_t *more_ranges = reallocarray(ranges, next, 2 * sizeof *ranges);
    if (!more_ranges) return false;
    ranges = more_ranges;
    capacity = next;
    return true;
}

image_t *images_add(const image_t *image)
{
    image_t *copy = make_room() ? malloc(sizeof *copy) : NULL;
    if (!copy) return NULL;
    *copy = *image;
    packed_class_count += image->header->classes.count;
    images[image_count] = copy;
    STORE(image_count, image_count + 1, RELEASE);
    add_range(image->header, image->header->size, copy);
    add_range(rel_follow(&image->header->objects), image->header->objects_size, copy);
    return copy;
}

image_t *images_find(const void *address)
{
    uint32_t i = range_index((uintptr_t)address);
    return i < range_count && (uintptr_t)address < ranges[i].end ? ranges[i].image : NULL;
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

static bool lists(const span_t *methods, const method_t *method)
{
    return (uintptr_t)method - (uintptr_t)span_items(methods) < methods->count * sizeof *method;
}

method_owner_t image_method_owner(const image_t *image, const method_t *method)
{
    const category_t *category =
        last_at_or_below(&image->header->categories, record_itself, method);
    for (int side = 0; category && side < SIDE_COUNT; side++)
        if (lists(&category->methods[side], method)) return (method_owner_t){NULL, category, side};
    const class_pair_t *pair = last_at_or_below(&image->header->classes, record_itself, method);
    if (pair && lists(&pair->cls.methods, method)) return (method_owner_t){.ro = &pair->cls};
    if (pair && lists(&pair->meta.methods, method)) return (method_owner_t){.ro = &pair->meta};
    return (method_owner_t){0};
}
