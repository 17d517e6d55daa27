// An HMAC whose two padded keys are hashed once. The hashes are libmd's, since merely loading libcrypto takes a fifth of
// the time of `checkem code`.
#pragma once
#include <sha1.h>
#include <sha2.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { CK_SHA1, CK_SHA256, CK_SHA512 } ck_hash;

size_t ck_digest_size(ck_hash hash);

/// Writes the key as HMAC uses it: hashed if it is longer than a block, then filled out with zeros (RFC 2104).
void ck_key_block(ck_hash hash, const uint8_t *key, size_t key_size, uint8_t block[128]);

typedef union {
    SHA1_CTX SHA1;
    SHA2_CTX SHA256, SHA512;
} ck_context;

/// Hash contexts that have taken in the inner and the outer padded key. They are as secret as the key.
typedef struct {
    ck_hash hash;
    ck_context inner, outer;
} ck_hmac;

void ck_hmac_init(ck_hmac *hmac, ck_hash hash, const uint8_t *key, size_t key_size);
void ck_hmac_of(const ck_hmac *hmac, const void *message, size_t size, uint8_t *digest);
void ck_hmac_wipe(ck_hmac *hmac);
