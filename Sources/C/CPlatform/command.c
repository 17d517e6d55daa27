// Starts the command of `checkem run`. In C because only async-signal-safe calls may follow a fork.
#define _GNU_SOURCE
#include "CPlatform.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

// What this process was started with, and changes for itself.
static sigset_t first_ignored;
static struct rlimit first_core_limit;

__attribute__((constructor)) static void remember_start(void) {
    struct sigaction action;
    for (int number = 1; number < SIGRTMIN; number++) {
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN) sigaddset(&first_ignored, number);
    }
    getrlimit(RLIMIT_CORE, &first_core_limit);
}

bool ck_was_ignored(int number) { return sigismember(&first_ignored, number) == 1; }

int ck_open_pseudo_terminal(int *far_end) {
    int near_end = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);
    if (near_end < 0 || unlockpt(near_end) != 0) return -1;
    *far_end = open(ptsname(near_end), O_RDWR | O_NOCTTY | O_CLOEXEC);
    return *far_end < 0 ? -1 : near_end;
}

void ck_copy_window_size(int from, int to) {
    struct winsize size;
    if (ioctl(from, TIOCGWINSZ, &size) == 0) ioctl(to, TIOCSWINSZ, &size);
}

static void tell(int reports, int value) { (void)!write(reports, &value, sizeof value); }

// The kernel does not let Ctrl-Z stop a session's leader, so the command is the child of one, as it is of a shell.
static _Noreturn void lead_session(char *const *arguments, int terminal, int reports) {
    for (int number = 1; number < SIGRTMIN; number++) signal(number, ck_was_ignored(number) ? SIG_IGN : SIG_DFL);
    for (int stream = 0; stream <= 2; stream++) {
        if (tcgetsid(stream) == getsid(0)) dup2(terminal, stream);
    }
    setsid();
    ioctl(terminal, TIOCSCTTY, 0);

    sigset_t background, first_blocked;
    sigemptyset(&background);
    sigaddset(&background, SIGTTOU);
    sigprocmask(SIG_BLOCK, &background, &first_blocked);
    signal(SIGCHLD, SIG_DFL);

    static volatile int problem;
    pid_t command = vfork();
    if (command == 0) {
        setpgid(0, 0);
        tcsetpgrp(terminal, getpid());
        sigprocmask(SIG_SETMASK, &first_blocked, NULL);
        setrlimit(RLIMIT_CORE, &first_core_limit);
        execvp(arguments[0], arguments);
        problem = errno;
        _exit(127);
    }
    tell(reports, command < 0 ? -errno : problem ? -problem : command);

    // Any other descriptor would keep one of the command's pipes open, or a lock held.
    dup2(terminal, 0);
    dup2(reports, 1);
    closefrom(2);

    int status;
    while (waitpid(command, &status, WUNTRACED) == command) {
        // The group in the foreground is hung up when its leader ends, and that may have the command's children.
        if (!WIFSTOPPED(status)) tcsetpgrp(0, getpid());
        tell(1, status);
    }
    _exit(0);
}

pid_t ck_start_command(char *const *arguments, int terminal, int reports) {
    pid_t leader = fork();
    if (leader == 0) lead_session(arguments, terminal, reports);
    return leader;
}
