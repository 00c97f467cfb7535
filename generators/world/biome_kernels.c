#include "generators/world/biome_kernels.h"

#include "generators/world/biome_runs.h"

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

static void blend_run(struct color_row colors, const struct biome_rule *rule, uint32_t color,
                      const struct run *run, const float *softness) {
    float shares[RUN];
    const size_t count = run->count;
    share_run(shares, rule, run, softness);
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
