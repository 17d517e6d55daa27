// Only the deprecated hash interface shows its state, and resumes from one without allocating.
#define OPENSSL_SUPPRESS_DEPRECATED
#include "CCrypto.h"

#include <endian.h>
#include <openssl/sha.h>
#include <string.h>

// Each context starts with its state words, followed by the count of bits hashed (Nl).
#define DEFINE_PADS(NAME, CONTEXT, BLOCK, DIGEST)                                              \
    static void NAME##_pad(void *state, const uint8_t *key, size_t size, uint8_t fill) {       \
        CONTEXT context;                                                                       \
        uint8_t block[BLOCK] = {0};                                                            \
        if (size > BLOCK) {                                                                    \
            NAME##_Init(&context);                                                             \
            NAME##_Update(&context, key, size);                                                \
            NAME##_Final(block, &context);                                                     \
        } else {                                                                               \
            memcpy(block, key, size);                                                          \
        }                                                                                      \
        for (size_t i = 0; i < BLOCK; i++) block[i] ^= fill;                                   \
        NAME##_Init(&context);                                                                 \
        NAME##_Update(&context, block, BLOCK);                                                 \
        memcpy(state, &context, DIGEST);                                                       \
        OPENSSL_cleanse(block, BLOCK);                                                         \
        OPENSSL_cleanse(&context, sizeof context);                                             \
    }                                                                                          \
    static void NAME##_resume(const void *state, const void *text, size_t size, uint8_t *out) { \
        CONTEXT context;                                                                       \
        NAME##_Init(&context);                                                                 \
        memcpy(&context, state, DIGEST);                                                       \
        context.Nl = BLOCK * 8;                                                                \
        NAME##_Update(&context, text, size);                                                   \
        NAME##_Final(out, &context);                                                           \
    }

DEFINE_PADS(SHA1, SHA_CTX, 64, 20)
DEFINE_PADS(SHA256, SHA256_CTX, 64, 32)
DEFINE_PADS(SHA512, SHA512_CTX, 128, 64)

static const struct {
    void (*pad)(void *, const uint8_t *, size_t, uint8_t);
    void (*resume)(const void *, const void *, size_t, uint8_t *);
    size_t size;
} hashes[] = {
    [CK_SHA1] = {SHA1_pad, SHA1_resume, 20},
    [CK_SHA256] = {SHA256_pad, SHA256_resume, 32},
    [CK_SHA512] = {SHA512_pad, SHA512_resume, 64},
};

void ck_crypto_start(void) {
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ADD_ALL_CIPHERS | OPENSSL_INIT_NO_ADD_ALL_DIGESTS |
                            OPENSSL_INIT_NO_LOAD_CRYPTO_STRINGS | OPENSSL_INIT_NO_ATEXIT, NULL);
}

void ck_pads_init(ck_pads *pads, ck_hash hash, const uint8_t *key, size_t key_size) {
    hashes[hash].pad(&pads->inner, key, key_size, 0x36);
    hashes[hash].pad(&pads->outer, key, key_size, 0x5C);
}

size_t ck_pads_hmac(const ck_pads *pads, ck_hash hash, uint64_t counter, uint8_t digest[64]) {
    uint64_t message = htobe64(counter);
    hashes[hash].resume(&pads->inner, &message, sizeof message, digest);
    hashes[hash].resume(&pads->outer, digest, hashes[hash].size, digest);
    return hashes[hash].size;
}
