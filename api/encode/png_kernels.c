#include "api/encode/png_kernels.h"

static void pack(uint8_t *bytes, const uint32_t *pixels, size_t pixel_size, size_t count) {
    if (pixel_size == 1) {
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)pixels[i];
    } else if (pixel_size == 2) {
        EACH_LANE
        for (size_t i = 0; i < count; i++) {
            bytes[2 * i] = (uint8_t)(pixels[i] >> 8);
            bytes[2 * i + 1] = (uint8_t)pixels[i];
        }
    } else if (pixel_size == 3) {
        EACH_LANE
        for (size_t i = 0; i < count; i++) {
            bytes[3 * i] = (uint8_t)(pixels[i] >> 16);
            bytes[3 * i + 1] = (uint8_t)(pixels[i] >> 8);
            bytes[3 * i + 2] = (uint8_t)pixels[i];
        }
    } else {
        EACH_LANE
        for (size_t i = 0; i < count; i++) {
            bytes[4 * i] = (uint8_t)(pixels[i] >> 16);
            bytes[4 * i + 1] = (uint8_t)(pixels[i] >> 8);
            bytes[4 * i + 2] = (uint8_t)pixels[i];
            bytes[4 * i + 3] = (uint8_t)(~pixels[i] >> 24);
        }
    }
}

static void filter_up(uint8_t *out, const uint8_t *row, const uint8_t *above, size_t size) {
    EACH_LANE
    for (size_t i = 0; i < size; i++)
        out[i] = (uint8_t)(row[i] - above[i]);
}

KERNEL_INLINE int16_t magnitude(int16_t value) {
    return (int16_t)(value < 0 ? -value : value);
}

static void filter_paeth(uint8_t *out, const uint8_t *row, const uint8_t *above, size_t pixel_size,
                         size_t size) {
    const uint8_t *lefts = row - pixel_size, *corners = above - pixel_size;
    EACH_LANE
    for (size_t i = 0; i < size; i++) {
        const uint8_t left = lefts[i], up = above[i], corner = corners[i];
        const int16_t to_left = magnitude((int16_t)(up - corner));
        const int16_t to_up = magnitude((int16_t)(left - corner));
        const int16_t to_corner = magnitude((int16_t)(left + up - 2 * corner));
        const uint8_t other = to_up <= to_corner ? up : corner;
        const int16_t to_other = (int16_t)(to_up <= to_corner ? to_up : to_corner);
        out[i] = (uint8_t)(row[i] - (to_left <= to_other ? left : other));
    }
}

const struct png_kernels KERNEL_TABLE(png_kernels) = {pack, filter_up, filter_paeth};
