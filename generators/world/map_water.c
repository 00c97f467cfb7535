#include "generators/world/map_water.h"

#include "generators/base/integers.h"

#include <math.h>

/* In pixels. */
#define STRETCH 2.F
#define FAINTEST_RIVER 0.005F /* its true width */
#define MOST_WIDENING 1.3F
#define LAKE_EDGE 2.F

/* In metres: no river's shallows are wider, so a lake's join them without a step. */
#define SHALLOWS 12.F

struct inking {
    const struct sketch *sketch;
    const struct map_planes *planes;
    struct ink ink;
};

/* Far rivers are drawn wider than they are, by less and less down to the faintest, so they taper.
 */
static void ink_river(const struct reach *reach, const struct stretch *stretch, void *context) {
    const struct inking *inking = context;
    const float size = (reach->first_width - reach_width_for(0)) / sketch_cell_size(inking->sketch);
    const float widening =
        kernel_clamp(6 * (sqrtf(size) - sqrtf(FAINTEST_RIVER)), 0, MOST_WIDENING);
    struct stretch drawn = *stretch;
    drawn.half_width += widening / 2 * kernel_clamp(1 - 0.6F * stretch->half_width, 0, 1);
    water_kernels(inking->sketch->job->host->kernels)->ink(&inking->ink, &drawn);
}

static void ink_lake(const struct lake *lake, struct cell_area area, const float *distances,
                     void *context) {
    const struct inking *inking = context;
    const struct sketch *sketch = inking->sketch;
    const struct ink *ink = &inking->ink;
    const size_t east = size_minimum(area.east, sketch->window.width * sketch->scale);
    for (size_t row = area.north; row < area.south; row++) {
        const size_t cell = row * area.stride + area.west;
        map_kernels(sketch->job->host->kernels)
            ->ink_lake(&(struct ink){ink->cover + cell, ink->inward + cell, ink->depth + cell},
                       distances + cell,
                       inking->planes->height + row * inking->planes->stride + area.west,
                       (float)lake->level / FEATURE_PARTS, east - area.west);
    }
}

struct ink map_water_ink(struct sketch sketch, const struct map_planes *planes, float bank) {
    const float pixel = sketch_cell_size(&sketch);
    struct inking inking = {&sketch, .planes = planes};
    sketch.radius = 0.5F + MOST_WIDENING / 2 + bank;
    inking.ink.cover = sketch_allocate(&sketch, 0);
    inking.ink.inward = sketch_allocate(&sketch, -0.5F - bank);
    inking.ink.depth = sketch_allocate(&sketch, 0);
    sketch_rivers(&sketch, reach_flow_for(reach_width_for(0) + FAINTEST_RIVER * pixel), STRETCH,
                  ink_river, &inking);
    sketch.radius = LAKE_EDGE + SHALLOWS / pixel;
    sketch_lakes(&sketch, ink_lake, &inking);
    return inking.ink;
}
