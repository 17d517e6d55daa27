// The pad states, from the same compression functions on single words.
#include "hashes.h"

#include <string.h>

/// The hash state after one block of the padded key (RFC 2104, section 4).
template <typename Hash> static void hash_padded_key(const uint8_t *key_block, uint8_t fill, uint64_t state[8]) {
    typename Hash::Word block[16] = {};
    for (size_t i = 0; i < sizeof block; i++) {
        auto &word = block[i / sizeof *block];
        word = word << 8 | (key_block[i] ^ fill);
    }

    for (int i = 0; i < Hash::digest_words; i++) state[i] = Hash::start(i);
    compress<Hash>(state, block);
    for (int i = 0; i < Hash::digest_words; i++) state[i] = block[i];
}

void ck_hash_pads(ck_hash hash, const uint8_t *key_block, ck_pads *pads) {
    static const decltype(&hash_padded_key<Sha1>) functions[] = {
        hash_padded_key<Sha1>, hash_padded_key<Sha256>, hash_padded_key<Sha512>};
    functions[hash](key_block, 0x36, pads->inner);
    functions[hash](key_block, 0x5C, pads->outer);
}

__attribute__((noinline)) void ck_wipe_stack(void) {
    uint8_t area[16384];
    explicit_bzero(area, sizeof area);
}
