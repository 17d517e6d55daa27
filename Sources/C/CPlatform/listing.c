#define _GNU_SOURCE
#include "CPlatform.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

/// A hash of a file's name and of all that changes when it is written or replaced, or 0 if it is not there.
static uint64_t fingerprint(int folder, const char *name) {
    struct stat status;
    if (fstatat(folder, name, &status, 0) != 0) return 0;

    const uint64_t facts[] = {status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    uint64_t hash = 0xCBF29CE484222325;
    for (const char *letter = name; *letter; letter++) hash = (hash ^ (uint8_t)*letter) * 0x100000001B3;
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) hash = (hash ^ facts[i]) * 0x100000001B3;
    return hash;
}

pid_t ck_start_listing(const char *path, int output) {
    pid_t child = fork();
    if (child != 0) return child;

    // While a mount stalls it, the child must hold no lock, keep no pipe open and run none of our signal handlers.
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    dup2(output, 0);
    closefrom(1);

    uint64_t sum = fingerprint(AT_FDCWD, path);
    DIR *folder = opendir(path);
    for (struct dirent *entry; folder && (entry = readdir(folder));)
        if (entry->d_name[0] != '.') sum += fingerprint(dirfd(folder), entry->d_name);
    _exit(write(0, &sum, sizeof sum) < 0);
}
