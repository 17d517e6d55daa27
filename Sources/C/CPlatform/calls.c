#define _GNU_SOURCE
#include "CPlatform.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

void ck_forbid_dumps(void) {
    // The hard limit stays, so that the command of `checkem run` can have its own limit back.
    struct rlimit limit;
    if (getrlimit(RLIMIT_CORE, &limit) == 0) setrlimit(RLIMIT_CORE, &(struct rlimit){0, limit.rlim_max});
    prctl(PR_SET_DUMPABLE, 0);

    // On these, Swift's runtime would hand our memory to any `swift-backtrace` that it found in the working folder.
    static const int crashes[] = {SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) {
        if (signal(crashes[i], SIG_DFL) == SIG_IGN) signal(crashes[i], SIG_IGN);
    }
}

void ck_set_name(const char *name) { prctl(PR_SET_NAME, name); }

void ck_end_with_parent(void) { prctl(PR_SET_PDEATHSIG, SIGTERM); }

int ck_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

int ck_pipe(int ends[2]) { return pipe2(ends, O_CLOEXEC); }

int ck_accept(int listener) { return accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK); }

int ck_peer_user(int socket, uid_t *user) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0) return -1;
    *user = peer.uid;
    return 0;
}

int ck_window_size(int terminal, int *columns, int *rows) {
    struct winsize size;
    if (ioctl(terminal, TIOCGWINSZ, &size) != 0) return -1;
    *columns = size.ws_col;
    *rows = size.ws_row;
    return 0;
}

int ck_spawn(pid_t *child, const char *program, char *const *arguments, char *const *environment,
             const int *descriptors, int descriptor_count, bool own_session) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // Going by way of higher numbers keeps one target from overwriting a later source.
    int spare = descriptor_count;
    for (int i = 0; i < descriptor_count; i++)
        if (descriptors[i] >= spare) spare = descriptors[i] + 1;
    for (int i = 0; i < descriptor_count; i++) posix_spawn_file_actions_adddup2(&actions, descriptors[i], spare + i);
    for (int i = 0; i < descriptor_count; i++) posix_spawn_file_actions_adddup2(&actions, spare + i, i);
    posix_spawn_file_actions_addclosefrom_np(&actions, descriptor_count);
    if (own_session) posix_spawn_file_actions_addchdir_np(&actions, "/");

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | (own_session ? POSIX_SPAWN_SETSID : 0));

    int problem = posix_spawn(child, program, &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

bool ck_parse_time(const char *text, const char *format, struct tm *fields) {
    const char *rest = strptime(text, format, fields);
    return rest && !*rest;
}
