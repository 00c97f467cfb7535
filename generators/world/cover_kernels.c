#include "generators/world/cover_kernels.h"

#include "generators/world/groves.h"

#include <string.h>

/* These match the mean of what crowns_paint draws. */
#define GROUND_SHADE 0.42F /* on the ground, under the shadow of a whole crown */
#define CANOPY_SHADE 0.1F  /* likewise on other crowns */

#define CANOPY_RELIEF 0.14F /* how much lighter a wood's edge is toward the sun */
#define CANOPY_ROUGHNESS 0.2F
#define CANOPY_CLOSING 0.7F /* how far a closed canopy hides the gaps between its crowns */
#define CLIFF_EDGE 0.1F     /* of slope: over which the last trees give way */
#define TINY 1e-9F

static void add_species(float *areas, size_t stride, const float *chances, float area,
                        uint32_t packed, size_t count) {
    const struct map_color color = map_color_of(packed);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float own = chances[i] * area;
        areas[i] += own;
        areas[i + stride] += own * color.red;
        areas[i + 2 * stride] += own * color.green;
        areas[i + 3 * stride] += own * color.blue;
    }
}

/* Makes a canopy of the trees, or of all else. `crowding` multiplies their numbers. */
static void raise_canopy(float *canopy, size_t stride, const struct cover_style *style,
                         const struct flora_run *run, bool trees, const float *crowding,
                         size_t count) {
    for (size_t i = 0; i < COVER_MEASURES - COVER_CANOPY; i++)
        memset(canopy + i * stride, 0, count * sizeof *canopy);
    for (uint64_t rest = run->present; rest; rest &= rest - 1) {
        const int index = __builtin_ctzll(rest);
        if (species_is_tree(&style->nursery->flora.species->rows[index]) == trees)
            add_species(canopy, stride, run->chances[index], style->areas[index],
                        style->colors->entries[index].color, count);
    }
    const float opacity = style->opacity;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        /* Crowns are spaced, so they overlap only when they are many. */
        const float area = canopy[i] * crowding[i];
        const float weight = opacity * crowding[i] / sqrtf(1 + area * area);
        canopy[i] *= weight;
        canopy[i + stride] *= weight;
        canopy[i + 2 * stride] *= weight;
        canopy[i + 3 * stride] *= weight;
    }
}

static void add_canopy_to_wash(float *wash, size_t stride, size_t count) {
    const float *canopy = wash + COVER_CANOPY * stride;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float open = (1 - canopy[i]) * (1 - GROUND_SHADE * canopy[i]);
        const float light = 1 - CANOPY_SHADE * canopy[i];
        wash[i] = 1 - (1 - wash[i]) * open;
        wash[i + stride] = wash[i + stride] * open + canopy[i + stride] * light;
        wash[i + 2 * stride] = wash[i + 2 * stride] * open + canopy[i + 2 * stride] * light;
        wash[i + 3 * stride] = wash[i + 3 * stride] * open + canopy[i + 3 * stride] * light;
    }
}

static void summarize(float *nodes, size_t stride, const struct cover_style *style,
                      const struct flora_run *run, const float *groves, size_t count) {
    /* Groves too small to see are lost in the mean. */
    const float seen = style->deviation, gain = 1 / (seen + TINY);
    float wooded[BIOMES_RUN], room[BIOMES_RUN];
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float mean = kernel_minimum(run->trees[i], 1);
        const float gathered =
            kernel_mix(mean, groves_gather(mean, groves_rank(groves[i] * gain)), seen);
        wooded[i] = gathered / (mean + TINY);
        room[i] = groves_room(mean, gathered);
    }
    for (size_t i = 0; i < COVER_CANOPY; i++)
        memset(nodes + i * stride, 0, count * sizeof *nodes);
    raise_canopy(nodes + COVER_CANOPY * stride, stride, style, run, false, room, count);
    add_canopy_to_wash(nodes, stride, count);
    raise_canopy(nodes + COVER_CANOPY * stride, stride, style, run, true, wooded, count);
    if (!style->has_canopy)
        add_canopy_to_wash(nodes, stride, count);
}

static void widen(float *pixels, const float *nodes, size_t count) {
    _Static_assert(COVER_SPACING == 4, "the loop is unrolled");
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        pixels[4 * i] = nodes[i];
        pixels[4 * i + 1] = kernel_mix(nodes[i], nodes[i + 1], 0.25F);
        pixels[4 * i + 2] = kernel_mix(nodes[i], nodes[i + 1], 0.5F);
        pixels[4 * i + 3] = kernel_mix(nodes[i], nodes[i + 1], 0.75F);
    }
}

KERNEL_INLINE float measure_at(const struct cover_row *row, size_t measure, size_t i) {
    const size_t index = measure * row->stride + i;
    return kernel_mix(row->north[index], row->south[index], row->southward);
}

static void speckle(const struct cover_row *shared_row, const struct cover_style *style,
                    size_t count) {
    const struct cover_row row = *shared_row;
    const float strength = style->speckle;
    EACH_LANE
    for (int32_t i = 0; i < (int32_t)count; i++) {
        const uint32_t hash = kernel_hash(row.name + (uint32_t)i);
        const float footing =
            kernel_clamp((SPECIES_CLIFF - row.relief[i]) * (1 / CLIFF_EDGE), 0, 1);
        const float mean = measure_at(&row, COVER_CANOPY, (size_t)i) * footing;
        const float hit = kernel_signed_fraction(hash) + 1 < 2 * mean ? 1 : 0;
        row.shares[i] = kernel_mix(mean, hit, strength * (1 - CANOPY_CLOSING * mean));
        row.tones[i] = 1 + CANOPY_ROUGHNESS * strength * kernel_signed_fraction(hash << 24);
    }
}

static void wash(const struct color_row *colors, const struct cover_row *shared_row, size_t count) {
    const struct cover_row row = *shared_row;
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float open = 1 - measure_at(&row, COVER_WASH, i + 1);
        red[i] = red[i] * open + measure_at(&row, COVER_WASH_COLOR, i + 1);
        green[i] = green[i] * open + measure_at(&row, COVER_WASH_COLOR + 1, i + 1);
        blue[i] = blue[i] * open + measure_at(&row, COVER_WASH_COLOR + 2, i + 1);
    }
}

static void canopy(const struct color_row *colors, const struct cover_row *shared_row,
                   size_t count) {
    const struct cover_row row = *shared_row;
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float own = row.shares[i + 1], sunward = row.above[i];
        const float open = (1 - own) * (1 - GROUND_SHADE * sunward);
        const float light =
            row.tones[i + 1] - CANOPY_SHADE * sunward + CANOPY_RELIEF * own * (own - sunward);
        const float weight = own * light / (measure_at(&row, COVER_CANOPY, i + 1) + TINY);
        red[i] = red[i] * open + weight * measure_at(&row, COVER_CANOPY_COLOR, i + 1);
        green[i] = green[i] * open + weight * measure_at(&row, COVER_CANOPY_COLOR + 1, i + 1);
        blue[i] = blue[i] * open + weight * measure_at(&row, COVER_CANOPY_COLOR + 2, i + 1);
    }
}

const struct cover_kernels KERNEL_TABLE(cover_kernels) = {summarize, widen, speckle, wash, canopy};
