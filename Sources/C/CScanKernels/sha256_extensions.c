// HMAC-SHA256 with the SHA extensions. An instruction takes several cycles, so independent streams take turns.
#include "extensions.h"

#if defined(__x86_64__)

enum { STREAMS = 3 };

/// The eight words as the instructions want them, each half from the top lane down.
typedef struct {
    __m128i abef, cdgh;
} state;

SHA_EXTENSIONS INLINE state load(const uint64_t *h) {
    return (state){_mm_set_epi32(h[0], h[1], h[4], h[5]), _mm_set_epi32(h[2], h[3], h[6], h[7])};
}

/// Hashes one block in each stream, and leaves each digest last byte first.
SHA_EXTENSIONS INLINE void compress(state start, __m128i block[STREAMS][4], __m128i reversed[STREAMS][2]) {
    state h[STREAMS];
    EACH_STREAM h[s] = start;
    UNROLL for (int step = 0; step < 16; step++) EACH_STREAM {
        __m128i *w = block[s];
        if (step >= 4) {
            __m128i mixed = _mm_sha256msg1_epu32(w[step % 4], w[(step + 1) % 4]);
            mixed = _mm_add_epi32(mixed, _mm_alignr_epi8(w[(step + 3) % 4], w[(step + 2) % 4], 4));
            w[step % 4] = _mm_sha256msg2_epu32(mixed, w[(step + 3) % 4]);
        }
        const uint64_t *k = SHA2_CONSTANTS + 4 * step;
        __m128i words = _mm_add_epi32(w[step % 4], _mm_setr_epi32(k[0] >> 32, k[1] >> 32, k[2] >> 32, k[3] >> 32));
        h[s].cdgh = _mm_sha256rnds2_epu32(h[s].cdgh, h[s].abef, words);
        h[s].abef = _mm_sha256rnds2_epu32(h[s].abef, h[s].cdgh, _mm_shuffle_epi32(words, 0x0E));
        KEEP_IN_ORDER(h[s].abef);
    }
    EACH_STREAM {
        __m128i abef = _mm_add_epi32(h[s].abef, start.abef), cdgh = _mm_add_epi32(h[s].cdgh, start.cdgh);
        reversed[s][0] = _mm_unpacklo_epi64(cdgh, abef);
        reversed[s][1] = _mm_unpackhi_epi64(cdgh, abef);
    }
}

SHA_EXTENSIONS INLINE size_t scan_key(const ck_run run, uint16_t key, size_t found) {
    const state inner = load(run.pads[key].inner), outer = load(run.pads[key].outer);
    for (uint32_t offset = 0; offset < run.count; offset += STREAMS) {
        __m128i block[STREAMS][4], reversed[STREAMS][2];
        EACH_STREAM {
            block[s][0] = _mm_setr_epi32(run.high, run.low + offset + s, PADDING, 0);
            block[s][1] = block[s][2] = _mm_setzero_si128();
            block[s][3] = _mm_setr_epi32(0, 0, 0, COUNTER_BITS);
        }
        compress(inner, block, reversed);
        EACH_STREAM {
            block[s][0] = _mm_shuffle_epi32(reversed[s][1], 0x1B);
            block[s][1] = _mm_shuffle_epi32(reversed[s][0], 0x1B);
            block[s][2] = _mm_setr_epi32(PADDING, 0, 0, 0);
            block[s][3] = _mm_setr_epi32(0, 0, 0, SHA256_BITS);
        }
        compress(outer, block, reversed);
        EACH_STREAM found = record_reversed(&run, found, (ck_hit){key, offset + s}, reversed[s], 32);
    }
    return found;
}

SHA_EXTENSIONS size_t ck_sha256_extensions(const ck_run *run) {
    size_t found = 0;
    for (uint16_t key = 0; key < run->key_count; key++) found = scan_key(*run, key, found);
    return found;
}
#endif
