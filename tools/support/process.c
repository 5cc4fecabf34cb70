// Other programs, and scratch folders that do not outlive this one.
#include "tools/support/process.h"

#include "tools/support/report.h"
#include "tools/support/words.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

void open_standard_files(void)
{
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0 && open("/dev/null", O_RDWR) != file)
            fail("cannot open /dev/null: %s", g_strerror(errno));
}

void end_as(int status)
{
    if (WIFSIGNALED(status)) {
        sigset_t none;
        sigemptyset(&none);
        prctl(PR_SET_DUMPABLE, 0); // the child's core dump is the useful one
        signal(WTERMSIG(status), SIG_DFL);
        sigprocmask(SIG_SETMASK, &none, NULL);
        raise(WTERMSIG(status));
    }
    exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)); // as a shell says it
}

void end_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void prepare_child(G_GNUC_UNUSED void *unused)
{
    end_with_parent();
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *position)
{
    remove(path);
    return 0;
}

// Returns the child's wait status, or a signal that came meanwhile.
static int watch(pid_t child, const sigset_t *signals)
{
    int status = 0, received = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        int number = sigwaitinfo(signals, NULL);
        if (number <= 0 || number == SIGCHLD) continue;
        received = number;
        // clang outlives some signals, and takes others for a crash of its own.
        kill(child, sigismember(signals, SIGTERM) ? SIGTERM : number);
    }
    // Its orphans are now ours, and may still be making files.
    const struct timespec patience = {.tv_sec = 5};
    for (pid_t ended;
         (received || WIFSIGNALED(status)) && (ended = waitpid(-1, NULL, WNOHANG)) >= 0;)
        if (!ended && sigtimedwait(signals, NULL, &patience) != SIGCHLD) break;
    return received ? received : status;
}

// Every signal that can be caught and would end this process.
static sigset_t fatal_signals(void)
{
    sigset_t signals;
    sigfillset(&signals);
    const int harmless[] = {SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU, SIGURG, SIGWINCH};
    for (size_t i = 0; i < G_N_ELEMENTS(harmless); i++)
        sigdelset(&signals, harmless[i]);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
            sigdelset(&signals, number);
    }
    return signals;
}

// The path is absolute, since a linker may change its folder. Null on failure.
static char *make_scratch_in(const char *parent)
{
    g_autofree char *absolute = realpath(parent, NULL);
    g_autofree char *folder = absolute ? g_build_filename(absolute, ".objro-XXXXXX", NULL) : NULL;
    return folder && g_mkdtemp(folder) ? g_steal_pointer(&folder) : NULL;
}

// clang can link with no temporary file, so a TMPDIR that cannot be written must not stop us.
static char *make_scratch(const char *parent)
{
    const char *first = parent ?: g_get_tmp_dir();
    char *folder = make_scratch_in(first);
    int error = errno;
    for (const char *const *other = WORDS("/tmp", "/var/tmp", "."); !folder && !parent && *other;
         other++)
        folder = make_scratch_in(*other);
    if (!folder) fail("cannot write in %s: %s", first, g_strerror(error));
    return folder;
}

char *fork_with_scratch(const char *parent)
{
    signal(SIGCHLD, SIG_DFL);
    sigset_t signals = fatal_signals(), before;
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, &before);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    char *folder = make_scratch(parent);
    pid_t child = fork();
    if (child == 0) {
        end_with_parent();
        sigprocmask(SIG_SETMASK, &before, NULL);
        return folder;
    }
    if (child < 0) report("cannot start a process: %s", g_strerror(errno));
    int status = child < 0 ? W_EXITCODE(EXIT_FAILURE, 0) : watch(child, &signals);
    enum { OPEN_FOLDERS = 8 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    end_as(status);
}

void become(char **argv)
{
    execvp(argv[0], argv);
    fail("cannot run %s: %s", argv[0], g_strerror(errno));
}

int run_into(char **argv, char **environment, int out, int err)
{
    // make's job server is a pair of inherited descriptors.
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                        G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_DO_NOT_REAP_CHILD;
    GError *error = NULL;
    GPid child;
    if (!g_spawn_async_with_fds(NULL, argv, environment, flags, prepare_child, NULL, &child, -1,
                                out, err, &error))
        fail("%s", error->message);
    int status;
    if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        fail("cannot wait for %s: %s", argv[0], g_strerror(errno));
    return status;
}

void run_or_exit(char **argv)
{
    int status = run_into(argv, NULL, -1, -1);
    if (status != 0) end_as(status);
}

// The program holds the file's lock, through its standard error, for as long as it runs.
void run_ahead(char **argv, const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0 || flock(file, LOCK_EX) != 0) fail("cannot write %s: %s", path, g_strerror(errno));
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL;
    GError *error = NULL;
    if (!g_spawn_async_with_fds(NULL, argv, NULL, flags, prepare_child, NULL, NULL, -1, -1, file,
                                &error))
        fail("%s", error->message);
    close(file);
}

char *read_run_ahead(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    char *text = NULL;
    if (file < 0 || flock(file, LOCK_SH) != 0 || !g_file_get_contents(path, &text, NULL, NULL))
        fail("cannot read %s: %s", path, g_strerror(errno));
    close(file);
    return text;
}

static const char *unfinished_path;
static struct stat unfinished_before;

void remove_unfinished_output(void)
{
    struct stat now;
    if (lstat(unfinished_path, &now) == 0 && S_ISREG(now.st_mode) &&
        (now.st_ino != unfinished_before.st_ino ||
         now.st_ctim.tv_sec != unfinished_before.st_ctim.tv_sec ||
         now.st_ctim.tv_nsec != unfinished_before.st_ctim.tv_nsec))
        unlink(unfinished_path);
}

static void remove_and_end(int number)
{
    remove_unfinished_output();
    signal(number, SIG_DFL);
    raise(number);
}

void remove_if_interrupted(const char *path)
{
    if (unfinished_path) return;
    unfinished_path = path;
    lstat(path, &unfinished_before);
    for (const int *number = (int[]){SIGHUP, SIGINT, SIGQUIT, SIGTERM, 0}; *number; number++)
        if (signal(*number, remove_and_end) == SIG_IGN) signal(*number, SIG_IGN);
}
