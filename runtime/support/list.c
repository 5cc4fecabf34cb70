// Growing a list, and giving it away.
#include "runtime/support/list.h"

#include "runtime/support/memory.h"

void list_add(list_t *list, const void *item)
{
    if (list->count == list->capacity) {
        if (list->capacity > UINT32_MAX / 4) fatal("a list has outgrown 2^30 entries");
        list->capacity = list->capacity * 2 + 4;
        list->items = must_realloc(list->items, list->capacity, sizeof *list->items);
    }
    list->items[list->count++] = (void *)item;
}

void *list_hand_over(list_t *list, unsigned *count)
{
    if (count) *count = list->count;
    if (!list->count) {
        free(list->items);
        return NULL;
    }
    list_add(list, NULL);
    return list->items;
}
