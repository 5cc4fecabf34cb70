// @synchronized.
#pragma once

// In the child of a fork, while it has one thread.
void sync_after_fork(void);
