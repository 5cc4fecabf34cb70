// objc_addLoadImageFunc. Observers are users' code, so the lock is dropped for each call.
#include "runtime/process/observers.h"

#include "runtime/support/list.h"
#include "runtime/support/lock.h"

#include <objc/runtime.h>

static list_t observers; // objc_func_loadImage
static list_t announced; // the ELF headers of files whose constructors have run

static void *item_of(const list_t *list, uint32_t index)
{
    HOLD(runtime_lock);
    return list->items[index];
}

// Observers hear of a file once, however many images it has.
void observers_announce(const image_t *image)
{
    lock_acquire(&runtime_lock);
    bool known = announced.count && announced.items[announced.count - 1] == image->file;
    if (!known) list_add(&announced, image->file);
    uint32_t count = known ? 0 : observers.count;
    lock_release(&runtime_lock);
    for (uint32_t i = 0; i < count; i++)
        ((objc_func_loadImage)item_of(&observers, i))(image->file);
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
