// Autorelease pools.
#pragma once

// Drains and frees this thread's pools.
void pools_end(void);
