#include "CHMAC.h"

#include <string.h>

// Finishing wipes the copy.
#define DEFINE_HASH(NAME)                                                                                   \
    static void NAME##_start(ck_context *context, const void *bytes, size_t size) {                         \
        NAME##Init(&context->NAME);                                                                         \
        NAME##Update(&context->NAME, bytes, size);                                                          \
    }                                                                                                       \
    static void NAME##_finish(const ck_context *context, const void *bytes, size_t size, uint8_t *digest) { \
        ck_context copy = *context;                                                                         \
        NAME##Update(&copy.NAME, bytes, size);                                                              \
        NAME##Final(digest, &copy.NAME);                                                                    \
    }

DEFINE_HASH(SHA1)
DEFINE_HASH(SHA256)
DEFINE_HASH(SHA512)

static const struct {
    size_t block_size, digest_size;
    void (*start)(ck_context *, const void *, size_t);
    void (*finish)(const ck_context *, const void *, size_t, uint8_t *);
} hashes[] = {
    [CK_SHA1] = {64, 20, SHA1_start, SHA1_finish},
    [CK_SHA256] = {64, 32, SHA256_start, SHA256_finish},
    [CK_SHA512] = {128, 64, SHA512_start, SHA512_finish},
};

size_t ck_digest_size(ck_hash hash) { return hashes[hash].digest_size; }

void ck_key_block(ck_hash hash, const uint8_t *key, size_t key_size, uint8_t block[128]) {
    memset(block, 0, 128);
    if (key_size <= hashes[hash].block_size) {
        memcpy(block, key, key_size);
        return;
    }

    ck_context context;
    hashes[hash].start(&context, key, key_size);
    hashes[hash].finish(&context, "", 0, block);
    explicit_bzero(&context, sizeof context);
}

static void start_padded(ck_context *context, ck_hash hash, const uint8_t *key, size_t key_size, uint8_t fill) {
    uint8_t block[128];
    ck_key_block(hash, key, key_size, block);
    for (size_t i = 0; i < sizeof block; i++) block[i] ^= fill;

    hashes[hash].start(context, block, hashes[hash].block_size);
    explicit_bzero(block, sizeof block);
}

void ck_hmac_init(ck_hmac *hmac, ck_hash hash, const uint8_t *key, size_t key_size) {
    hmac->hash = hash;
    start_padded(&hmac->inner, hash, key, key_size, 0x36);
    start_padded(&hmac->outer, hash, key, key_size, 0x5C);
}

void ck_hmac_of(const ck_hmac *hmac, const void *message, size_t size, uint8_t *digest) {
    hashes[hmac->hash].finish(&hmac->inner, message, size, digest);
    hashes[hmac->hash].finish(&hmac->outer, digest, ck_digest_size(hmac->hash), digest);
}

void ck_hmac_wipe(ck_hmac *hmac) { explicit_bzero(hmac, sizeof *hmac); }
