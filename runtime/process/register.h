// Starting the runtime and registering images. Call these without runtime_lock.
#pragma once

#include "loader/format/section.h"
#include "runtime/support/lock.h"

extern bool runtime_started;
void runtime_start_slowly(void);

// Our constructor does this, but another library's may call us first.
static inline void runtime_start(void)
{
    if (unlikely(!LOAD(runtime_started, ACQUIRE))) runtime_start_slowly();
}

// Registers any image in the file that holds the address.
void register_image_at(const void *address);

// The path of the file that holds the address, if it has an image; else null.
const char *file_path(const void *address);

// Each image's constructor calls this.
EXPORT void objro_load_image(const header_t *header);
