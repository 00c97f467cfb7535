/* The geometry of a hexagonal layer. Cell (i, j) is centred on its sample, which lies at (i, j) in
 * even rows and at (i + 1/2, j) in odd ones. It is 1 wide and, from tip to tip, 4/3 high. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Sides run clockwise from the north-eastern one, and side k starts at corner k. */
enum { HEX_SIDES = 6 };

/* How far north of its centre a cell's tip lies. */
#define HEX_TIP (2.0 / 3)

struct hex {
    int64_t column, row;
};

struct hex_point {
    double x, y;
};

static inline struct hex_point hex_centre(struct hex cell) {
    return (struct hex_point){(double)cell.column + (cell.row % 2 ? 0.5 : 0), (double)cell.row};
}

struct hex_point hex_corner(struct hex cell, int corner);
struct hex hex_neighbor(struct hex cell, int side);

/* The cell that holds a point. */
struct hex hex_at(struct hex_point point);

/* The side of its cell that is nearest to a point, and about how far off that is. */
int hex_nearest_side(struct hex cell, struct hex_point point, double *distance);

/* The index of a cell's sample. Beyond a layer's edge, the cells along it repeat. */
size_t hex_index(struct hex cell, size_t width, size_t height);
