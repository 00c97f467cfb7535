/* For kernels: rules applied to runs of samples. */
#pragma once

#include "generators/model/field_kernels.h"
#include "generators/world/biomes.h"

/* A short run of samples can be in few of the biomes, and the rest are passed over. */
enum { RUN = BIOMES_RUN };

struct run {
    const float *rows[BIOME_MEASURES];
    struct field_span spans[BIOME_MEASURES];
    size_t count;
};

static inline struct run start_run(const struct biome_inputs *inputs, size_t start, size_t end) {
    struct run run = {.count = end - start < RUN ? end - start : RUN};
    for (size_t i = 0; i < BIOME_MEASURES; i++) {
        run.rows[i] = inputs->rows[i] + start;
        run.spans[i] = KERNEL_TABLE(field_kernels).span(run.rows[i], run.count);
    }
    return run;
}

/* How far within a limit the run's samples are. */
static inline struct field_span margins(const struct run *run, struct biome_limit limit) {
    const struct field_span span = run->spans[limit.measure];
    return limit.side > 0
               ? (struct field_span){span.lowest - limit.bound, span.highest - limit.bound}
               : (struct field_span){limit.bound - span.highest, limit.bound - span.lowest};
}

/* Keeps the limits that matter within the run: those whose margin is anywhere below `softness` of
 * their measure. False if one is everywhere below minus that. */
static inline bool narrow_rule(struct biome_rule *open, const struct biome_rule *rule,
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
static inline size_t find_base(const struct biome_table *table, const struct run *run,
                               const float *softness) {
    size_t index = BIOME_FIRST_LAND;
    for (struct biome_rule open;
         !narrow_rule(&open, &table->rules[index], run, softness) || open.count > 0;)
        index++;
    return index;
}

/* How far each sample meets the rule: a half at a limit. It is exact at 0 and 1, so that passing
 * over a biome or a limit changes nothing. */
static inline void share_run(float *shares, const struct biome_rule *rule, const struct run *run,
                             const float *softness) {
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
}
