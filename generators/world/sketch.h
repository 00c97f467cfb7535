/* Rivers and lakes in the terms of a grid of cells, be they nodes, samples or pixels.
 *
 * Positions are measured from a cell near the feature and never from the grid's corner, so a cell
 * comes out the same to the bit in every grid that has it. */
#pragma once

#include "generators/continent/continent.h"
#include "generators/world/water_kernels.h"

/* Each sample of the window is scale x scale cells, and lies at their centre. */
struct sketch {
    struct job *job;
    struct continent_list continents;
    struct window window;
    size_t scale;
    float radius; /* how many cells beyond the water's edge are of interest */
    bool smooth;  /* rivers may have more vertices than their features do */
};

/* Planes over a sketch have rows of whole vectors. */
size_t sketch_stride(const struct sketch *sketch);
float *sketch_allocate(const struct sketch *sketch, float value);

static inline float sketch_cell_size(const struct sketch *sketch) {
    return (float)sketch->window.step / (float)sketch->scale;
}

typedef void sketch_river_visitor(const struct reach *reach, const struct stretch *stretch,
                                  void *context);

/* Visits the stretches, each about `length` cells long, of the rivers that have at least a flow. */
void sketch_rivers(const struct sketch *sketch, float least_flow, float length,
                   sketch_river_visitor *visit, void *context);

/* `distances` is a plane that within `area` holds the cells to the shore: negative in the lake, and
 * no more than the radius either way. */
typedef void sketch_lake_visitor(const struct lake *lake, struct cell_area area,
                                 const float *distances, void *context);

void sketch_lakes(const struct sketch *sketch, sketch_lake_visitor *visit, void *context);
