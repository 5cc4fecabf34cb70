// Decides whether spare blocks may be kept in this process.
#include "runtime/support/size_class.h"

#include "runtime/support/environment.h"
#include "runtime/support/memory.h"

#include <malloc.h>
#include <stdint.h>

// glibc's other name for its malloc. Weak, so that it draws nothing into a static program.
EXPORT extern __typeof__(malloc) __libc_malloc __attribute__((weak));

bool heap_keeps_spares, heap_keeps_zombies;

void size_classes_start(void)
{
    // This also starts HWASan's allocator, which a realloc that came first would crash.
    void *probe = must_have(malloc(1));
    heap_keeps_zombies = is_switched_on("OBJRO_ZOMBIES");
    // A program that replaces malloc need not replace malloc_usable_size. Valgrind keeps malloc's
    // address, but gives exactly what was asked for where glibc rounds up. With AArch64's memory
    // tagging, the top byte of a pointer is set.
    __typeof__(malloc) *volatile in_use = malloc;
    heap_keeps_spares = !heap_keeps_zombies && in_use == __libc_malloc &&
                        malloc_usable_size(probe) > 1 && !((uintptr_t)probe >> 56);
    free(probe);
}
