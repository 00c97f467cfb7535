#include "generators/model/field_kernels.h"

static void round_row(float *rounded, const float *values, size_t count, float low, float high,
                      float scale) {
    /* A float this large has no fraction, so adding it rounds, and loses the sign of a zero. */
    const float no_fraction = 0x1.8p23F;
    const float least = low * scale, most = high * scale;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        rounded[i] =
            (kernel_clamp(values[i] * scale, least, most) + no_fraction - no_fraction) / scale;
}

static struct field_span row_span(const float *values, size_t count) {
    /* Compilers will not reorder a running minimum, so keep one for each lane. */
    enum { LANES = 8 };
    float lowest[LANES], highest[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        lowest[lane] = highest[lane] = values[0];
    size_t next = 0;
    for (; next + LANES <= count; next += LANES) {
        EACH_LANE
        for (size_t lane = 0; lane < LANES; lane++) {
            lowest[lane] = kernel_minimum(lowest[lane], values[next + lane]);
            highest[lane] = kernel_maximum(highest[lane], values[next + lane]);
        }
    }
    struct field_span span = {values[0], values[0]};
    for (size_t lane = 0; lane < LANES; lane++) {
        const float rest = values[next + lane < count ? next + lane : 0];
        span.lowest = kernel_minimum(span.lowest, kernel_minimum(lowest[lane], rest));
        span.highest = kernel_maximum(span.highest, kernel_maximum(highest[lane], rest));
    }
    return span;
}

const struct field_kernels KERNEL_TABLE(field_kernels) = {round_row, row_span};
