// Holds every lock round a fork, so that the child finds the runtime whole.
#pragma once

void fork_start(void);
