// Living beside another blocks library. If one comes before libobjro in the process, its functions
// copy and release every block, and it knows nothing of objects until it is told. There are two:
// libdispatch's, which has hooks for that, and the stock libBlocksRuntime, which has none.
#pragma once

#include "runtime/blocks/block.h"

// Sets libdispatch's hooks, if it is loaded: for blocks, and for its workers' autorelease pools.
void foreign_blocks_start(void);

// The same for a libdispatch that was loaded after libobjro. Takes the dynamic linker's lock.
void foreign_blocks_look_again(void);

// Whether the stock library is in charge. Images must then call our helpers in place of its own:
// this gives the one for a symbol, or null.
bool stock_blocks_are_in_use(void);
const void *stock_blocks_helper(const char *symbol);

// What one reference adds to the flags of another library's heap block; 0 if blocks are ours.
uint32_t foreign_reference_step(void);

// Sees to it that the block's weak references and associations are cleared when it is freed.
void foreign_block_watch(block_t *block);
