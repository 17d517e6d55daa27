// HMAC-SHA1 in eight AVX2 lanes. With every loop unrolled, the compiler folds the constant message words away.
#include "kernels.h"

#if defined(__x86_64__)

/// FIPS 180-4, section 6.1.2. The block is used up.
AVX2 INLINE void compress(const uint32_t start[5], lanes w[16], lanes h[5]) {
    static const uint32_t constants[4] = {0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC, 0xCA62C1D6};
    UNROLL for (int i = 0; i < 5; i++) h[i] = (lanes){0} + start[i];
    UNROLL for (int t = 0; t < 80; t++) {
        if (t >= 16) w[t % 16] = rotate_left(w[(t - 3) % 16] ^ w[(t - 8) % 16] ^ w[(t - 14) % 16] ^ w[t % 16], 1);
        lanes a = h[0], b = h[1], c = h[2], d = h[3], e = h[4];
        lanes mixed = t / 20 == 0 ? d ^ (b & (c ^ d)) : t / 20 == 2 ? (b & c) | (d & (b | c)) : b ^ c ^ d;
        h[0] = e + w[t % 16] + constants[t / 20] + mixed + rotate_left(a, 5);
        h[1] = a, h[2] = rotate_left(b, 30), h[3] = c, h[4] = d;
    }
    UNROLL for (int i = 0; i < 5; i++) h[i] += start[i];
}

AVX2 size_t ck_sha1_avx2(const ck_run *given) {
    const ck_run run = *given;
    size_t found = 0;
    for (uint32_t offset = 0; offset < run.count; offset += 8) {
        lanes first[16], second[16] = {0}, digest[5];
        counter_block(first, &run, offset);
        compress(run.inner, first, second);
        second[5] += PADDING;
        second[15] += (uint32_t)SHA1_BITS;
        compress(run.outer, second, digest);
        found = record_lanes(&run, found, offset, digest, digest[4]);
    }
    return found;
}
#endif
