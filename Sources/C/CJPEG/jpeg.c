#include "CJPEG.h"

#include <setjmp.h>

enum { MOST_SCANS = 100 };

static void give_up(j_common_ptr decoder) { longjmp(*(jmp_buf *)decoder->client_data, 1); }

static void stay_quiet(j_common_ptr decoder) { (void)decoder; }

// A small progressive file can ask for thousands of passes over a large picture.
static void limit_scans(j_common_ptr decoder) {
    if (((j_decompress_ptr)decoder)->input_scan_number > MOST_SCANS) give_up(decoder);
}

// libjpeg does not turn CMYK into gray. Adobe's programs, which write most such files, store 255 for no ink.
static void inks_to_gray(const uint8_t *inks, uint8_t *gray, size_t width, bool is_adobe) {
    uint8_t flip = is_adobe ? 0 : 255;
    for (size_t i = 0; i < width; i++, inks += 4) {
        unsigned colour = ((inks[0] ^ flip) + (inks[1] ^ flip) + (inks[2] ^ flip)) / 3;
        gray[i] = (uint8_t)(colour * (inks[3] ^ flip) / 255);
    }
}

bool ck_jpeg_read(const ck_jpeg *jpeg, const uint8_t *bytes, size_t size, size_t *width, size_t *height,
                  uint8_t *gray) {
    jmp_buf escape;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    struct jpeg_decompress_struct decoder = {.err = jpeg->std_error(&errors), .client_data = &escape};
    errors.error_exit = give_up;
    errors.output_message = stay_quiet;
    if (setjmp(escape)) {
        jpeg->destroy_decompress(&decoder);
        return false;
    }
    jpeg->CreateDecompress(&decoder, JPEG_LIB_VERSION, sizeof decoder);
    decoder.progress = &progress;
    jpeg->mem_src(&decoder, bytes, size);
    jpeg->read_header(&decoder, TRUE);
    *width = decoder.image_width;
    *height = decoder.image_height;
    if (gray) {
        bool has_inks = decoder.num_components == 4;
        decoder.out_color_space = has_inks ? JCS_CMYK : JCS_GRAYSCALE;
        jpeg->start_decompress(&decoder);
        JSAMPARRAY inks = decoder.mem->alloc_sarray((j_common_ptr)&decoder, JPOOL_IMAGE, decoder.output_width * 4, 1);
        while (decoder.output_scanline < decoder.output_height) {
            JSAMPROW row = gray + decoder.output_scanline * *width;
            jpeg->read_scanlines(&decoder, has_inks ? inks : &row, 1);
            if (has_inks) inks_to_gray(inks[0], row, *width, decoder.saw_Adobe_marker);
        }
    }
    jpeg->destroy_decompress(&decoder);
    return true;
}
