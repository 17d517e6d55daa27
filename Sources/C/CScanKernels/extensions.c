#include "extensions.h"

#if defined(__x86_64__)
#include <cpuid.h>

ck_kernel ck_extensions_kernel(ck_hash hash) {
    unsigned a, b, c, d;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || !(b & bit_SHA) || !__builtin_cpu_supports("sse4.1")) return NULL;
    return hash == CK_SHA1 ? ck_sha1_extensions : hash == CK_SHA256 ? ck_sha256_extensions : NULL;
}
#else
ck_kernel ck_extensions_kernel(ck_hash hash) { return NULL; }
#endif
