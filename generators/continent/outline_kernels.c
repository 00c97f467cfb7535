#include "generators/continent/outline_kernels.h"

#include <math.h>

/* In pitches. */
#define WARP 0.8F
#define MOST_WEIGHT 0.6F
#define STRAIT_REACH 0.3F
#define PITCHES_PER_NOISE 0.55F /* about how far from the coast the land's noise has risen by 1 */
#define SITE_MARGIN 0.08F
/* No site beyond the 4 x 4 squares around a point is nearer than this. */
#define FARTHEST_SITE (1.5F + SITE_MARGIN)

/* In the units of the land's noise, which seldom passes 0.5. */
#define OCEAN_SINKING 0.5F
#define STRAIT_DEPTH 0.17F

KERNEL_INLINE uint32_t site_hash(int32_t x, int32_t y, uint32_t key) {
    const uint32_t column = (uint32_t)x * 0x9e3779b1U + key, row = (uint32_t)y * 0x632be5abU - key;
    const uint32_t bits = ((column ^ column >> 15) + (row ^ row >> 13)) * 0x21f0aaadU;
    return (bits ^ bits >> 15) * 0x735a2d97U;
}

/* One of the random numbers in a hash, from -0.5 to 0.5 times `size`. */
KERNEL_INLINE float site_trait(uint32_t hash, int index, float size) {
    return (float)(int32_t)(hash << 7 * index) * (0x1p-32F * size);
}

/* `east` and `south` lead to the middle of the site's square. Its weight adds from 0 to
 * MOST_WEIGHT. */
KERNEL_INLINE float site_distance(uint32_t hash, float east, float south) {
    const float x = site_trait(hash, 0, 1 - 2 * SITE_MARGIN) + east;
    const float y = site_trait(hash, 1, 1 - 2 * SITE_MARGIN) + south;
    return sqrtf(x * x + y * y) + MOST_WEIGHT / 2 + site_trait(hash, 2, MOST_WEIGHT);
}

static void divide(const struct outline_row *row, const struct region_axis *columns,
                   struct region_axis y, uint32_t key, size_t count) {
    const float *east = row->noise[NOISE_OF_WARP_EAST], *south = row->noise[NOISE_OF_WARP_SOUTH];
    int32_t *owner_x = row->owner_x, *owner_y = row->owner_y;
    float *border = row->shore;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float moved_x = columns[i].fraction + WARP * east[i];
        const float moved_y = y.fraction + WARP * south[i];
        const float corner_x = kernel_round(moved_x) - 2, corner_y = kernel_round(moved_y) - 2;
        const int32_t first_x = columns[i].square + (int32_t)corner_x;
        const int32_t first_y = y.square + (int32_t)corner_y;
        int32_t nearest = kernel_tag(FARTHEST_SITE, 10), second = nearest;
#pragma GCC unroll 16
        for (int32_t site = 0; site < 16; site++) {
            const int32_t across = site & 3, down = site >> 2;
            const int32_t distance =
                kernel_tag(site_distance(site_hash(first_x + across, first_y + down, key),
                                         corner_x - moved_x + ((float)across + 0.5F),
                                         corner_y - moved_y + ((float)down + 0.5F)),
                           site);
            const int32_t farther = distance > nearest ? distance : nearest;
            second = farther < second ? farther : second;
            nearest = distance < nearest ? distance : nearest;
        }
        owner_x[i] = first_x + (nearest & 3);
        owner_y[i] = first_y + (nearest >> 2 & 3);
        border[i] = (kernel_untag(second) - kernel_untag(nearest)) / 2;
    }
}

/* The numbers in the formulas below were tuned by eye. Each term is named for what it does, and all
 * are in the units of the land's noise, positive on land. */

/* Large regions tend to stand high and small ones to be drowned, by less toward their borders. */
KERNEL_INLINE float region_standing(uint32_t site, float border) {
    const float standing = site_trait(site, 3, 0.9F) - site_trait(site, 2, 1.1F) + 0.1F;
    return 0.85F * standing * (kernel_ease(border, -0.15F, 0.4F) - kernel_ease(0, -0.15F, 0.4F));
}

/* Belts of land between oceans, which shrink as the share of land grows. */
KERNEL_INLINE float ocean_basin(float noise, float land_bias) {
    return 0.25F * noise - OCEAN_SINKING * kernel_ease(noise + 0.55F * land_bias, 0.08F, -0.26F);
}

/* Lowers the broad land toward the border, adds the coast's own noise, and sees that the border is
 * wet. */
KERNEL_INLINE float cut_strait(float broad, float coast, float rugged, float border) {
    const float near = 1 - kernel_minimum(border * (1 / STRAIT_REACH), 1);
    const float depth = STRAIT_DEPTH * kernel_clamp(1.2F - 2.5F * rugged, 0.8F, 2);
    const float drop = kernel_maximum(broad + depth, 0);
    /* A coast that a strait has steepened needs more noise to be as ragged as any other. */
    const float fine =
        coast * (kernel_clamp(0.85F + 1.2F * rugged, 0.7F, 1.4F) + 1.9F * drop * near);
    const float most = 2.9F * border - 0.115F + 0.7F * kernel_minimum(fine, 0.06F);
    return kernel_minimum(broad - drop * near * near + fine, most);
}

static void shape_coast(const struct outline_row *row, struct outline_recipe recipe, size_t count) {
    const float *oceans = row->noise[NOISE_OF_OCEANS], *land = row->noise[NOISE_OF_LAND];
    const float *coast = row->noise[NOISE_OF_COAST], *rugged = row->noise[NOISE_OF_RUGGEDNESS];
    const int32_t *owner_x = row->owner_x, *owner_y = row->owner_y;
    const float whole = 1 - 0.55F * recipe.islands, broken = 0.3F + 0.68F * recipe.islands;
    float *shore = row->shore;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float border = shore[i];
        const float standing =
            region_standing(site_hash(owner_x[i], owner_y[i], recipe.key), border);
        const float broad = whole * (0.55F * land[i] + standing - 0.08F) + recipe.land_bias +
                            ocean_basin(oceans[i], recipe.land_bias);
        shore[i] = PITCHES_PER_NOISE * recipe.pitch *
                   cut_strait(broad, broken * coast[i], rugged[i], border);
    }
}

/* A chain follows a line along which noise is zero, and rises and sinks along its way. */
static void shape_uplift(const struct outline_row *row, struct outline_recipe recipe,
                         size_t count) {
    const float *chains = row->noise[NOISE_OF_CHAINS], *hills = row->noise[NOISE_OF_HILLS];
    const float *rugged = row->noise[NOISE_OF_RUGGEDNESS], *shore = row->shore;
    const float *bend = row->noise[NOISE_OF_WARP_EAST];
    const float narrowness = 1 / (0.13F + 0.2F * recipe.mountains);
    const float tallest = 6000 * sqrtf(recipe.mountains),
                hilliness = 0.25F + 1.5F * recipe.mountains;
    float *uplift = row->uplift;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float inland = shore[i] / recipe.pitch;
        const float across = (chains[i] + 0.3F * bend[i] + 0.12F * hills[i]) * narrowness;
        const float crest = kernel_maximum(1 - sqrtf(across * across + 0.01F), 0);
        const float chain = crest * sqrtf(crest) * (1 + 1.1F * hills[i]) *
                            kernel_ease(rugged[i] + 0.4F * recipe.mountains, -0.12F, 0.42F);
        const float hill = kernel_ease(hills[i] + 0.8F * rugged[i], -0.14F, 0.62F);
        const float plain = 50 + 130 * kernel_ease(inland, 0, 0.25F);
        uplift[i] = recipe.height * (plain + (1000 * hilliness * hill + tallest * chain) *
                                                 kernel_ease(inland, -0.07F, 0.07F));
    }
}

/* Temperature swings to a limit, and it rains more by the sea and on high ground. */
static void shape_climate(const struct outline_row *row, struct outline_recipe recipe,
                          size_t count) {
    const float *warmth = row->noise[NOISE_OF_WARMTH], *rain = row->noise[NOISE_OF_RAIN];
    const float *shore = row->shore, *uplift = row->uplift;
    float *temperature = row->temperature, *moisture = row->moisture;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float swing = 66 * warmth[i], coastal = 0.5F - kernel_ease(shore[i], -1e4F, 7e4F);
        temperature[i] =
            recipe.temperature + recipe.variety * swing / sqrtf(1 + swing * swing / 800);
        moisture[i] =
            recipe.moisture + recipe.variety * 1.6F * rain[i] + 0.08F * coastal + 3e-5F * uplift[i];
    }
}

static void shape(const struct outline_row *row, const struct outline_recipe *recipe,
                  size_t count) {
    shape_coast(row, *recipe, count);
    shape_uplift(row, *recipe, count);
    shape_climate(row, *recipe, count);
}

KERNEL_INLINE int32_t differs_around(const int32_t *owner, size_t stride) {
    const int32_t *above = owner - stride, *below = owner + stride, own = *owner;
    return (above[-1] ^ own) | (above[0] ^ own) | (above[1] ^ own) | (owner[-1] ^ own) |
           (owner[1] ^ own) | (below[-1] ^ own) | (below[0] ^ own) | (below[1] ^ own);
}

static void part(float *shore, const int32_t *owner_x, const int32_t *owner_y, size_t stride,
                 float most, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const bool border =
            differs_around(owner_x + i, stride) | differs_around(owner_y + i, stride);
        shore[i] = kernel_minimum(shore[i], border ? most : shore[i]);
    }
}

static void cast_shadow(float *moisture, const float *uplift, ptrdiff_t upwind, size_t reach,
                        size_t count) {
    const float per_metre = 1.9e-4F / (float)(reach + 1);
    for (size_t away = 1; away <= reach; away++) {
        const float *there = uplift + (ptrdiff_t)away * upwind;
        const float weight = per_metre * (1 - (float)away / (float)(reach + 1));
        EACH_LANE
        for (size_t i = 0; i < count; i++) {
            const float higher = there[i] - uplift[i];
            moisture[i] -= weight * kernel_maximum(1.3F * higher, 0.3F * higher);
        }
    }
}

const struct outline_kernels KERNEL_TABLE(outline_kernels) = {divide, shape, part, cast_shadow};
