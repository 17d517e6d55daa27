// The compression functions of FIPS 180-4, each written once.
// `V` is a word, or a vector with one word from each of several hashes.
//
// Each has two halves, so that a schedule can be worked out once for many keys. `next_word` uses a block up, and gives
// the word of round `done + i` with its constant; `done` is a multiple of 16. `run_rounds` takes the words from a
// function.
//
// Each round gives the working words new names, rather than moving them, which keeps them in registers.
#pragma once
#include "common.h"

// These are always inlined, so how a vector would be passed does not matter.
#pragma clang diagnostic ignored "-Wpsabi"

template <typename Word, typename V> INLINE V rotate_right(V x, int bits) {
    return x >> bits | x << (8 * (int)sizeof(Word) - bits);
}
template <typename V> INLINE V choose(V x, V y, V z) { return z ^ (x & (y ^ z)); }
template <typename V> INLINE V majority(V x, V y, V z) { return y ^ ((x ^ y) & (y ^ z)); }

/// SHA-1 (FIPS 180-4, section 6.1.2). With every loop unrolled, the compiler folds the constant words of a block away.
struct Sha1 {
    using Word = uint32_t;
    static constexpr int digest_words = 5;
    static constexpr int rounds = 80;

    INLINE uint64_t start(int i) {
        static const Word words[] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
        return words[i];
    }

    template <typename V> INLINE V next_word(V w[16], int done, int i) {
        // The compiler adds a known constant last, so that each round waits one step longer for the one before.
        // AVX-512 has little else to do meanwhile, and registers to spare, so there the constants are hidden.
        const Word constants[] = {0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC, 0xCA62C1D6};
        Word constant = constants[(done + i) / 20];
        if (sizeof(V) == 64) __asm__("" : "+r"(constant));

        if (done > 0) w[i] = rotate_right<Word>(w[(i + 13) % 16] ^ w[(i + 8) % 16] ^ w[(i + 2) % 16] ^ w[i], 31);
        return w[i] + constant;
    }

    template <typename V, typename Words> INLINE void run_rounds(const uint64_t *state, Words word, V *digest) {
        V h[5];
        UNROLL for (int i = 0; i < 5; i++) h[i] = (Word)state[i];

        UNROLL for (int t = 0; t < rounds; t++) {
            V &a = h[(80 - t) % 5], &b = h[(81 - t) % 5], &c = h[(82 - t) % 5];
            V &d = h[(83 - t) % 5], &e = h[(84 - t) % 5];
            V mixed = t / 20 == 0 ? choose(b, c, d) : t / 20 == 2 ? majority(b, c, d) : b ^ c ^ d;
            e += word(t - t % 16, t % 16) + mixed + rotate_right<Word>(a, 27);
            b = rotate_right<Word>(b, 2);
        }
        UNROLL for (int i = 0; i < 5; i++) digest[i] = h[i] + (Word)state[i];
    }
};

/// SHA-256 and SHA-512 (FIPS 180-4, sections 6.2.2 and 6.4.2).
/// They differ only in their words, their rounds and these distances.
template <typename W> struct Sha2 {
    using Word = W;
    static constexpr int digest_words = 8;
    static constexpr bool is_wide = sizeof(Word) == 8;
    static constexpr int rounds = is_wide ? 80 : 64;
    static constexpr int unused_bits = is_wide ? 0 : 32;

    INLINE uint64_t start(int i) { return SHA2_START[i] >> unused_bits; }

    template <typename V> INLINE V sum(V x, int a, int b, int c) {
        return rotate_right<Word>(x, a) ^ rotate_right<Word>(x, b) ^ rotate_right<Word>(x, c);
    }
    template <typename V> INLINE V sigma(V x, int a, int b, int shift) {
        return rotate_right<Word>(x, a) ^ rotate_right<Word>(x, b) ^ x >> shift;
    }
    template <typename V> INLINE V sum0(V x) { return is_wide ? sum(x, 28, 34, 39) : sum(x, 2, 13, 22); }
    template <typename V> INLINE V sum1(V x) { return is_wide ? sum(x, 14, 18, 41) : sum(x, 6, 11, 25); }
    template <typename V> INLINE V sigma0(V x) { return is_wide ? sigma(x, 1, 8, 7) : sigma(x, 7, 18, 3); }
    template <typename V> INLINE V sigma1(V x) { return is_wide ? sigma(x, 19, 61, 6) : sigma(x, 17, 19, 10); }

    template <typename V> INLINE V next_word(V w[16], int done, int i) {
        if (i == 0 && done > 0) {
            UNROLL for (int t = 0; t < 16; t++)
                w[t] += sigma0(w[(t + 1) % 16]) + w[(t + 9) % 16] + sigma1(w[(t + 14) % 16]);
        }
        return w[i] + (Word)(SHA2_CONSTANTS[done + i] >> unused_bits);
    }

    template <typename V, typename Words> INLINE void run_rounds(const uint64_t *state, Words word, V *digest) {
        V v[8];
        UNROLL for (int i = 0; i < 8; i++) v[i] = (Word)state[i];

        // Fully unrolled, it would outgrow the CPU's cache of decoded instructions.
        _Pragma("nounroll") for (int done = 0; done < rounds; done += 16) UNROLL for (int t = 0; t < 16; t++) {
            V &a = v[(16 - t) % 8], &b = v[(17 - t) % 8], &c = v[(18 - t) % 8], &d = v[(19 - t) % 8];
            V &e = v[(20 - t) % 8], &f = v[(21 - t) % 8], &g = v[(22 - t) % 8], &h = v[(23 - t) % 8];
            h += word(done, t) + choose(e, f, g) + sum1(e);
            d += h;
            h += sum0(a) + majority(a, b, c);
        }
        UNROLL for (int i = 0; i < 8; i++) digest[i] = v[i] + (Word)state[i];
    }
};

using Sha256 = Sha2<uint32_t>;
using Sha512 = Sha2<uint64_t>;

/// Compresses one block, running the schedule and the rounds together. The digest replaces the block's first words.
template <typename Hash, typename V> INLINE void compress(const uint64_t *state, V block[16]) {
    Hash::run_rounds(state, [&](int done, int i) ALWAYS_INLINE { return Hash::next_word(block, done, i); }, block);
}
