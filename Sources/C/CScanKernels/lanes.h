// The vector kernel: HMAC, truncation and look-up, for as many counters at once as fit in a register of any width.
//
// The inner hash's message is the counter alone, so its schedule is worked out with the first key and kept for the
// rest.
#pragma once
#include "hashes.h"

template <typename Word, int count> using Lanes = Word __attribute__((ext_vector_type(count)));

/// Ends a message of `count` words, which follows the key's block: a one bit, zeros, and the length in bits.
template <typename Word, typename V> INLINE void pad(V block[16], int count) {
    constexpr Word bits = 8 * sizeof(Word);
    UNROLL for (int i = 0; i < 15; i++) {
        if (i >= count) block[i] = (Word)(i == count) << (bits - 1);
    }
    block[15] = (16 + count) * bits;
}

/// Dynamic truncation (RFC 4226, section 5.3) in every lane, with no branch.
template <typename Hash, int count, typename V> INLINE Lanes<uint32_t, count> truncate(const V *digest) {
    using Narrow = Lanes<uint32_t, count>;
    constexpr int halves = sizeof(typename Hash::Word) / 4;

    // The offset is at most 15, so only the first 20 bytes can be picked.
    Narrow words[5];
    UNROLL for (int i = 0; i < 5; i++)
        words[i] = __builtin_convertvector(digest[i / halves] >> 32 * (halves - 1 - i % halves), Narrow);

    Narrow offset = __builtin_convertvector(digest[Hash::digest_words - 1], Narrow) & 15;
    Narrow upper = words[0];
    Narrow lower = words[1];
    UNROLL for (uint32_t i = 1; i < 4; i++) {
        upper = offset >> 2 == i ? words[i] : upper;
        lower = offset >> 2 == i ? words[i + 1] : lower;
    }

    // In two steps, because a shift of 32 is undefined.
    Narrow shift = (offset & 3) * 8;
    return (upper << shift | lower >> 1 >> (31 - shift)) & 0x7FFFFFFF;
}

template <typename Hash, int register_bits> INLINE size_t scan(const ck_run *given) {
    using Word = typename Hash::Word;
    constexpr int count = register_bits / (8 * sizeof(Word));
    constexpr int counter_words = 8 / sizeof(Word);
    using V = Lanes<Word, count>;

    const ck_run run = *given;
    V counters;
    UNROLL for (int lane = 0; lane < count; lane++) counters[lane] = ((uint64_t)run.high << 32 | run.low) + lane;

    size_t found = 0;
    for (uint32_t offset = 0; offset < run.count; offset += count, counters += count) {
        // A wide word is the whole counter, and takes the place of the upper half.
        V block[16];
        block[0] = run.high;
        block[counter_words - 1] = counters;

        pad<Word>(block, counter_words);
        V schedule[Hash::rounds];

        for (uint16_t key = 0; key < run.key_count; key++) {
            auto worked_out = [&](int done, int i) ALWAYS_INLINE {
                return schedule[done + i] = Hash::next_word(block, done, i);
            };
            auto kept = [&](int done, int i) ALWAYS_INLINE { return schedule[done + i]; };

            V digest[16];
            KEEP_IN_MEMORY(schedule);
            if (key == 0) Hash::run_rounds(run.pads[key].inner, worked_out, digest);
            else Hash::run_rounds(run.pads[key].inner, kept, digest);

            pad<Word>(digest, Hash::digest_words);
            compress<Hash>(run.pads[key].outer, digest);

            auto truncated = truncate<Hash, count>(digest);
            auto last_six = truncated % 1000000;
            uint32_t any = 0;
            UNROLL for (int lane = 0; lane < count; lane++) any |= look_up(&run, last_six[lane]);
            if (!any) continue;

            UNROLL for (int lane = 0; lane < count; lane++)
                found = record(&run, found, {key, (uint16_t)(offset + lane), truncated[lane]}, last_six[lane]);
        }
    }
    return found;
}

/// Compiles the kernel of each hash for one width, and defines NAME to pick among them. ATTRIBUTES name the CPU.
#define DEFINE_KERNELS(NAME, BITS, ATTRIBUTES)                                                              \
    template <typename Hash> ATTRIBUTES static size_t NAME##_scan(const ck_run *run) {                      \
        return scan<Hash, BITS>(run);                                                                       \
    }                                                                                                       \
    static const ck_kernel NAME[] = {NAME##_scan<Sha1>, NAME##_scan<Sha256>, NAME##_scan<Sha512>}
