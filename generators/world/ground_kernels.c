#include "generators/world/ground_kernels.h"

#include "generators/world/gully_kernels.h"

#include <math.h>

#define SHELF_DEPTH 120.F
#define OCEAN_DEPTH 3900.F
#define OPEN_SHORE 350.F
#define GENTLEST_SHORE 0.012F
#define CRAG_RELIEF 0.4F
#define CRAG_SHORE 100.F
#define CRAG_LEEWAY 0.04F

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
    const float far = GROUND_FAR_SHORE * spacing;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        relief[i] = gully_steepness(height + i, stride) / spacing;
        shore[i] = kernel_clamp(shore[i], -far, far);
    }
}

static void meet_sea(float *height, const float *shore, const float *relief, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float away = fabsf(shore[i]), side = shore[i] > 0 ? 1.F : -1.F;
        const float least = 0.011F + GENTLEST_SHORE * away / (1 + away * (1 / 60.F));
        /* Any height is allowed from about 600 m inland, which no noise of the shore reaches back
         * to. */
        const float inland = kernel_minimum(away * (1 / OPEN_SHORE), 3),
                    cube = inland * inland * inland;
        const float opening = 20 * (cube * cube) * (1 + cube * cube);
        /* Steep land is let off sooner. Both its shore and its relief may dip on a crest, where a
         * limit that still held would dig a pit. */
        const float crag = CRAG_LEEWAY * kernel_maximum(relief[i] - CRAG_RELIEF, 0) *
                           kernel_maximum(shore[i] - CRAG_SHORE, 0);
        const float most =
            least + away * (0.03F + 2 * kernel_maximum(relief[i], 0) + crag) + opening;
        height[i] = side * kernel_clamp(side * height[i], least, most);
    }
}

static void follow_height(float *shore, const float *height, float spacing, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float raised = kernel_minimum(height[i] * (1 / GENTLEST_SHORE), spacing);
        const bool reclaimed = (height[i] > 0) & (shore[i] <= 0);
        shore[i] = reclaimed ? raised : shore[i];
    }
}

const struct ground_kernels KERNEL_TABLE(ground_kernels) = {lay_sea_bed, survey, meet_sea,
                                                            follow_height};
