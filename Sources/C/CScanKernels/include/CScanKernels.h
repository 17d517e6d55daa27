// HMAC for runs of consecutive counters, with CPU intrinsics.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// A counter, as its distance from the first of the run, whose truncated HMAC is in the bitmap.
typedef struct {
    uint32_t offset, truncated;
} ck_hit;
