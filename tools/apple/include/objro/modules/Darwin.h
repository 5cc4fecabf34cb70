/* The module Darwin: the C library's everyday headers, and ours. */
#include <AvailabilityMacros.h>
#include <TargetConditionals.h>
#include <errno.h>
#include <fcntl.h>
#include <libkern/OSAtomic.h>
#include <mach/mach_time.h>
#include <malloc/malloc.h>
#include <math.h>
#include <os/lock.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
