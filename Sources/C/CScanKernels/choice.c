#include "kernels.h"

#if defined(__x86_64__)
#include <cpuid.h>

static bool has_sha_extensions(void) {
    unsigned a, b, c, d;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_SHA) && __builtin_cpu_supports("sse4.1");
}

// This also checks that the system saves the wide registers.
static bool has_avx2(void) { return __builtin_cpu_supports("avx2"); }

#define IF_SUPPORTED(test, kernel) (test() ? kernel : NULL)
#else
#define IF_SUPPORTED(test, kernel) NULL
#endif

ck_kernel ck_sha1_extensions_kernel(void) { return IF_SUPPORTED(has_sha_extensions, ck_sha1_extensions); }
ck_kernel ck_sha1_avx2_kernel(void) { return IF_SUPPORTED(has_avx2, ck_sha1_avx2); }
ck_kernel ck_sha256_extensions_kernel(void) { return IF_SUPPORTED(has_sha_extensions, ck_sha256_extensions); }
ck_kernel ck_sha256_avx2_kernel(void) { return IF_SUPPORTED(has_avx2, ck_sha256_avx2); }
