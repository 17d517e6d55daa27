// HMAC-SHA1 with the SHA extensions.
//
// Two things keep the SHA unit busy. The message schedule is linear under XOR, so a counter's is that of its group
// XOR that of its place in the group, and the inner hash computes none. That leaves the inner hash with time to spare
// and the outer one short of it, so each turn of the loop runs the inner hashes of two counters beside the outer
// hashes of the two before. The two before those are looked up in the middle of the turn, where that holds nothing up.
#include "extensions.h"

#if defined(__x86_64__)

enum { STREAMS = 2, GROUP = 32, STEPS = 20 };

/// The words a to d from the top lane down. `e` holds its word in the top lane, or during a block what it comes from.
typedef struct {
    __m128i abcd, e;
} state;

SHA_EXTENSIONS INLINE state load(const uint64_t *words) {
    return (state){_mm_set_epi32(words[0], words[1], words[2], words[3]), _mm_set_epi32(words[4], 0, 0, 0)};
}

/// Four words of the schedule, from the sixteen before them.
SHA_EXTENSIONS INLINE __m128i next_words(__m128i oldest, __m128i older, __m128i newer, __m128i newest) {
    return _mm_sha1msg2_epu32(_mm_sha1msg1_epu32(oldest, older) ^ newer, newest);
}

/// The whole schedule of a block whose only words that are not zero are its first four and its last.
SHA_EXTENSIONS INLINE void schedule(__m128i w[STEPS], __m128i first, uint32_t last) {
    w[0] = first, w[1] = w[2] = _mm_setzero_si128(), w[3] = _mm_set_epi32(0, 0, 0, last);
    for (int step = 4; step < STEPS; step++) w[step] = next_words(w[step - 4], w[step - 3], w[step - 2], w[step - 1]);
}

SHA_EXTENSIONS INLINE void four_rounds(state *h, __m128i words, int step) {
    words = step == 0 ? _mm_add_epi32(h->e, words) : _mm_sha1nexte_epu32(h->e, words);
    h->e = h->abcd;
    switch (step / 5) {
    case 0: h->abcd = _mm_sha1rnds4_epu32(h->abcd, words, 0); break;
    case 1: h->abcd = _mm_sha1rnds4_epu32(h->abcd, words, 1); break;
    case 2: h->abcd = _mm_sha1rnds4_epu32(h->abcd, words, 2); break;
    default: h->abcd = _mm_sha1rnds4_epu32(h->abcd, words, 3);
    }
    KEEP_IN_ORDER(h->abcd);
}

SHA_EXTENSIONS INLINE state finish(state h, state start) {
    return (state){_mm_add_epi32(h.abcd, start.abcd), _mm_sha1nexte_epu32(h.e, start.e)};
}

SHA_EXTENSIONS INLINE size_t scan_key(const ck_run run, uint16_t key, __m128i of_place[GROUP][STEPS], size_t found) {
    const state inner_start = load(run.pads[key].inner), outer_start = load(run.pads[key].outer);
    __m128i of_group[STEPS];
    __m128i reversed[STREAMS][2];
    state inner_digest[STREAMS] = {0};
    for (int offset = -(int)(run.low % STREAMS); offset < (int)run.count + 2 * STREAMS; offset += STREAMS) {
        uint32_t counter = run.low + offset, place = counter % GROUP;
        if (place == 0 || offset <= 0)
            schedule(of_group, _mm_set_epi32(run.high, counter - place, PADDING, 0), COUNTER_BITS);
        KEEP_IN_MEMORY(of_group);

        state inner[STREAMS], outer[STREAMS];
        __m128i block[STREAMS][4];
        EACH_STREAM {
            inner[s] = inner_start, outer[s] = outer_start;
            block[s][0] = inner_digest[s].abcd;
            block[s][1] = inner_digest[s].e | _mm_set_epi32(0, PADDING, 0, 0);
            block[s][2] = _mm_setzero_si128();
            block[s][3] = _mm_set_epi32(0, 0, 0, SHA1_BITS);
        }
        UNROLL for (int step = 0; step < STEPS; step++) EACH_STREAM {
            int finished = offset + s - 2 * STREAMS;
            if (step == 8 + 4 * s && finished >= 0)
                found = record_reversed(&run, found, (ck_hit){key, finished}, (uint8_t *)reversed[s] + 12, 20);

            __m128i *w = block[s];
            four_rounds(&inner[s], of_group[step] ^ of_place[place + s][step], step);
            if (step >= 4)
                w[step % 4] = next_words(w[step % 4], w[(step + 1) % 4], w[(step + 2) % 4], w[(step + 3) % 4]);
            four_rounds(&outer[s], w[step % 4], step);
        }
        EACH_STREAM {
            inner_digest[s] = finish(inner[s], inner_start);
            state digest = finish(outer[s], outer_start);
            reversed[s][0] = digest.e, reversed[s][1] = digest.abcd;
        }
    }
    return found;
}

SHA_EXTENSIONS size_t ck_sha1_extensions(const ck_run *run) {
    __m128i of_place[GROUP][STEPS];
    for (int place = 0; place < GROUP; place++) {
        int rest = place & (place - 1);
        if (rest == 0) schedule(of_place[place], _mm_set_epi32(0, place, 0, 0), 0);
        else for (int i = 0; i < STEPS; i++) of_place[place][i] = of_place[rest][i] ^ of_place[place - rest][i];
    }

    size_t found = 0;
    for (uint16_t key = 0; key < run->key_count; key++) found = scan_key(*run, key, of_place, found);
    return found;
}
#endif
