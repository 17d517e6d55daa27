// The vector kernel at each width, and which of them this machine can run.
#include "lanes.h"

DEFINE_KERNELS(baseline, 128, );
ck_kernel ck_baseline_kernel(ck_hash hash) { return baseline[hash]; }

#if defined(__x86_64__)
DEFINE_KERNELS(avx2, 256, __attribute__((target("avx2"))));
DEFINE_KERNELS(avx512, 512, __attribute__((target("avx512f"))));

// This also checks that the operating system saves the wide registers.
ck_kernel ck_avx2_kernel(ck_hash hash) { return __builtin_cpu_supports("avx2") ? avx2[hash] : nullptr; }
ck_kernel ck_avx512_kernel(ck_hash hash) { return __builtin_cpu_supports("avx512f") ? avx512[hash] : nullptr; }
#else
ck_kernel ck_avx2_kernel(ck_hash) { return nullptr; }
ck_kernel ck_avx512_kernel(ck_hash) { return nullptr; }
#endif
