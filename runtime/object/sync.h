// @synchronized.
#pragma once

void sync_after_fork(void);
