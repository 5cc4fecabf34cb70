/* The Mac's steady clocks. Their unit here is the nanosecond. */
#ifndef OBJRO_APPLE_MACH_TIME_H
#define OBJRO_APPLE_MACH_TIME_H

#include <stdint.h>
#include <time.h>

typedef int kern_return_t;
#define KERN_SUCCESS 0

typedef struct mach_timebase_info {
    uint32_t numer, denom;
} mach_timebase_info_data_t, *mach_timebase_info_t;

static __inline__ kern_return_t mach_timebase_info(mach_timebase_info_t info)
{
    info->numer = info->denom = 1;
    return KERN_SUCCESS;
}

static __inline__ uint64_t objro_read_clock(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

/* This one stands still while the machine sleeps, and the next does not. */
static __inline__ uint64_t mach_absolute_time(void)
{
    return objro_read_clock(CLOCK_MONOTONIC);
}

static __inline__ uint64_t mach_continuous_time(void)
{
    return objro_read_clock(CLOCK_BOOTTIME);
}

#endif
