#include "generators/world/cover_kernels.h"

#include "generators/world/groves.h"

#include <string.h>

/* These match the mean of what crowns_paint draws. */
#define GROUND_SHADE 0.42F /* on the ground, under the shadow of a whole crown */
#define CANOPY_SHADE 0.1F  /* likewise on other crowns */

#define CANOPY_RELIEF 0.14F /* how much lighter a wood's edge is toward the sun */
#define CANOPY_ROUGHNESS 0.16F
#define CANOPY_CLOSING 0.7F /* how far a closed canopy hides the gaps between its crowns */
#define CLIFF_EDGE 0.1F     /* of slope: over which the last trees give way */
#define TINY 1e-9F

/* Crowns are spaced, so they overlap only when they are many. */
KERNEL_INLINE float hidden_by(float area) {
    return area / sqrtf(1 + area * area);
}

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

/* Lays crowns that hide `share` of a node over its wash. `crowns` is their area, then their colour.
 */
KERNEL_INLINE void add_to_wash(float *wash, const float *crowns, size_t stride, float share) {
    const float open = (1 - share) * (1 - GROUND_SHADE * share);
    const float weight = share * (1 - CANOPY_SHADE * share) / (crowns[0] + TINY);
    wash[0] = 1 - (1 - wash[0]) * open;
    wash[stride] = wash[stride] * open + crowns[stride] * weight;
    wash[2 * stride] = wash[2 * stride] * open + crowns[2 * stride] * weight;
    wash[3 * stride] = wash[3 * stride] * open + crowns[3 * stride] * weight;
}

static void add_stratum(float *areas, size_t stride, const struct cover_style *style,
                        const struct flora_run *run, bool trees, size_t count) {
    for (size_t i = 0; i < COVER_AREA; i++)
        memset(areas + i * stride, 0, count * sizeof *areas);
    for (uint64_t rest = run->present; rest; rest &= rest - 1) {
        const int index = __builtin_ctzll(rest);
        if (species_is_tree(&style->nursery->flora.species->rows[index]) == trees)
            add_species(areas, stride, run->chances[index], style->areas[index],
                        style->colors->entries[index].color, count);
    }
}

static void summarize(float *nodes, size_t stride, const struct cover_style *style,
                      const struct flora_run *run, size_t count) {
    float *areas = nodes + COVER_AREA * stride;
    const float opacity = style->opacity;
    add_stratum(areas, stride, style, run, false, count);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        add_to_wash(nodes + i, areas + i, stride, opacity * hidden_by(areas[i]));
        nodes[i + COVER_CHANCE * stride] = run->trees[i];
    }
    add_stratum(areas, stride, style, run, true, count);
}

/* What the area of the trees is multiplied by. Groves too small to see are lost in the mean. */
KERNEL_INLINE float crowding(float chance, float grove, float deviation) {
    const float rank = groves_rank(grove * (1 / (deviation + TINY)));
    return kernel_mix(1, groves_gather(kernel_minimum(chance, 1), rank) / (chance + TINY),
                      deviation);
}

static void flatten(float *nodes, const float *groves, const struct cover_style *style,
                    size_t count) {
    const float *areas = nodes + COVER_AREA * count, *chances = nodes + COVER_CHANCE * count;
    const float opacity = style->opacity, deviation = style->deviation;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        add_to_wash(nodes + i, areas + i, count,
                    opacity * hidden_by(areas[i] * crowding(chances[i], groves[i], deviation)));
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

static void share(const struct cover_row *shared_row, const struct cover_style *style,
                  size_t count) {
    const struct cover_row row = *shared_row;
    const float speckle = style->speckle, opacity = style->opacity, deviation = style->deviation;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float area = measure_at(&row, COVER_AREA, i) *
                           crowding(measure_at(&row, COVER_CHANCE, i), row.groves[i], deviation);
        const float footing =
            kernel_clamp((SPECIES_CLIFF - row.relief[i]) * (1 / CLIFF_EDGE), 0, 1);
        const float mean = hidden_by(area) * footing, hit = row.specks[i] + 1 < 2 * mean ? 1 : 0;
        row.shares[i] = opacity * kernel_mix(mean, hit, speckle * (1 - CANOPY_CLOSING * mean));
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
                   const struct cover_style *style, size_t count) {
    const struct cover_row row = *shared_row;
    const float roughness = CANOPY_ROUGHNESS * style->speckle;
    float *red = colors->red, *green = colors->green, *blue = colors->blue;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float own = row.shares[i + 1], sunward = row.above[i];
        const float open = (1 - own) * (1 - GROUND_SHADE * sunward);
        const float light = 1 - CANOPY_SHADE * sunward + CANOPY_RELIEF * own * (own - sunward) +
                            roughness * kernel_wave(37 * row.specks[i + 1]);
        const float weight = own * light / (measure_at(&row, COVER_AREA, i + 1) + TINY);
        red[i] = red[i] * open + weight * measure_at(&row, COVER_CANOPY_COLOR, i + 1);
        green[i] = green[i] * open + weight * measure_at(&row, COVER_CANOPY_COLOR + 1, i + 1);
        blue[i] = blue[i] * open + weight * measure_at(&row, COVER_CANOPY_COLOR + 2, i + 1);
    }
}

const struct cover_kernels KERNEL_TABLE(cover_kernels) = {summarize, flatten, widen,
                                                          share,     wash,    canopy};
