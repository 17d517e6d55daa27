#include "CScanKernels.h"

#include <string.h>

__attribute__((noinline)) void ck_wipe_stack(void) {
    uint8_t area[16384];
    explicit_bzero(area, sizeof area);
}
