#include "generators/algo/curve_kernels.h"

KERNEL_INLINE float evaluate(const struct curve_piece *piece, float input) {
    const float t = kernel_maximum(input - piece->start, 0);
    return piece->terms[0] + t * (piece->terms[1] + t * (piece->terms[2] + t * piece->terms[3]));
}

static void start(float *outputs, const float *inputs, struct curve_piece piece, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        outputs[i] = evaluate(&piece, inputs[i]);
}

static void overlay(float *outputs, const float *inputs, struct curve_piece piece, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float earlier = outputs[i], own = evaluate(&piece, inputs[i]);
        outputs[i] = inputs[i] >= piece.start ? own : earlier;
    }
}

static void overlay_id(uint32_t *ids, const float *inputs, float from, uint32_t id, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const uint32_t earlier = ids[i];
        ids[i] = inputs[i] >= from ? id : earlier;
    }
}

const struct curve_kernels KERNEL_TABLE(curve_kernels) = {start, overlay, overlay_id};
