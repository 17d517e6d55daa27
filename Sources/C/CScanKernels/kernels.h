// What the kernels share. Only functions marked with a target may use its instructions.
#pragma once
#include "CScanKernels.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("clang loop unroll(full)")

/// The padding that follows a message: a one bit, and at the end the bits hashed, the key's block included.
static const uint32_t PADDING = 0x80000000;
enum { COUNTER_BITS = (64 + 8) * 8, SHA1_BITS = (64 + 20) * 8, SHA256_BITS = (64 + 32) * 8 };

extern const uint32_t ck_sha256_constants[64];

#if defined(__x86_64__)
#include <immintrin.h>

#define SHA_EXTENSIONS __attribute__((target("sha,sse4.1")))
#define AVX2 __attribute__((target("avx2")))

/// Stops the compiler from regrouping interleaved streams into one after another.
#define KEEP_IN_ORDER(vector) __asm__ volatile("" : "+x"(vector))
/// Stops the compiler from spending registers on a table.
#define KEEP_IN_MEMORY(table) __asm__ volatile("" ::"r"(table) : "memory")

size_t ck_sha1_extensions(const ck_run *run);
size_t ck_sha1_avx2(const ck_run *run);
size_t ck_sha256_extensions(const ck_run *run);
size_t ck_sha256_avx2(const ck_run *run);

/// Writes the hit whether or not it is one, and counts it only if so: `stats` would mispredict a branch.
INLINE size_t record(const ck_run *run, size_t found, uint32_t offset, uint32_t truncated) {
    uint32_t tail = truncated % 1000000;
    run->hits[found] = (ck_hit){offset, truncated};
    return found + (run->bitmap[tail >> 5] >> (tail & 31) & 1);
}

/// Dynamic truncation (RFC 4226, section 5.3) of a digest that lies in memory last byte first.
INLINE uint32_t truncate_reversed(const void *digest, size_t size) {
    const uint8_t *bytes = digest;
    uint32_t value;
    __builtin_memcpy(&value, bytes + size - 4 - (bytes[0] & 15), 4);
    return value & 0x7FFFFFFF;
}

/// One word from each of eight hashes.
typedef uint32_t lanes __attribute__((vector_size(32)));

/// The padded message of eight consecutive counters.
AVX2 INLINE void counter_block(lanes block[16], const ck_run *run, uint32_t offset) {
    const uint32_t words[16] = {run->high, run->low + offset, PADDING, [15] = COUNTER_BITS};
    UNROLL for (int i = 0; i < 16; i++) block[i] = (lanes){0} + words[i];
    block[1] += (lanes){0, 1, 2, 3, 4, 5, 6, 7};
}

AVX2 INLINE lanes rotate_left(lanes x, int bits) { return x << bits | x >> (32 - bits); }

/// Dynamic truncation in every lane, then the look-ups. `last` is the digest's last word.
AVX2 INLINE size_t record_lanes(const ck_run *run, size_t found, uint32_t offset, const lanes digest[5], lanes last) {
    lanes word = last >> 2 & 3, shift = (last & 3) * 8, upper = digest[0], lower = digest[1];
    UNROLL for (uint32_t i = 1; i < 4; i++) {
        __m256i chosen = (__m256i)(word == i);
        upper = (lanes)_mm256_blendv_epi8((__m256i)upper, (__m256i)digest[i], chosen);
        lower = (lanes)_mm256_blendv_epi8((__m256i)lower, (__m256i)digest[i + 1], chosen);
    }
    // Unlike C's >>, this instruction is defined for a shift of 32.
    lanes truncated = (upper << shift | (lanes)_mm256_srlv_epi32((__m256i)lower, (__m256i)(32 - shift))) & 0x7FFFFFFF;
    UNROLL for (int lane = 0; lane < 8; lane++) found = record(run, found, offset + lane, truncated[lane]);
    return found;
}
#endif
