#include "CPlatform.h"

static char **arguments;

// glibc passes these to every constructor. Swift's runtime finds them by way of `environ`, and so loses them all if a
// preloaded library has called setenv.
__attribute__((constructor)) static void keep_arguments(int count, char **values) {
    (void)count;
    arguments = values;
}

char **ck_arguments(void) { return arguments; }
