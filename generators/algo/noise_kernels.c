#include "generators/algo/noise_kernels.h"

#include <math.h>
#include <string.h>

/* Scaling each gradient down from this would cost as much as finding it. */
#define GRADIENT_UNIT 0x1p60F
/* These bring each type's values to -1..1. The few samples that pass it are clamped when stored. */
#define PERLIN_SCALE (1.36F / GRADIENT_UNIT)
#define SIMPLEX_SCALE (80.F / GRADIENT_UNIT)
/* Worley distances, in cells, are exact up to this reach, and saturate there. */
#define WORLEY_REACH 1.5F

static void displace(const struct noise_positions *to, const struct noise_positions *from,
                     const float *shift, float cells_per_unit, size_t count) {
    /* Keeps the move within an int32_t. An octave any finer is white noise wherever it is sampled.
     */
    const float rate = kernel_minimum(cells_per_unit, 256);
    const int32_t *cell = from->cell;
    const float *fraction = from->fraction;
    int32_t *moved_cell = to->cell;
    float *moved_fraction = to->fraction;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float moved = fraction[i] + shift[i] * rate;
        const int32_t truncated = (int32_t)moved;
        const int32_t whole = truncated - ((float)truncated > moved);
        moved_cell[i] = cell[i] + whole;
        moved_fraction[i] = moved - (float)whole;
    }
}

static void name_repeating_lines(uint32_t *const names[2], const int32_t *cell, int32_t offset,
                                 int32_t period_cells, uint32_t key, size_t count) {
    uint32_t *first = names[0], *second = names[1];
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        /* A remainder by way of doubles, since vector units cannot divide integers. */
        const int32_t line = cell[i] + offset;
        const int32_t signed_rest = line - (int32_t)(line / (double)period_cells) * period_cells;
        const int32_t rest = signed_rest < 0 ? signed_rest + period_cells : signed_rest;
        first[i] = noise_line_name(0, rest, key);
        second[i] = noise_line_name(0, rest + 1 < period_cells ? rest + 1 : 0, key);
    }
}

static void name_lines(uint32_t *const names[2], const struct noise_positions *positions,
                       int32_t offset, int32_t period_cells, uint32_t key, size_t count) {
    const uint32_t *block = positions->block, last = (1U << NOISE_BLOCK_BITS) - 1;
    const int32_t *cell = positions->cell;
    uint32_t *first = names[0], *second = names[1];
    if (period_cells != 0) {
        name_repeating_lines(names, cell, offset, period_cells, key, count);
        return;
    }
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const int32_t line = cell[i] + offset;
        const uint32_t sum = noise_line_sum(block[i], line);
        const uint32_t onward = ((uint32_t)line & last) == last
                                    ? NOISE_BLOCK_FACTOR - last * NOISE_CELL_FACTOR
                                    : NOISE_CELL_FACTOR;
        first[i] = noise_name_of_sum(sum, key);
        second[i] = noise_name_of_sum(sum + onward, key);
    }
}

KERNEL_INLINE void weigh_as(float *weight, const float *fraction,
                            enum noise_interpolation interpolation, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        weight[i] = noise_weight(fraction[i], interpolation);
}

/* Here and below, a choice is made outside the loop so that each case gets a loop of its own. */
static void weigh(float *weight, const float *fraction, enum noise_interpolation interpolation,
                  size_t count) {
    if (interpolation == NOISE_QUINTIC)
        weigh_as(weight, fraction, NOISE_QUINTIC, count);
    else if (interpolation == NOISE_COSINE)
        weigh_as(weight, fraction, NOISE_COSINE, count);
    else
        weigh_as(weight, fraction, NOISE_LINEAR, count);
}

/* The random bits of the point where the lines of these XORed names cross. The names are well mixed
 * already; the product only has to hide that the four corners of a cell XOR to zero. */
KERNEL_INLINE uint32_t point_bits(uint32_t names) {
    return names * 0x846ca68bU;
}

/* The top bits as a number in -1..1. */
KERNEL_INLINE float signed_fraction(uint32_t bits) {
    return (float)(int32_t)bits * 0x1p-31F;
}

/* A gradient points in any direction of the plane, which spares the noise the grain that a table of
 * a few directions gives. Its parts are the sine and cosine of the bits as an angle, from
 * parabolas: its length is 1 to 1.06 times GRADIENT_UNIT. Its third part is uniform, which keeps
 * the contrast the same from slice to slice. */

KERNEL_INLINE float gradient_x(uint32_t bits) {
    const float angle = (float)(int32_t)bits;
    return angle * (0x1p31F - fabsf(angle));
}

KERNEL_INLINE float gradient_y(uint32_t bits) {
    return gradient_x(bits + (1U << 30));
}

KERNEL_INLINE float gradient_z(uint32_t bits) {
    return (float)(int32_t)(bits << 12) * (GRADIENT_UNIT * 0x1p-31F);
}

/* Samples that lie in a lattice plane need no other, nor the gradients' third parts. */
enum plane { ONLY_PLANE, FIRST_PLANE, SECOND_PLANE };

/* Perlin noise on one lattice row of one lattice plane, which lies `height` below the samples. */
KERNEL_INLINE void perlin_plane(const struct noise_edge *edge, const struct noise_lines *x,
                                const uint32_t *row_names, uint32_t plane_name, float height,
                                float share, enum plane plane, size_t count) {
    const uint32_t *west_names = x->names[1], *east_names = x->names[2];
    const float *fraction = x->fraction, *weight = x->weight;
    float *level = edge->level, *slope = edge->slope;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const uint32_t west = point_bits(west_names[i] ^ row_names[i] ^ plane_name);
        const uint32_t east = point_bits(east_names[i] ^ row_names[i] ^ plane_name);
        float from = gradient_x(west) * fraction[i], to = gradient_x(east) * (fraction[i] - 1);
        if (plane != ONLY_PLANE) {
            from += gradient_z(west) * height;
            to += gradient_z(east) * height;
        }
        const float own_level = share * kernel_mix(from, to, weight[i]);
        const float own_slope = share * kernel_mix(gradient_y(west), gradient_y(east), weight[i]);
        level[i] = plane == SECOND_PLANE ? level[i] + own_level : own_level;
        slope[i] = plane == SECOND_PLANE ? slope[i] + own_slope : own_slope;
    }
}

static void perlin_edge(const struct noise_edge *edge, const struct noise_lines *x,
                        const uint32_t *row_names, const struct noise_depth *z, size_t count) {
    if (z->fraction == 0) {
        perlin_plane(edge, x, row_names, z->names[1], 0, PERLIN_SCALE, ONLY_PLANE, count);
        return;
    }
    perlin_plane(edge, x, row_names, z->names[1], z->fraction, PERLIN_SCALE * (1 - z->weight),
                 FIRST_PLANE, count);
    perlin_plane(edge, x, row_names, z->names[2], z->fraction - 1, PERLIN_SCALE * z->weight,
                 SECOND_PLANE, count);
}

static void value_edge(const struct noise_edge *edge, const struct noise_lines *x,
                       const uint32_t *row_names, const struct noise_depth *z, size_t count) {
    const uint32_t *west = x->names[1], *east = x->names[2];
    const uint32_t below = z->names[1], above = z->names[2];
    const float *weight = x->weight, depth_weight = z->weight;
    float *level = edge->level, *slope = edge->slope;
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const uint32_t from = west[i] ^ row_names[i], to = east[i] ^ row_names[i];
        level[i] = kernel_mix(kernel_mix(signed_fraction(point_bits(from ^ below)),
                                         signed_fraction(point_bits(to ^ below)), weight[i]),
                              kernel_mix(signed_fraction(point_bits(from ^ above)),
                                         signed_fraction(point_bits(to ^ above)), weight[i]),
                              depth_weight);
        slope[i] = 0;
    }
}

KERNEL_INLINE float between_edges(float north_level, float north_slope, float south_level,
                                  float south_slope, float fraction, float weight) {
    return kernel_mix(north_level + north_slope * fraction,
                      south_level + south_slope * (fraction - 1), weight);
}

static void blend(float *noise, const struct noise_edge *north, const struct noise_edge *south,
                  const struct noise_lines *y, size_t count) {
    const float *north_level = north->level, *north_slope = north->slope;
    const float *south_level = south->level, *south_slope = south->slope;
    const float *fraction = y->fraction, *weight = y->weight;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        noise[i] = between_edges(north_level[i], north_slope[i], south_level[i], south_slope[i],
                                 fraction[i], weight[i]);
}

/* Ridges and billows are both the noise folded at zero: 1 - 2|n| and 2|n| - 1. */
KERNEL_INLINE float shaped(float noise, bool folded, float amplitude) {
    return folded ? amplitude * (2 * fabsf(noise) - 1) : amplitude * noise;
}

KERNEL_INLINE float signed_amplitude(struct noise_term term) {
    return term.fractal == NOISE_RIDGED ? -term.amplitude : term.amplitude;
}

KERNEL_INLINE void blend_and_add_as(float *sum, const struct noise_edge *north,
                                    const struct noise_edge *south, float fraction, float weight,
                                    bool folded, float amplitude, size_t count) {
    const float *north_level = north->level, *north_slope = north->slope;
    const float *south_level = south->level, *south_slope = south->slope;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        sum[i] += shaped(between_edges(north_level[i], north_slope[i], south_level[i],
                                       south_slope[i], fraction, weight),
                         folded, amplitude);
}

static void blend_and_add(float *sum, const struct noise_edge *north,
                          const struct noise_edge *south, float fraction, float weight,
                          struct noise_term term, size_t count) {
    if (term.fractal == NOISE_FBM)
        blend_and_add_as(sum, north, south, fraction, weight, false, term.amplitude, count);
    else
        blend_and_add_as(sum, north, south, fraction, weight, true, signed_amplitude(term), count);
}

static void add(float *sum, const float *noise, struct noise_term term, size_t count) {
    const bool folded = term.fractal != NOISE_FBM;
    const float amplitude = signed_amplitude(term);
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        sum[i] += shaped(noise[i], folded, amplitude);
}

/* What a simplex corner adds at this offset from it. */
KERNEL_INLINE float simplex_corner(uint32_t names, float x, float y, float z) {
    const uint32_t bits = point_bits(names);
    const float falloff = kernel_maximum(0.5F - x * x - y * y - z * z, 0);
    return (falloff * falloff) * (falloff * falloff) *
           (gradient_x(bits) * x + gradient_y(bits) * y + gradient_z(bits) * z);
}

/* What the nearest point of a cubic lattice adds, with its neighbour along the axis on which the
 * sample is farthest from it. `turn_*` turns the names of the first into those of a neighbour. */
KERNEL_INLINE float simplex_pair(uint32_t names, float x, float y, float z, uint32_t turn_x,
                                 uint32_t turn_y, uint32_t turn_z) {
    const float farthest = kernel_maximum(fabsf(x), kernel_maximum(fabsf(y), fabsf(z)));
    uint32_t turn = turn_z;
    float next_x = x, next_y = y, next_z = z;
    if (fabsf(x) == farthest) {
        turn = turn_x;
        next_x += x < 0 ? 1.F : -1.F;
    } else if (fabsf(y) == farthest) {
        turn = turn_y;
        next_y += y < 0 ? 1.F : -1.F;
    } else {
        next_z += z < 0 ? 1.F : -1.F;
    }
    return simplex_corner(names, x, y, z) + simplex_corner(names ^ turn, next_x, next_y, next_z);
}

/* The simplex lattice of three dimensions is two cubic ones, the second at the centres of the
 * first, and each tetrahedron has two corners in either. Seen so it needs no skew, and it tiles. */
static void simplex(float *noise, const struct noise_lines *x, const struct noise_lines *y,
                    const struct noise_depth *z, size_t count) {
    const uint32_t centre_key = 0x68e31da4U;
    const uint32_t *x0 = x->names[0], *x1 = x->names[1], *x2 = x->names[2];
    const uint32_t *y0 = y->names[0], *y1 = y->names[1], *y2 = y->names[2];
    const float *x_fraction = x->fraction, *y_fraction = y->fraction;
    const bool z_near = z->fraction < 0.5F;
    const float corner_z = z_near ? z->fraction : z->fraction - 1, centre_z = z->fraction - 0.5F;
    const uint32_t corner_plane = z->names[z_near ? 1 : 2], centre_plane = z->names[1] ^ centre_key;
    const uint32_t corner_turn = z->names[1] ^ z->names[2];
    const uint32_t centre_turn = z->names[1] ^ z->names[z_near ? 0 : 2];
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const float u = x_fraction[i], v = y_fraction[i];
        const uint32_t before_x = x0[i], own_x = x1[i], after_x = x2[i];
        const uint32_t before_y = y0[i], own_y = y1[i], after_y = y2[i];
        const float corners =
            simplex_pair((u < 0.5F ? own_x : after_x) ^ (v < 0.5F ? own_y : after_y) ^ corner_plane,
                         u < 0.5F ? u : u - 1, v < 0.5F ? v : v - 1, corner_z, own_x ^ after_x,
                         own_y ^ after_y, corner_turn);
        const float centres = simplex_pair(own_x ^ own_y ^ centre_plane, u - 0.5F, v - 0.5F,
                                           centre_z, own_x ^ (u < 0.5F ? before_x : after_x),
                                           own_y ^ (v < 0.5F ? before_y : after_y), centre_turn);
        noise[i] = SIMPLEX_SCALE * (corners + centres);
    }
}

/* Updates the two least squared distances with the feature point of one crossing. The point lies
 * within half a cell of it, and drifts from plane to plane. */
static void worley_visit(float *nearest, float *second, const struct noise_lines *x, int column,
                         const struct noise_lines *y, int row, const struct noise_depth *z,
                         size_t count) {
    const uint32_t *x_names = x->names[column], *y_names = y->names[row];
    const float *x_fraction = x->fraction, *y_fraction = y->fraction;
    const uint32_t below = z->names[1], above = z->names[2];
    const float drift = z->weight, line_x = (float)(column - 1), line_y = (float)(row - 1);
    EACH_LANE
    for (size_t i = 0; i < count; i++) {
        const uint32_t from = point_bits(x_names[i] ^ y_names[i] ^ below);
        const uint32_t to = point_bits(x_names[i] ^ y_names[i] ^ above);
        const float east = line_x - x_fraction[i] +
                           0.5F * kernel_mix(signed_fraction(from), signed_fraction(to), drift);
        const float south =
            line_y - y_fraction[i] +
            0.5F * kernel_mix(signed_fraction(from << 12), signed_fraction(to << 12), drift);
        const float square = east * east + south * south;
        second[i] = kernel_minimum(second[i], kernel_maximum(nearest[i], square));
        nearest[i] = kernel_minimum(nearest[i], square);
    }
}

static void fill(float *row, float value, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        row[i] = value;
}

static void fill_names(uint32_t *row, uint32_t name, size_t count) {
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        row[i] = name;
}

static void worley(float *noise, float *scratch, const struct noise_lines *x,
                   const struct noise_lines *y, const struct noise_depth *z,
                   enum noise_distance distance, size_t count) {
    float *nearest = noise, *second = scratch;
    fill(nearest, WORLEY_REACH * WORLEY_REACH, count);
    fill(second, WORLEY_REACH * WORLEY_REACH, count);
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            worley_visit(nearest, second, x, column, y, row, z, count);

    const float of_nearest = distance == NOISE_NEAREST ? 1.F : distance == NOISE_BORDERS ? -1.F : 0;
    const float of_second = distance == NOISE_NEAREST ? 0 : 1.F;
    EACH_LANE
    for (size_t i = 0; i < count; i++)
        noise[i] =
            (of_nearest * sqrtf(nearest[i]) + of_second * sqrtf(second[i])) * (2 / WORLEY_REACH) -
            1;
}

const struct noise_kernels KERNEL_TABLE(noise_kernels) = {
    .displace = displace,
    .name = name_lines,
    .weigh = weigh,
    .perlin_edge = perlin_edge,
    .value_edge = value_edge,
    .blend = blend,
    .blend_and_add = blend_and_add,
    .simplex = simplex,
    .worley = worley,
    .add = add,
    .fill = fill,
    .fill_names = fill_names,
};
