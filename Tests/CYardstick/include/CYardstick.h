#pragma once

/// Computes that many HMAC-SHA1s of a counter as fast as libcrypto can, with the padded keys hashed once.
void ck_libcrypto_hmacs(long count);
