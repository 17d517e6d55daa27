// What the two kernels for x86's SHA extensions share. Only functions marked with the target may use its instructions.
#pragma once
#include "common.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define SHA_EXTENSIONS __attribute__((target("sha,sse4.1")))
#define EACH_STREAM UNROLL for (int s = 0; s < STREAMS; s++)

/// Stops the compiler from regrouping interleaved streams into one after another.
#define KEEP_IN_ORDER(vector) __asm__ volatile("" : "+x"(vector))

/// The padding that follows a message: a one bit, and at the end the bits hashed, the key's block included.
static const uint32_t PADDING = 0x80000000;
enum { COUNTER_BITS = (64 + 8) * 8, SHA1_BITS = (64 + 20) * 8, SHA256_BITS = (64 + 32) * 8 };

size_t ck_sha1_extensions(const ck_run *run);
size_t ck_sha256_extensions(const ck_run *run);

/// Dynamic truncation (RFC 4226, section 5.3) of a digest that lies in memory last byte first, and then the look-up.
INLINE size_t record_reversed(const ck_run *run, size_t found, ck_hit hit, const void *digest, size_t size) {
    const uint8_t *bytes = digest;
    uint32_t value;
    __builtin_memcpy(&value, bytes + size - 4 - (bytes[0] & 15), 4);
    hit.truncated = value & 0x7FFFFFFF;
    return record(run, found, hit, hit.truncated % 1000000);
}
#endif
