// libcrypto, with the two HMAC pad states computed once.
#pragma once
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <stdint.h>

/// Starts libcrypto without its tables of legacy names and error strings, which cost more than a whole command's work.
void ck_crypto_start(void);

typedef enum { CK_SHA1, CK_SHA256, CK_SHA512 } ck_hash;

/// Hash states after the inner and the outer padded key (RFC 2104, section 4). As good as the key.
typedef struct {
    union {
        uint32_t narrow[8];
        uint64_t wide[8];
    } inner, outer;
} ck_pads;

void ck_pads_init(ck_pads *pads, ck_hash hash, const uint8_t *key, size_t key_size);

/// Writes the HMAC of a big-endian counter, and returns its size.
size_t ck_pads_hmac(const ck_pads *pads, ck_hash hash, uint64_t counter, uint8_t digest[64]);
