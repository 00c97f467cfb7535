#include "generators/world/ground_kernels.h"

#include <math.h>

#define SHELF_DEPTH 120.F
#define OCEAN_DEPTH 3900.F
#define GULLIES_PER_NODE 0.21F
#define STEEPEST_RELIEF 0.85F
#define GENTLEST_SHORE 0.012F

/* A shelf, narrow under mountains, then a slope to the deeps, from which chains rise as ridges. */
static void lay_sea_bed(float *height, const float *shore, const float *uplift, float pitch,
                        float remainder, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float offshore = -shore[i] / pitch * (1 + uplift[i] * (1 / 900.F));
        const float shelf = SHELF_DEPTH * offshore / (fabsf(offshore) + 0.035F);
        const float beyond = kernel_maximum(offshore - 0.04F, 0) * 8;
        const float deep = OCEAN_DEPTH * beyond * beyond / (1 + beyond * beyond);
        const float land = remainder * uplift[i] * shore[i] / (fabsf(shore[i]) + 0.025F * pitch);
        height[i] = shore[i] > 0 ? land + 0.01F : -shelf - deep - 0.01F;
    }
}

static void survey(float *relief, float *shore, const float *height, size_t stride, float spacing,
                   size_t count) {
    const float *west = height - 1, *north = height - stride, *south = height + stride;
    const float far = GROUND_FAR_SHORE * spacing;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float a = west[i] - height[i], b = height[i + 1] - height[i];
        const float c = north[i] - height[i], d = south[i] - height[i];
        relief[i] = sqrtf((a * a + b * b + c * c + d * d) / 2) / spacing;
        shore[i] = kernel_clamp(shore[i], -far, far);
    }
}

/* From -1 in a furrow to 1 on a spur, with a crease at both. */
KERNEL_INLINE float furrow(uint32_t name, float turns) {
    const float phase = (float)(int32_t)(name * 0x9e3779b1U >> 16) * 0x1p-16F + turns;
    return 4 * fabsf(phase - kernel_round(phase)) - 1;
}

KERNEL_INLINE float ease_in_cell(float position) {
    const float t = position * (1.F / GULLY_CELL);
    return t * t * (3 - 2 * t);
}

/* Each corner of a cell lays furrows that run down the slope, in a phase of its own. Where the
 * phases of neighbours differ, furrows fork and end. */
KERNEL_INLINE float furrows(const struct gully_row *row, size_t i, float east, float south) {
    const uint32_t west_name = row->cell_names[i], east_name = row->cell_names[i + GULLY_CELL];
    const float x = row->across[i] + 0.5F, y = row->down + 0.5F;
    const float turns = y * east - x * south;
    const float eastward = GULLY_CELL * south, southward = -GULLY_CELL * east;
    const float u = ease_in_cell(x), v = ease_in_cell(y);
    const float upper = kernel_mix(furrow(west_name ^ row->north_name, turns),
                                   furrow(east_name ^ row->north_name, turns + eastward), u);
    const float lower =
        kernel_mix(furrow(west_name ^ row->south_name, turns + southward),
                   furrow(east_name ^ row->south_name, turns + eastward + southward), u);
    /* A blend of unrelated waves is weaker than each, and would show the cells. */
    return kernel_mix(upper, lower, v) * (1 + 1.6F * u * (1 - u)) * (1 + 1.6F * v * (1 - v));
}

/* Flanks get furrows. Crests and troughs, which refining has rounded, are drawn to an edge. */
static void cut_gullies(const struct gully_row *shared_row, const struct gully_recipe *shared_recipe,
                        size_t count) {
    const struct gully_row row = *shared_row;
    const struct gully_recipe recipe = *shared_recipe;
    const float *smooth = row.smooth, *west = smooth - 1;
    const float *north = smooth - row.stride, *south = smooth + row.stride;
    const float per_metre = 1 / recipe.spacing;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float eastward = (smooth[i + 1] - west[i]) * (0.5F * per_metre);
        const float southward = (south[i] - north[i]) * (0.5F * per_metre);
        const float bulge =
            ((smooth[i] - west[i]) + (smooth[i] - smooth[i + 1]) + (smooth[i] - north[i]) + (smooth[i] - south[i])) * per_metre;
        const float slope = sqrtf(eastward * eastward + southward * southward) + 1e-6F;
        const float relief = kernel_clamp(row.relief[i], 1e-4F, STEEPEST_RELIEF);
        const float flank = kernel_minimum(slope / relief, 1), turn = GULLIES_PER_NODE / slope;
        const float gully = recipe.gullies * kernel_minimum(slope, relief) *
                            furrows(&row, i, eastward * turn, southward * turn);
        const float crest =
            recipe.crests * (1 - flank) * kernel_clamp(2.5F * bulge, -relief, relief);
        const float bump = (recipe.bumps * relief + recipe.least_bumps) *
                           kernel_signed_fraction(kernel_hash(row.column_names[i] + row.name));
        row.height[i] = smooth[i] + recipe.spacing * (gully + crest + bump);
        row.relief[i] = kernel_mix(relief, slope + 0.3F * fabsf(bulge), 0.45F);
    }
}

static void meet_sea(float *height, const float *shore, const float *relief, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float away = fabsf(shore[i]), side = shore[i] > 0 ? 1.F : -1.F;
        const float least = 0.011F + GENTLEST_SHORE * away / (1 + away * (1 / 60.F));
        const float opening = away * away * (1 / 350.F) / 350;
        const float most = least + away * (0.03F + 2 * kernel_maximum(relief[i], 0)) +
                           opening * opening * opening * 20;
        height[i] = side * kernel_clamp(side * height[i], least, most);
    }
}

static void follow_height(float *shore, const float *height, float spacing, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float raised = kernel_minimum(height[i] * (1 / GENTLEST_SHORE), spacing);
        shore[i] = (height[i] > 0) & (shore[i] <= 0) ? raised : shore[i];
    }
}

const struct ground_kernels KERNEL_TABLE(ground_kernels) = {lay_sea_bed, survey, cut_gullies,
                                                            meet_sea, follow_height};
