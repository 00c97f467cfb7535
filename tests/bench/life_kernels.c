#include "tests/bench/life_kernels.h"

static void step(uint8_t *restrict to, const uint8_t *restrict from, size_t width, size_t height) {
    const size_t stride = width + 2;
    for (size_t y = 1; y <= height; y++) {
        const uint8_t *row = from + y * stride, *above = row - stride, *below = row + stride;
        EACH_LANE
        for (size_t x = 1; x <= width; x++) {
            const uint8_t count = above[x - 1] + above[x] + above[x + 1] + row[x - 1] + row[x + 1] +
                                  below[x - 1] + below[x] + below[x + 1];
            to[y * stride + x] = (uint8_t)(count | row[x]) == 3;
        }
    }
}

const struct life_kernels KERNEL_TABLE(life_kernels) = {step};
