/* Loops over a row of a PNG. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>
#include <stdint.h>

struct png_kernels {
    /* The low one, two or three bytes of each pixel, most significant first. Four bytes are
     * those three and then alpha, from the transparency in the top byte. */
    void (*pack)(uint8_t *bytes, const uint32_t *pixels, size_t pixel_size, size_t count);
    void (*filter_up)(uint8_t *out, const uint8_t *row, const uint8_t *above, size_t size);
    /* Reads one pixel before `row` and `above`. */
    void (*filter_paeth)(uint8_t *out, const uint8_t *row, const uint8_t *above, size_t pixel_size,
                         size_t size);
};

KERNEL_DECLARE(png_kernels)
