// Only the deprecated hash interface has contexts that can be copied without allocating.
#define OPENSSL_SUPPRESS_DEPRECATED
#include "CYardstick.h"

#include <openssl/sha.h>

void ck_libcrypto_hmacs(long count) {
    unsigned char block[SHA_CBLOCK] = {0};
    SHA_CTX padded;
    SHA1_Init(&padded);
    SHA1_Update(&padded, block, sizeof block);

    for (long counter = 0; counter < count; counter++) {
        SHA_CTX inner = padded;
        SHA1_Update(&inner, &counter, sizeof counter);
        SHA1_Final(block, &inner);

        SHA_CTX outer = padded;
        SHA1_Update(&outer, block, SHA_DIGEST_LENGTH);
        SHA1_Final(block, &outer);
    }
}
