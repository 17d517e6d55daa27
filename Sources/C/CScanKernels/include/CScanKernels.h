// HMAC for runs of consecutive counters, with CPU intrinsics.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// A counter, as its distance from the first of the run, whose last six digits are in the bitmap.
typedef struct {
    uint32_t offset, truncated;
} ck_hit;

/// Kernels work in whole batches, so the list of hits needs this much room beyond `count`.
enum { CK_SPARE_HITS = 16 };

typedef struct {
    /// The hash states after the two padded keys.
    const uint32_t *inner, *outer;
    /// The first counter. The lower half does not wrap within the run.
    uint32_t high, low;
    uint32_t count;
    const uint32_t *bitmap;
    ck_hit *hits;
} ck_run;

/// Returns the number of hits, which are in order. The last few may lie past the run's end.
typedef size_t (*ck_kernel)(const ck_run *run);

// Each is null where the CPU lacks the instructions.
ck_kernel ck_sha1_extensions_kernel(void);
ck_kernel ck_sha1_avx2_kernel(void);
ck_kernel ck_sha256_extensions_kernel(void);
ck_kernel ck_sha256_avx2_kernel(void);

/// Clears the part of the stack where a kernel may have left copies of the pad states.
void ck_wipe_stack(void);

/// FIPS 180-4, section 4.2.2.
const uint32_t *ck_sha256_round_constants(void);
