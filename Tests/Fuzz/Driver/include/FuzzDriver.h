#pragma once
#include <stddef.h>
#include <stdint.h>

/// Hands the process to libFuzzer. Returns -1 if it was not linked in, as in an ordinary build.
int run_fuzzer(int count, char **arguments, int (*target)(const uint8_t *, size_t));
