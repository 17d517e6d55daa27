// libjpeg needs wrapping, because it reports errors by longjmp.
#pragma once
#include <COnDemand.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Reads a JPEG's size, and if `gray` is not null, its pixels at one byte each. False if it is damaged.
bool ck_jpeg_read(const ck_jpeg *jpeg, const uint8_t *bytes, size_t size, size_t *width, size_t *height, uint8_t *gray);
