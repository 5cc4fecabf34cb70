// Running the program of `objro run`.
// GLib's spawning would close descriptors and reset signals, which the program should inherit.
#include "tools/inspect/child.h"

#include "tools/support/process.h"
#include "tools/support/report.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

static int wait_and_relay(pid_t id, const sigset_t *signals)
{
    int status;
    while (waitpid(id, &status, WNOHANG) == 0) {
        siginfo_t info;
        // A terminal's signals come from the kernel, and reach the program by themselves.
        // The program's own are not sent back to it.
        if (sigwaitinfo(signals, &info) > 0 && info.si_code <= SI_USER && info.si_pid != id)
            kill(id, info.si_signo);
    }
    return status;
}

static sigset_t signals, inherited_mask;

void child_hold_signals(void)
{
    // Job control must still stop and continue this process along with the program.
    sigfillset(&signals);
    const int job_control[] = {SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT};
    for (size_t i = 0; i < G_N_ELEMENTS(job_control); i++)
        sigdelset(&signals, job_control[i]);
    sigprocmask(SIG_BLOCK, &signals, &inherited_mask);
}

child_t child_run(char **argv)
{
    sighandler_t inherited_action = signal(SIGCHLD, SIG_DFL);

    int errors[2];
    child_t child = {.id = pipe2(errors, O_CLOEXEC) == 0 ? fork() : -1};
    if (child.id < 0) return (child_t){.start_error = errno};
    if (child.id == 0) {
        signal(SIGCHLD, inherited_action);
        sigprocmask(SIG_SETMASK, &inherited_mask, NULL);
        execvp(argv[0], argv);
        _exit(write(errors[1], &errno, sizeof errno) < 0);
    }
    close(errors[1]);
    if (read(errors[0], &child.start_error, sizeof child.start_error) <= 0) child.start_error = 0;
    close(errors[0]);
    child.status = wait_and_relay(child.id, &signals);
    return child;
}

void child_reap(pid_t id)
{
    const struct timespec patience = {.tv_sec = 30};
    sigset_t ended;
    sigemptyset(&ended);
    sigaddset(&ended, SIGCHLD);
    while (waitpid(id, NULL, WNOHANG) == 0)
        if (sigtimedwait(&ended, NULL, &patience) < 0 && errno == EAGAIN) kill(id, SIGKILL);
}

void child_imitate(const child_t *child)
{
    if (child->start_error) exit(child->start_error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
    end_as(child->status);
}
