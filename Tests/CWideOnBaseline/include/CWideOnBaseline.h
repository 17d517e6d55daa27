// The wide kernels compiled for the baseline CPU, so that their source is tested where their instructions are missing.
#pragma once
#include <CScanKernels.h>

#ifdef __cplusplus
extern "C" {
#endif

ck_kernel ck_256_bits_on_baseline(ck_hash hash);
ck_kernel ck_512_bits_on_baseline(ck_hash hash);

#ifdef __cplusplus
}
#endif
