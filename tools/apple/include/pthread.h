/* The C library's header, with the Mac's calls for a thread's stack, number and name. */
#include_next <pthread.h>

#ifndef OBJRO_APPLE_PTHREAD_H
#define OBJRO_APPLE_PTHREAD_H

#include <stdint.h>

/* Under names of our own, because glibc declares these only for some flags or in other headers. */
extern int objro_getattr(pthread_t, pthread_attr_t *) __asm__("pthread_getattr_np");
extern int objro_getpid(void) __asm__("getpid");
extern int objro_prctl(int, ...) __asm__("prctl");

struct objro_stack {
    void *bottom;
    size_t size;
};

static __inline__ struct objro_stack objro_read_stack(pthread_t thread)
{
    struct objro_stack stack = {NULL, 0};
    pthread_attr_t attributes;
    if (objro_getattr(thread, &attributes) != 0) return stack;
    pthread_attr_getstack(&attributes, &stack.bottom, &stack.size);
    pthread_attr_destroy(&attributes);
    return stack;
}

/* Code asks for its own stack at each level of a recursion, and for the main thread glibc reads
   /proc each time. So a thread keeps its own answer. */
static __inline__ struct objro_stack objro_find_stack(pthread_t thread)
{
    static __thread struct objro_stack own;
    if (!pthread_equal(thread, pthread_self())) return objro_read_stack(thread);
    if (!own.size) own = objro_read_stack(thread);
    return own;
}

/* The high end, from which the stack grows down. */
static __inline__ void *pthread_get_stackaddr_np(pthread_t thread)
{
    struct objro_stack stack = objro_find_stack(thread);
    return (char *)stack.bottom + stack.size;
}

static __inline__ size_t pthread_get_stacksize_np(pthread_t thread)
{
    return objro_find_stack(thread).size;
}

/* The kernel's number for the thread. glibc gives that of another thread only as a part of the id
   of its CPU clock, which Linux defines as the inverted number, shifted left by three bits. */
static __inline__ int objro_thread_number(pthread_t thread, uint64_t *number)
{
    clockid_t cpu_clock;
    int error = pthread_getcpuclockid(thread ? thread : pthread_self(), &cpu_clock);
    if (!error) *number = (uint64_t)~cpu_clock >> 3;
    return error;
}

/* A macro, because callers pass NULL for their own thread and glibc's pthread_t is an integer. */
#define pthread_threadid_np(thread, number) objro_thread_number((pthread_t)(thread), number)

static __inline__ int pthread_main_np(void)
{
    uint64_t number;
    return objro_thread_number(0, &number) == 0 && number == (uint64_t)objro_getpid();
}

/* It stands beside glibc's, which also takes a thread, and which refuses a long name where the
   kernel cuts it short. */
static __inline__ __attribute__((__overloadable__)) int pthread_setname_np(const char *name)
{
    enum { SET_NAME = 15 }; /* PR_SET_NAME */
    return objro_prctl(SET_NAME, name);
}

#endif
