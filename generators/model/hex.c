#include "generators/model/hex.h"

#include "generators/base/integers.h"

#include <math.h>

/* Squeezed to this height the cells are regular, so each holds what is nearest to its centre. */
#define REGULAR_PITCH_SQUARED 0.75

struct hex_point hex_corner(struct hex cell, int corner) {
    static const struct hex_point offsets[HEX_SIDES] = {{0, -HEX_TIP},       {0.5, HEX_TIP - 1},
                                                        {0.5, 1 - HEX_TIP},  {0, HEX_TIP},
                                                        {-0.5, 1 - HEX_TIP}, {-0.5, HEX_TIP - 1}};
    const struct hex_point centre = hex_centre(cell), offset = offsets[corner % HEX_SIDES];
    return (struct hex_point){centre.x + offset.x, centre.y + offset.y};
}

struct hex hex_neighbor(struct hex cell, int side) {
    static const struct hex from_even_row[HEX_SIDES] = {{0, -1}, {1, 0},  {0, 1},
                                                        {-1, 1}, {-1, 0}, {-1, -1}};
    const struct hex step = from_even_row[side % HEX_SIDES];
    return (struct hex){cell.column + step.column + (step.row != 0 && cell.row % 2 != 0),
                        cell.row + step.row};
}

static struct hex nearest_in_row(struct hex_point point, int64_t row, double *cost) {
    const struct hex cell = {(int64_t)floor(point.x + (row % 2 ? 0 : 0.5)), row};
    const double x = point.x - hex_centre(cell).x, y = point.y - (double)row;
    *cost = x * x + REGULAR_PITCH_SQUARED * y * y;
    return cell;
}

struct hex hex_at(struct hex_point point) {
    const int64_t row = (int64_t)floor(point.y);
    double north_cost, south_cost;
    const struct hex north = nearest_in_row(point, row, &north_cost);
    const struct hex south = nearest_in_row(point, row + 1, &south_cost);
    return north_cost <= south_cost ? north : south;
}

int hex_nearest_side(struct hex cell, struct hex_point point, double *distance) {
    const double x = point.x - hex_centre(cell).x, y = point.y - hex_centre(cell).y;
    const double level = fabs(x), slanting = fabs(x) / 2 + REGULAR_PITCH_SQUARED * fabs(y);
    const int eastern = level >= slanting ? 1 : y < 0 ? 0 : 2;
    *distance = 0.5 - (level >= slanting ? level : slanting);
    return x >= 0 ? eastern : HEX_SIDES - 1 - eastern;
}

static size_t clamp_index(int64_t index, size_t count) {
    return (size_t)integer_minimum(integer_maximum(index, 0), (int64_t)count - 1);
}

size_t hex_index(struct hex cell, size_t width, size_t height) {
    return clamp_index(cell.row, height) * width + clamp_index(cell.column, width);
}
