// Only the deprecated hash interface has contexts that can be copied without allocating, and it starts none of
// libcrypto's providers, which would take longer than the rest of `checkem code`. The contexts are never looked into.
#define OPENSSL_SUPPRESS_DEPRECATED
#include "CCrypto.h"

#include <string.h>

#define DEFINE_HASH(NAME, CONTEXT)                                                                              \
    static bool NAME##_start(ck_context *context, const void *bytes, size_t size) {                             \
        return NAME##_Init(&context->NAME) && NAME##_Update(&context->NAME, bytes, size);                       \
    }                                                                                                           \
    static bool NAME##_finish(const ck_context *context, const void *bytes, size_t size, uint8_t *digest) {     \
        CONTEXT copy = context->NAME;                                                                           \
        return NAME##_Update(&copy, bytes, size) && NAME##_Final(digest, &copy);                                \
    }

DEFINE_HASH(SHA1, SHA_CTX)
DEFINE_HASH(SHA256, SHA256_CTX)
DEFINE_HASH(SHA512, SHA512_CTX)

static const struct {
    size_t block_size, digest_size;
    bool (*start)(ck_context *, const void *, size_t);
    bool (*finish)(const ck_context *, const void *, size_t, uint8_t *);
} hashes[] = {
    [CK_SHA1] = {64, 20, SHA1_start, SHA1_finish},
    [CK_SHA256] = {64, 32, SHA256_start, SHA256_finish},
    [CK_SHA512] = {128, 64, SHA512_start, SHA512_finish},
};

size_t ck_digest_size(ck_hash hash) { return hashes[hash].digest_size; }

bool ck_key_block(ck_hash hash, const uint8_t *key, size_t key_size, uint8_t block[128]) {
    memset(block, 0, 128);
    if (key_size <= hashes[hash].block_size) {
        memcpy(block, key, key_size);
        return true;
    }

    ck_context context;
    bool is_done = hashes[hash].start(&context, key, key_size) && hashes[hash].finish(&context, "", 0, block);
    OPENSSL_cleanse(&context, sizeof context);
    return is_done;
}

static bool start_padded(ck_context *context, ck_hash hash, const uint8_t *key, size_t key_size, uint8_t fill) {
    uint8_t block[128];
    bool is_done = ck_key_block(hash, key, key_size, block);
    for (size_t i = 0; i < sizeof block; i++) block[i] ^= fill;

    is_done = is_done && hashes[hash].start(context, block, hashes[hash].block_size);
    OPENSSL_cleanse(block, sizeof block);
    return is_done;
}

bool ck_hmac_init(ck_hmac *hmac, ck_hash hash, const uint8_t *key, size_t key_size) {
    hmac->hash = hash;
    return start_padded(&hmac->inner, hash, key, key_size, 0x36) &&
           start_padded(&hmac->outer, hash, key, key_size, 0x5C);
}

bool ck_hmac_of(const ck_hmac *hmac, const void *message, size_t size, uint8_t *digest) {
    return hashes[hmac->hash].finish(&hmac->inner, message, size, digest) &&
           hashes[hmac->hash].finish(&hmac->outer, digest, ck_digest_size(hmac->hash), digest);
}
