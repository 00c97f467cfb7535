#include "generators/world/plot.h"

#include <math.h>

struct plot plot_survey(struct job *job, const struct world *world, const struct window *window,
                        const struct ground *ground) {
    const struct window inner = {window_column_x(window, 1), window_row_y(window, 1),
                                 window->width - 2, window->height - 2, window->step};
    return (struct plot){inner, world_settle(job, world, &inner, ground), ground,
                         &world->biomes->legend};
}

struct window plot_window_around(struct poisson_box box, int64_t step, size_t margin) {
    const int64_t side = step * FEATURE_PARTS;
    const int64_t column = integer_floor_divide(box.west, side),
                  row = integer_floor_divide(box.north, side);
    return window_pad(
        (struct window){column * step, row * step,
                        (size_t)(integer_floor_divide(box.east - 1, side) + 1 - column),
                        (size_t)(integer_floor_divide(box.south - 1, side) + 1 - row), step},
        margin);
}

bool plot_has_any(const struct plot *plot, const uint64_t *marks) {
    for (size_t i = 0; i < plot->window.width * plot->window.height; i++)
        if (marks[plot->samples.biomes[i]])
            return true;
    return false;
}

static size_t sample_at(const struct plot *plot, struct plot_place place) {
    return place.row * plot->window.width + place.column;
}

struct habitat plot_habitat(const struct plot *plot, struct plot_place place) {
    const size_t sample = sample_at(plot, place);
    const size_t node = (place.row + 1) * (plot->window.width + 2) + place.column + 1;
    return (struct habitat){plot->samples.biomes[sample],
                            {[MEASURE_TEMPERATURE] = plot->samples.temperature[sample],
                             [MEASURE_MOISTURE] = plot->samples.moisture[sample],
                             [MEASURE_ELEVATION] = plot->samples.elevation[sample],
                             [MEASURE_SLOPE] = plot->ground->relief[node],
                             [MEASURE_SHORE] = plot->ground->shore[node]}};
}

/* Whether the samples within two metres or so are dry, and bar nobody's way unless they are of the
 * place's own biome. */
static bool is_clear(const struct plot *plot, size_t sample) {
    const size_t width = plot->window.width, beyond = plot->window.step == 1;
    const uint8_t own = plot->samples.biomes[sample];
    const uint8_t *row = plot->samples.biomes + sample - beyond * (width + 1);
    for (size_t j = 0; j < 2 + 2 * beyond; j++, row += width)
        for (size_t i = 0; i < 2 + 2 * beyond; i++)
            if (row[i] < BIOME_FIRST_LAND ||
                (row[i] != own && plot->biomes->entries[row[i]].walkable != WALKABLE_YES))
                return false;
    return true;
}

/* The steepest slope between the four samples around a place. */
static float slope_underfoot(const struct plot *plot, size_t sample) {
    const float *north = plot->samples.elevation + sample, *south = north + plot->window.width;
    const float across = kernel_maximum(fabsf(north[1] - north[0]), fabsf(south[1] - south[0]));
    const float down = kernel_maximum(fabsf(south[0] - north[0]), fabsf(south[1] - north[1]));
    return sqrtf(across * across + down * down) / (float)plot->window.step;
}

bool plot_has_footing(const struct plot *plot, struct plot_place place) {
    const size_t sample = sample_at(plot, place);
    return is_clear(plot, sample) && slope_underfoot(plot, sample) < SPECIES_CLIFF;
}

int32_t plot_height(const struct plot *plot, struct plot_place place) {
    const float height = plot_blend(plot->samples.elevation, place, plot->window.width);
    return (int32_t)kernel_round(height * FEATURE_PARTS);
}
