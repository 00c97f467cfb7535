#include "generators/world/flora_kernels.h"

#include "generators/world/biome_runs.h"
#include "generators/world/groves.h"

#include <string.h>

#define THICKETS 0.9F /* how far the chance of shrubs and rocks swings about its mean */

/* How far within its biome a wood begins to thin out towards a more open one. */
static const float ecotones[BIOME_MEASURES] = {
    [MEASURE_TEMPERATURE] = 0.8F, [MEASURE_MOISTURE] = 0.04F, [MEASURE_ELEVATION] = 1,
    [MEASURE_SLOPE] = 0.03F,      [MEASURE_SHORE] = 20,
};

/* The biomes of a run. */
struct census {
    int32_t at[RUN];
    uint8_t kinds[RUN]; /* each once */
    size_t kind_count, count;
};

static void take_census(struct census *census, const uint8_t *biomes, size_t count) {
    int32_t lowest = UINT8_MAX, highest = 0;
    for (size_t i = 0; i < count; i++) {
        census->at[i] = biomes[i];
        lowest = biomes[i] < lowest ? biomes[i] : lowest;
        highest = biomes[i] > highest ? biomes[i] : highest;
    }
    census->count = count;
    census->kind_count = 0;
    for (int32_t kind = lowest; kind <= highest; kind++)
        if (memchr(biomes, kind, count))
            census->kinds[census->kind_count++] = (uint8_t)kind;
}

/* From a table with a value for each biome, `stride` apart. */
static void look_up(float *values, const struct census *census, const float *table, size_t stride) {
    const size_t count = census->count;
    const float first = table[census->kinds[0] * stride];
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        values[i] = first;
    for (size_t k = 1; k < census->kind_count; k++) {
        const int32_t kind = census->kinds[k];
        const float value = table[(size_t)kind * stride];
        if (value == first)
            continue;
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            values[i] = census->at[i] == kind ? value : values[i];
    }
}

/* The share of its trees that each site keeps. At a border that leaves as many as beyond it. */
static void thin_woods(float *kept, const struct flora *flora, const struct census *census,
                       const struct run *run) {
    float around[RUN], shares[RUN];
    const size_t count = run->count;
    size_t index = find_base(flora->biomes, run, ecotones);
    const float base = flora->wooded[index];
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        around[i] = base;
    for (struct biome_rule open; index-- > BIOME_FIRST_LAND;) {
        if (!narrow_rule(&open, &flora->biomes->rules[index], run, ecotones))
            continue;
        share_run(shares, &open, run, ecotones);
        const float wooded = flora->wooded[index];
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            around[i] = around[i] * (1 - shares[i]) + wooded * shares[i];
    }
    look_up(kept, census, flora->wooded, 1);
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        kept[i] = kernel_clamp(2 * around[i] / kernel_maximum(kept[i], 1e-9F) - 1, 0, 1);
}

/* To nothing at each limit. Like share_run, it is exact where a limit may be passed over. */
static void fade(float *chances, const struct biome_rule *rule, const struct run *run,
                 const float *fades) {
    const size_t count = run->count;
    for (size_t k = 0; k < rule->count; k++) {
        const struct biome_limit limit = rule->limits[k];
        const float *values = run->rows[limit.measure];
        const float rate = 1.02F * limit.side / fades[limit.measure];
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            chances[i] *= kernel_clamp((values[i] - limit.bound) * rate, 0, 1);
    }
}

static void add_species(struct flora_run *all, float *chances, const float *kept, bool tree,
                        size_t count) {
    if (tree) {
        EACH_LANE
        for (size_t i = 0; i < count; i++) {
            chances[i] *= kept[i];
            all->trees[i] += chances[i];
        }
    } else {
        EACH_LANE
        for (size_t i = 0; i < count; i++)
            all->others[i] += chances[i];
    }
}

static void weigh(struct flora_run *all, const struct flora *flora,
                  const struct biome_inputs *inputs, const uint8_t *biomes, size_t count) {
    struct census census;
    take_census(&census, biomes, count);
    uint64_t natives = 0;
    for (size_t k = 0; k < census.kind_count; k++)
        natives |= flora->natives[census.kinds[k]];
    all->present = 0;
    memset(all->trees, 0, sizeof all->trees);
    memset(all->others, 0, sizeof all->others);
    if (!natives)
        return;
    const struct run run = start_run(inputs, 0, count);
    float kept[RUN];
    thin_woods(kept, flora, &census, &run);
    for (struct biome_rule open; natives; natives &= natives - 1) {
        const int index = __builtin_ctzll(natives);
        const struct species *species = &flora->species->rows[index];
        if (!narrow_rule(&open, &species->rule, &run, species->fades))
            continue;
        all->present |= UINT64_C(1) << index;
        look_up(all->chances[index], &census, flora->chances + index, flora->species->legend.count);
        fade(all->chances[index], &open, &run, species->fades);
        add_species(all, all->chances[index], kept, species_is_tree(species), count);
    }
}

static void gather(struct flora_stands *gathered, const struct flora_run *run, const float *groves,
                   const float *stands, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float trees = groves_gather(run->trees[i], groves_rank(groves[i]));
        const float others = run->others[i] * groves_room(run->trees[i], trees);
        const float swing = THICKETS * kernel_minimum(others, 1 - trees - others);
        gathered->trees[i] = trees;
        gathered->ranks[i] = groves_rank(stands[i]);
        gathered->plants[i] = trees + others + swing * (2 * gathered->ranks[i] - 1);
    }
}

const struct flora_kernels KERNEL_TABLE(flora_kernels) = {weigh, gather};
