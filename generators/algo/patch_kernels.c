#include "generators/algo/patch_kernels.h"

static void blend(float *sum, const float *first, size_t stride, const float *weights,
                  size_t count) {
    const float *second = first + stride, *third = second + stride, *fourth = third + stride;
    const float a = weights[0], b = weights[1], c = weights[2], d = weights[3];
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        sum[i] = (a * first[i] + d * fourth[i]) + (b * second[i] + c * third[i]);
}

KERNEL_INLINE float halfway(const float *four) {
    return 0.5625F * (four[1] + four[2]) - 0.0625F * (four[0] + four[3]);
}

static void double_row(float *doubled, const float *line, bool from_halfway, size_t pairs) {
    if (from_halfway) {
        EACH_LANE
        for (size_t i = 0; i < pairs; i++) {
            doubled[2 * i] = halfway(line + i);
            doubled[2 * i + 1] = line[i + 2];
        }
    } else {
        EACH_LANE
        for (size_t i = 0; i < pairs; i++) {
            doubled[2 * i] = line[i + 1];
            doubled[2 * i + 1] = halfway(line + i);
        }
    }
}

/* The names are already random, so one multiplication mixes them enough. */
static void roughen(float *row, const uint32_t *column_names, uint32_t row_name,
                    const float *amplitudes, const float *scales, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        row[i] += amplitudes[i] * scales[i] *
                  ((float)(int32_t)((column_names[i] ^ row_name) * 0x9e3779b1U) * 0x1p-31F);
}

const struct patch_kernels KERNEL_TABLE(patch_kernels) = {blend, double_row, roughen};
