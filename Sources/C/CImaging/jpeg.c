#include "CImaging.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

enum { MOST_SCANS = 100 };

static void give_up(j_common_ptr decoder) { longjmp(*(jmp_buf *)decoder->client_data, 1); }

static void stay_quiet(j_common_ptr decoder) { (void)decoder; }

// A small progressive file can ask for thousands of passes over a large picture.
static void limit_scans(j_common_ptr decoder) {
    if (((j_decompress_ptr)decoder)->input_scan_number > MOST_SCANS) give_up(decoder);
}

bool ck_jpeg_read(const uint8_t *bytes, size_t size, size_t *width, size_t *height, uint8_t *gray) {
    jmp_buf escape;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    struct jpeg_decompress_struct decoder = {.err = jpeg_std_error(&errors), .client_data = &escape};
    errors.error_exit = give_up;
    errors.output_message = stay_quiet;
    if (setjmp(escape)) {
        jpeg_destroy_decompress(&decoder);
        return false;
    }
    jpeg_create_decompress(&decoder);
    decoder.progress = &progress;
    jpeg_mem_src(&decoder, bytes, size);
    jpeg_read_header(&decoder, TRUE);
    *width = decoder.image_width;
    *height = decoder.image_height;
    if (gray) {
        decoder.out_color_space = JCS_GRAYSCALE;
        jpeg_start_decompress(&decoder);
        while (decoder.output_scanline < decoder.output_height) {
            JSAMPROW row = gray + decoder.output_scanline * *width;
            jpeg_read_scanlines(&decoder, &row, 1);
        }
    }
    jpeg_destroy_decompress(&decoder);
    return true;
}
