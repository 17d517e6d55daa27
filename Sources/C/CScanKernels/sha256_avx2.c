// HMAC-SHA256 in eight AVX2 lanes.
#include "kernels.h"

#if defined(__x86_64__)

AVX2 INLINE lanes rotate_right(lanes x, int bits) { return rotate_left(x, 32 - bits); }

/// FIPS 180-4, section 6.2.2. The block is used up. Fully unrolled, it would outgrow the CPU's cache of decoded
/// instructions and run at half the speed.
AVX2 __attribute__((noinline)) static void compress(const uint32_t start[8], lanes *restrict w, lanes *restrict digest) {
    lanes h[8];
    UNROLL for (int i = 0; i < 8; i++) h[i] = (lanes){0} + start[i];
    _Pragma("clang loop unroll(disable)") for (int done = 0; done < 64; done += 16) UNROLL for (int t = 0; t < 16; t++) {
        if (done > 0) {
            lanes x = w[(t + 1) % 16], y = w[(t + 14) % 16];
            w[t] += (rotate_right(x, 7) ^ rotate_right(x, 18) ^ x >> 3) + w[(t + 9) % 16] +
                    (rotate_right(y, 17) ^ rotate_right(y, 19) ^ y >> 10);
        }
        lanes a = h[0], e = h[4];
        lanes first = h[7] + w[t] + ck_sha256_constants[done + t] + (h[6] ^ (e & (h[5] ^ h[6]))) +
                      (rotate_right(e, 6) ^ rotate_right(e, 11) ^ rotate_right(e, 25));
        lanes second = (rotate_right(a, 2) ^ rotate_right(a, 13) ^ rotate_right(a, 22)) +
                       (h[1] ^ ((a ^ h[1]) & (h[1] ^ h[2])));
        UNROLL for (int i = 7; i > 0; i--) h[i] = h[i - 1];
        h[4] += first;
        h[0] = first + second;
    }
    UNROLL for (int i = 0; i < 8; i++) digest[i] = h[i] + start[i];
}

AVX2 size_t ck_sha256_avx2(const ck_run *given) {
    const ck_run run = *given;
    size_t found = 0;
    for (uint32_t offset = 0; offset < run.count; offset += 8) {
        lanes first[16], second[16] = {0}, digest[8];
        counter_block(first, &run, offset);
        compress(run.inner, first, second);
        second[8] += PADDING;
        second[15] += (uint32_t)SHA256_BITS;
        compress(run.outer, second, digest);
        found = record_lanes(&run, found, offset, digest, digest[7]);
    }
    return found;
}
#endif
