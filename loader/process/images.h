// The list of images in this process, and what lies at an address in one. Images are never
// removed. Only one thread at a time may add one; the rest is safe on any thread at any time.
#pragma once

#include "loader/format/section.h"

typedef struct {
    const header_t *header;
    const char *path;
    const void *file; // its ELF header
    bool pinned;      // dlclose leaves its file loaded
    uint32_t rank;    // the categories of a higher rank win
} image_t;

// In load order. Another thread may load the count and then the list, with acquire order.
extern image_t **images;
extern uint32_t image_count;

// Returns the list's own copy, or null if memory ran out.
image_t *images_add(const image_t *image);

// The image whose section or class objects hold the address, or null.
image_t *images_find(const void *address);

// The record of the class or metaclass object at the address, or null.
const class_ro_t *image_class_ro(const image_t *image, const void *object);

// The object of class number `index`. Unless the image has Swift classes, this reads no record.
void *image_class_object(const image_t *image, uint32_t index);

// The class or category that a method of the image belongs to; the other is null.
typedef struct {
    const class_ro_t *ro;
    const category_t *category;
    int side;
} method_owner_t;
method_owner_t image_method_owner(const image_t *image, const method_t *method);
