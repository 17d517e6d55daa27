// Only the deprecated hash interface has contexts that can be copied without allocating. They are copied whole, and
// never looked into.
#define OPENSSL_SUPPRESS_DEPRECATED
#include "CCrypto.h"

#include <endian.h>
#include <string.h>

#define DEFINE_HASH(NAME, CONTEXT, BLOCK, DIGEST)                                                       \
    static void NAME##_key_block(const uint8_t *key, size_t size, uint8_t *block) {                     \
        CONTEXT context;                                                                                \
        memset(block, 0, BLOCK);                                                                        \
        if (size <= BLOCK) {                                                                            \
            memcpy(block, key, size);                                                                   \
            return;                                                                                     \
        }                                                                                               \
        NAME##_Init(&context);                                                                          \
        NAME##_Update(&context, key, size);                                                             \
        NAME##_Final(block, &context);                                                                  \
        OPENSSL_cleanse(&context, sizeof context);                                                      \
    }                                                                                                   \
    static void NAME##_pad(CONTEXT *context, const uint8_t *key, size_t size, uint8_t fill) {           \
        uint8_t block[BLOCK];                                                                           \
        NAME##_key_block(key, size, block);                                                             \
        for (size_t i = 0; i < BLOCK; i++) block[i] ^= fill;                                            \
        NAME##_Init(context);                                                                           \
        NAME##_Update(context, block, BLOCK);                                                           \
        OPENSSL_cleanse(block, BLOCK);                                                                  \
    }                                                                                                   \
    static void NAME##_start(ck_hmac *hmac, const uint8_t *key, size_t size) {                          \
        NAME##_pad(&hmac->inner.NAME, key, size, 0x36);                                                 \
        NAME##_pad(&hmac->outer.NAME, key, size, 0x5C);                                                 \
    }                                                                                                   \
    static size_t NAME##_finish(const ck_hmac *hmac, uint64_t message, uint8_t *digest) {               \
        CONTEXT context = hmac->inner.NAME;                                                             \
        NAME##_Update(&context, &message, sizeof message);                                              \
        NAME##_Final(digest, &context);                                                                 \
        context = hmac->outer.NAME;                                                                     \
        NAME##_Update(&context, digest, DIGEST);                                                        \
        NAME##_Final(digest, &context);                                                                 \
        return DIGEST;                                                                                  \
    }

DEFINE_HASH(SHA1, SHA_CTX, 64, 20)
DEFINE_HASH(SHA256, SHA256_CTX, 64, 32)
DEFINE_HASH(SHA512, SHA512_CTX, 128, 64)

static const struct {
    void (*key_block)(const uint8_t *, size_t, uint8_t *);
    void (*start)(ck_hmac *, const uint8_t *, size_t);
    size_t (*finish)(const ck_hmac *, uint64_t, uint8_t *);
} hashes[] = {
    [CK_SHA1] = {SHA1_key_block, SHA1_start, SHA1_finish},
    [CK_SHA256] = {SHA256_key_block, SHA256_start, SHA256_finish},
    [CK_SHA512] = {SHA512_key_block, SHA512_start, SHA512_finish},
};

void ck_crypto_start(void) {
    OPENSSL_init_crypto(OPENSSL_INIT_NO_LOAD_CONFIG | OPENSSL_INIT_NO_ADD_ALL_CIPHERS | OPENSSL_INIT_NO_ADD_ALL_DIGESTS |
                            OPENSSL_INIT_NO_LOAD_CRYPTO_STRINGS | OPENSSL_INIT_NO_ATEXIT, NULL);
}

void ck_key_block(ck_hash hash, const uint8_t *key, size_t key_size, uint8_t block[128]) {
    hashes[hash].key_block(key, key_size, block);
}

void ck_hmac_init(ck_hmac *hmac, ck_hash hash, const uint8_t *key, size_t key_size) {
    hmac->hash = hash;
    hashes[hash].start(hmac, key, key_size);
}

size_t ck_hmac_of_counter(const ck_hmac *hmac, uint64_t counter, uint8_t digest[64]) {
    return hashes[hmac->hash].finish(hmac, htobe64(counter), digest);
}
