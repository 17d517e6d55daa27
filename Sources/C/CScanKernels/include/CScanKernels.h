// HMAC for runs of consecutive counters, in vector registers.
#pragma once
#include <CHMAC.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The hash states after the two padded keys, one word to an element.
typedef struct {
    uint64_t inner[8], outer[8];
} ck_pads;

/// A code whose last six digits are in the bitmap: the index of its key, and its counter's distance from the first.
typedef struct {
    uint16_t key, offset;
    uint32_t truncated;
} ck_hit;

/// Kernels work in whole batches, so the list of hits needs this much room for each key beyond `count`.
enum { CK_SPARE_HITS = 16 };

/// A kernel's job: one run of consecutive counters, for each of several keys.
typedef struct {
    const ck_pads *pads;
    uint32_t key_count;
    /// The first counter. The lower half does not wrap within the run.
    uint32_t high, low;
    uint32_t count;
    const uint32_t *bitmap;
    ck_hit *hits;
} ck_run;

/// Scans a run, and returns the number of hits. Each key's are in order, and its last few may lie past the run's end.
typedef size_t (*ck_kernel)(const ck_run *run);

// Each returns a kernel, or null where the CPU or the operating system lacks the instructions, or there is none for
// that hash.
ck_kernel ck_avx512_kernel(ck_hash hash);
ck_kernel ck_extensions_kernel(ck_hash hash);
ck_kernel ck_avx2_kernel(ck_hash hash);
ck_kernel ck_baseline_kernel(ck_hash hash);

/// Works out the hash states after the two padded keys. `key_block` is the key filled out to the hash's block size.
void ck_hash_pads(ck_hash hash, const uint8_t *key_block, ck_pads *pads);

/// Clears the part of the stack where a kernel may have left copies of the pad states.
void ck_wipe_stack(void);

#ifdef __cplusplus
}
#endif
