#include "generators/nature/caves/lighting.h"

#include "generators/base/hash.h"
#include "generators/draw/cell_painter.h"

enum { NEAR = 1, FAR = 4, CELL_WORK = 10 };

#define DUSK 0x6b5560U /* what shade does to the floor */
#define FLOOR_SHADE 0.75F
#define SHADOW 0.32F
#define RIM_LIGHT 0.42F
#define BEVEL 0.22F
#define DEPTH_SHADE 0.42F
#define GRAIN 0.03F

/* How much rock there is at a cell and around it, from 0 to 1. */
struct surroundings {
    float near, far;
    float rise; /* toward the south-east */
};

static uint32_t light_floor(uint32_t color, struct surroundings rock) {
    const float shade = FLOOR_SHADE * rock.far + SHADOW * kernel_maximum(-2 * rock.rise, 0);
    return color_mix(color, color_filter(color, DUSK), kernel_minimum(shade, 1));
}

static uint32_t light_rock(uint32_t color, struct surroundings rock) {
    const float light = RIM_LIGHT * (1 - rock.near) * 0.5F + BEVEL * rock.rise;
    return color_lighten(color_lighten(color, -DEPTH_SHADE * rock.far * rock.far), light);
}

void lighting_paint(struct job *job, const struct picture *picture, const struct layer *cells) {
    const struct window *window = &picture->window;
    const struct legend_entry *kinds = cells->legend.entries;
    const uint8_t *ids = cells->samples.data;
    const uint8_t *near = cell_painter_haze(job, cells, 1, NEAR);
    const uint8_t *far = cell_painter_haze(job, cells, 1, FAR);
    const size_t diagonal = cells->width + 1;
    uint32_t *colors = JOB_ARRAY(job, uint32_t, window->width);
    for (size_t j = 0; j < window->height; j++) {
        job_spend(job, CELL_WORK * window->width);
        const uint64_t key = hash_index(0, (uint64_t)window_row_y(window, j));
        for (size_t i = 0; i < window->width; i++) {
            const size_t at = (j + LIGHTING_MARGIN) * cells->width + i + LIGHTING_MARGIN;
            const struct surroundings rock = {
                (float)near[at] / UINT8_MAX, (float)far[at] / UINT8_MAX,
                (float)(near[at + diagonal] - near[at - diagonal]) / UINT8_MAX};
            const uint32_t color = kinds[ids[at]].color;
            const uint64_t grain = hash_mix(key + (uint64_t)window_column_x(window, i));
            colors[i] = color_lighten(ids[at] ? light_rock(color, rock) : light_floor(color, rock),
                                      GRAIN * kernel_signed_fraction((uint32_t)grain));
        }
        cell_painter_row(job, picture, j, colors);
    }
}
