#include "CWideOnBaseline.h"

#include "../../Sources/C/CScanKernels/lanes.h"

DEFINE_KERNELS(of_256_bits, 256, );
DEFINE_KERNELS(of_512_bits, 512, );

ck_kernel ck_256_bits_on_baseline(ck_hash hash) { return of_256_bits[hash]; }
ck_kernel ck_512_bits_on_baseline(ck_hash hash) { return of_512_bits[hash]; }
