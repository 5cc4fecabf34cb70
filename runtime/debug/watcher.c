// Starts the watcher, with clone().
//
// The watcher shares the main thread's thread-local storage too. Until the process is dead it
// makes only system calls that do not fail, and so never writes errno.
#include "runtime/debug/watcher.h"

#include "loader/format/report.h"

#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

// glibc's other name for clone. ThreadSanitizer takes a call of the first for a fork.
extern __typeof__(clone) __clone;

enum { STACK_SIZE = 256 << 10 };

typedef struct {
    pid_t parent;
    void (*finish)(void);
} orders_t;

__attribute__((no_sanitize("address", "thread"))) static int watch(void *argument)
{
    const orders_t *orders = argument;
    syscall(SYS_close_range, 0, ~0U, 0);
    syscall(SYS_setsid); // out of reach of signals to the program's group
    syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
    const uint64_t awaited = (uint64_t)1 << (REPORT_SIGNAL - 1);
    for (siginfo_t info; syscall(SYS_getppid) == orders->parent;) {
        if (syscall(SYS_rt_sigtimedwait, &awaited, &info, NULL, sizeof awaited) < 0 ||
            info.si_pid != orders->parent)
            continue;
        syscall(SYS_prlimit64, 0, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
        orders->finish();
        break;
    }
    return 0;
}

static bool can_watch(pid_t parent)
{
    // Valgrind ends a program that tries; another thread's storage may be freed under the watcher.
    const char *preloaded = secure_getenv("LD_PRELOAD");
    return syscall(SYS_getppid) == parent && syscall(SYS_gettid) == syscall(SYS_getpid) &&
           syscall(SYS_close_range, ~0U, ~0U, 0) == 0 &&
           !(preloaded && strstr(preloaded, "vgpreload"));
}

pid_t watcher_start(pid_t parent, void (*finish)(void))
{
    static orders_t orders;
    if (!can_watch(parent)) return 0;
    orders = (orders_t){parent, finish};
    char *stack =
        mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack == MAP_FAILED) return 0;

    // It inherits a full mask, so that none of the program's handlers ever runs in it.
    uint64_t all = UINT64_MAX, mask;
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &all, &mask, sizeof mask);
    pid_t watcher = __clone(watch, stack + STACK_SIZE, CLONE_VM | CLONE_PARENT | SIGCHLD, &orders);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &mask, NULL, sizeof mask);
    return watcher < 0 ? 0 : watcher;
}
