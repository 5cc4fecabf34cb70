// Pages of memory straight from the system, each aligned to its size. Empty ones go back to it.
#pragma once

#include <stdbool.h>

// It must be a multiple of the kernel's page.
#ifdef __x86_64__
enum { PAGE_BYTES = 16 << 10 };
#else
enum { PAGE_BYTES = 64 << 10 };
#endif

// The page is not zeroed. Null if memory has run out.
void *page_take(void);
void page_give(void *page);

// Whether the address is in a page that has ever been taken.
bool pages_hold(const void *address);
