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

/* How far within a limit the run's samples are. */
static struct field_span margins(const struct run *run, struct biome_limit limit) {
    const struct field_span span = run->spans[limit.measure];
    return limit.side > 0
               ? (struct field_span){span.lowest - limit.bound, span.highest - limit.bound}
               : (struct field_span){limit.bound - span.highest, limit.bound - span.lowest};
}

/* Keeps the limits that matter within the run: those whose margin is anywhere below `softness` of
 * their measure. False if one is everywhere below minus that. */
static bool narrow_rule(struct biome_rule *open, const struct biome_rule *rule,
                        const struct run *run, const float *softness) {
    open->count = 0;
    for (size_t k = 0; k < rule->count; k++) {
        const struct field_span margin = margins(run, rule->limits[k]);
        const float soft = softness[rule->limits[k].measure];
        if (margin.highest < -soft)
            return false;
        if (margin.lowest <= soft)
            open->limits[open->count++] = rule->limits[k];
    }
    return true;
}

/* The first biome that takes all of the run. None after it matters. */
static size_t find_base(const struct biome_table *table, const struct run *run,
                        const float *softness) {
    size_t index = BIOME_FIRST_LAND;
    for (struct biome_rule open;
         !narrow_rule(&open, &table->rules[index], run, softness) || open.count > 0;)
        index++;
    return index;
}

static void classify_run(int32_t *indices, const struct biome_rule *rule, int32_t index,
                         const struct run *run) {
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
        static const float sharp[BIOME_MEASURES] = {0};
        struct biome_rule open;
        for (size_t index = find_base(table, &run, sharp) + 1; index-- > BIOME_FIRST_LAND;)
            if (narrow_rule(&open, &table->rules[index], &run, sharp))
                classify_run(wide, &open, (int32_t)index, &run);
        EACH_LANE
        for (size_t i = 0; i < run.count; i++)
            indices[start + i] = (uint8_t)wide[i];
    }
}

/* Exact at shares of 0 and 1, so that passing over a biome or a limit changes no pixel. */
static void blend_run(struct color_row colors, const struct biome_rule *rule, uint32_t color,
                      const struct run *run, const float *softness) {
    float shares[RUN];
    const size_t count = run->count;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        shares[i] = 1;
    for (size_t k = 0; k < rule->count; k++) {
        const struct biome_limit limit = rule->limits[k];
        /* A little over a half, so that no rounding leaves a share short of 0 or 1 at the softness.
         */
        const float *values = run->rows[limit.measure],
                    rate = 0.51F * limit.side / softness[limit.measure];
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            shares[i] *= kernel_clamp((values[i] - limit.bound) * rate + 0.5F, 0, 1);
    }
    const float red = (float)(color >> 16), green = (float)(color >> 8 & 255),
                blue = (float)(color & 255);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float share = shares[i], rest = 1 - share;
        colors.red[i] = colors.red[i] * rest + red * share;
        colors.green[i] = colors.green[i] * rest + green * share;
        colors.blue[i] = colors.blue[i] * rest + blue * share;
    }
}

static void blend(const struct color_row *colors, const struct biome_table *table,
                  const struct biome_inputs *inputs, const float *softness, size_t count) {
    for (size_t start = 0; start < count; start += RUN) {
        const struct run run = start_run(inputs, start, count);
        const struct color_row part = {colors->red + start, colors->green + start,
                                       colors->blue + start};
        size_t index = find_base(table, &run, softness);
        const uint32_t base = table->legend.entries[index].color;
        EACH_LANE
        for (size_t i = 0; i < run.count; i++) {
            part.red[i] = (float)(int32_t)(base >> 16);
            part.green[i] = (float)(int32_t)(base >> 8 & 255);
            part.blue[i] = (float)(int32_t)(base & 255);
        }
        for (struct biome_rule open; index-- > BIOME_FIRST_LAND;)
            if (narrow_rule(&open, &table->rules[index], &run, softness))
                blend_run(part, &open, table->legend.entries[index].color, &run, softness);
    }
}

const struct biome_kernels KERNEL_TABLE(biome_kernels) = {classify, blend};
