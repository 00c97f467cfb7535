#include "generators/algo/patch_kernels.h"

static void blend(float *sum, const float *first, size_t stride, const float *weights,
                  size_t count) {
    const float *second = first + stride, *third = second + stride, *fourth = third + stride;
    const float a = weights[0], b = weights[1], c = weights[2], d = weights[3];
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        sum[i] = (a * first[i] + d * fourth[i]) + (b * second[i] + c * third[i]);
}

static void double_row(float *doubled, const float *line, size_t pairs) {
    EACH_LANE
    for (size_t i = 0; i < pairs; i++) {
        doubled[2 * i] = line[i + 1];
        doubled[2 * i + 1] =
            0.5625F * (line[i + 1] + line[i + 2]) - 0.0625F * (line[i] + line[i + 3]);
    }
}

static void roughen(float *row, const uint32_t *column_names, uint32_t row_name,
                    const float *amplitudes, const float *scales, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        row[i] += amplitudes[i] * scales[i] *
                  kernel_signed_fraction(kernel_hash(column_names[i] + row_name));
}

const struct patch_kernels KERNEL_TABLE(patch_kernels) = {blend, double_row, roughen};
