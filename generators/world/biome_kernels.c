#include "generators/world/biome_kernels.h"

#include "generators/model/field_kernels.h"

/* A short run of samples can be in few of the biomes, and the rest are passed over. */
enum { RUN = 128 };

struct run {
    const float *rows[BIOME_MEASURES];
    struct field_span spans[BIOME_MEASURES];
    size_t count;
};

static struct run start_run(const struct biome_inputs *inputs, size_t start, size_t end) {
    struct run run = {.count = end - start < RUN ? end - start : RUN};
    for (size_t i = 0; i < BIOME_MEASURES; i++) {
        run.rows[i] = inputs->rows[i] + start;
        run.spans[i] = KERNEL_TABLE(field_kernels).span(run.rows[i], run.count);
    }
    return run;
}

/* How far within a limit the run's best sample is. */
static float best_margin(const struct run *run, struct biome_limit limit) {
    const struct field_span span = run->spans[limit.measure];
    return ((limit.side > 0 ? span.highest : span.lowest) - limit.bound) * limit.side;
}

static void classify_run(int32_t *indices, const struct biome_rule *rule, int32_t index,
                         const struct run *run) {
    for (size_t k = 0; k < rule->count; k++)
        if (best_margin(run, rule->limits[k]) < 0)
            return;
    int32_t chosen[RUN];
    const size_t count = run->count;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        chosen[i] = index;
    for (size_t k = 0; k < rule->count; k++) {
        const float *values = run->rows[rule->limits[k].measure], bound = rule->limits[k].bound;
        const int32_t minimum = rule->limits[k].side > 0;
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            chosen[i] &= -(int32_t)((values[i] >= bound) == minimum);
    }
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        indices[i] = chosen[i] ? chosen[i] : indices[i];
}

static void classify(uint8_t *indices, const struct biome_table *table,
                     const struct biome_inputs *inputs, size_t count) {
    for (size_t start = 0; start < count; start += RUN) {
        const struct run run = start_run(inputs, start, count);
        int32_t wide[RUN] = {0};
        for (size_t index = table->legend.count; index-- > BIOME_FIRST_LAND;)
            classify_run(wide, &table->rules[index], (int32_t)index, &run);
        EACH_LANE
        for (size_t i = 0; i < run.count; i++)
            indices[start + i] = (uint8_t)wide[i];
    }
}

/* Exact at a share of 0, so that passing over a biome changes no pixel. */
static void blend_run(struct color_row colors, const struct biome_rule *rule, uint32_t color,
                      const struct run *run, const float *sharpness) {
    for (size_t k = 0; k < rule->count; k++)
        if (best_margin(run, rule->limits[k]) * sharpness[rule->limits[k].measure] <= -0.5F)
            return;
    float shares[RUN];
    const size_t count = run->count;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        shares[i] = 1;
    for (size_t k = 0; k < rule->count; k++) {
        const struct biome_limit limit = rule->limits[k];
        const float *values = run->rows[limit.measure],
                    rate = limit.side * sharpness[limit.measure];
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            shares[i] *= kernel_clamp((values[i] - limit.bound) * rate + 0.5F, 0, 1);
    }
    const float red = (float)(color >> 16), green = (float)(color >> 8 & 255),
                blue = (float)(color & 255);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        colors.red[i] = kernel_mix(colors.red[i], red, shares[i]);
        colors.green[i] = kernel_mix(colors.green[i], green, shares[i]);
        colors.blue[i] = kernel_mix(colors.blue[i], blue, shares[i]);
    }
}

static void blend(const struct color_row *colors, const struct biome_table *table,
                  const struct biome_inputs *inputs, const float *sharpness, size_t count) {
    for (size_t start = 0; start < count; start += RUN) {
        const struct run run = start_run(inputs, start, count);
        const struct color_row part = {colors->red + start, colors->green + start,
                                       colors->blue + start};
        EACH_LANE
        for (size_t i = 0; i < run.count; i++)
            part.red[i] = part.green[i] = part.blue[i] = 0;
        for (size_t index = table->legend.count; index-- > BIOME_FIRST_LAND;)
            blend_run(part, &table->rules[index], table->legend.entries[index].color, &run,
                      sharpness);
    }
}

const struct biome_kernels KERNEL_TABLE(biome_kernels) = {classify, blend};
