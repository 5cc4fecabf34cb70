// A growing array of pointers. A zeroed list is empty.
#pragma once

#include <stdint.h>

typedef struct {
    void **items;
    uint32_t count, capacity;
} list_t;

void list_add(list_t *list, const void *item);

// Gives the items to a caller of the API, to free: null-terminated, or null if there are none.
void *list_hand_over(list_t *list, unsigned *count);
