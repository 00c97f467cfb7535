#include "generators/nature/scatter/habitat.h"

enum { REPEAT_WIDTH = 256 * FEATURE_PARTS, PLACE_WORK = 3, IMAGE_WORK = 15 };

struct habitat habitat_create(struct job *job, const struct scatter_parameters *scatter,
                              uint64_t seed, struct poisson_box box) {
    return (struct habitat){.glades = glades_create(&scatter->glades, seed),
                            .image = scatter->image.parsed,
                            .area = scatter->area.parsed,
                            .zones = zone_index_create(job, scatter->exclude.parsed, box),
                            .work = PLACE_WORK + (scatter->image.parsed ? IMAGE_WORK : 0U) +
                                    (scatter->glades.pattern == GLADES_NOISE ? GLADES_WORK : 0U)};
}

static size_t cell_at(int64_t offset, int64_t length, size_t cells) {
    return size_minimum((size_t)((double)offset * (double)cells / (double)length), cells - 1);
}

/* Cells are not blended, so that no point strays onto black. What is transparent is black. */
static double image_share(const struct habitat *habitat, int64_t x, int64_t y) {
    const struct image_cells *image = habitat->image;
    const struct poisson_box *area = habitat->area;
    size_t column, row;
    if (area) {
        column = cell_at(x - area->west, area->east - area->west, image->width);
        row = cell_at(y - area->north, area->south - area->north, image->height);
    } else {
        const int64_t width = (int64_t)image->width, height = (int64_t)image->height;
        column = (size_t)(integer_floor_modulo(x, REPEAT_WIDTH) * width / REPEAT_WIDTH);
        row = (size_t)(integer_floor_modulo(y, REPEAT_WIDTH * height) * width / REPEAT_WIDTH %
                       height);
    }
    const uint32_t cell = image->cells[row * image->width + column];
    if (image->characters)
        return (double)image_level(cell, 0, IMAGE_HIGHEST_LEVEL) / IMAGE_HIGHEST_LEVEL;
    return image_brightness(cell);
}

double habitat_share(struct job *job, const struct habitat *habitat, int64_t x, int64_t y) {
    const struct poisson_box *area = habitat->area;
    if (area && !poisson_box_holds(*area, x, y))
        return 0;
    if (zone_index_holds(job, &habitat->zones, x, y))
        return 0;
    return glades_share(&habitat->glades, x, y) * (habitat->image ? image_share(habitat, x, y) : 1);
}
