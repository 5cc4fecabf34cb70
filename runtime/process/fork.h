// Keeps other threads out of the runtime during a fork, so that the child finds it whole.
#pragma once

void fork_start(void);
