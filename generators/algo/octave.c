#include "generators/algo/octave.h"

#include "generators/algo/lattice.h"
#include "generators/algo/perlin_reference.h"
#include "generators/base/hash.h"
#include "generators/base/integers.h"

#include <math.h>

/* The plane midway between simplex noise's two cubic lattices takes from both alike. */
#define SIMPLEX_DEPTH_OFFSET (UINT64_C(1) << 62)

struct axis {
    struct lattice_axis lattice;
    uint32_t key;
};

struct octave_scratch {
    struct noise_positions row;   /* the row's y, once for each sample */
    struct noise_positions moved; /* its `block` is borrowed */
    struct noise_lines x, y;
    struct noise_edge north, south;
    float *noise, *spare;
};

struct octave {
    const struct fractal *fractal;
    const struct noise_kernels *kernels;
    struct octave_scratch *scratch;
    struct window columns;
    struct axis x, y;
    struct lattice_point slice;
    struct noise_depth depth;
    struct noise_positions positions; /* of the columns */

    /* Kept from row to row of an unwarped grid. */
    struct noise_lines lines; /* around the columns */
    struct noise_edge north, south;
    uint64_t north_cell;
    bool has_edges;
};

static bool is_separable(const struct fractal *fractal) {
    return fractal->type == NOISE_PERLIN || fractal->type == NOISE_VALUE;
}

/* Which of noise_lines' names the type reads. */
static int first_line(const struct fractal *fractal) {
    return is_separable(fractal) ? 1 : 0;
}

static int last_line(const struct fractal *fractal) {
    return fractal->type == NOISE_WORLEY ? 3 : 2;
}

static struct noise_positions allocate_positions(struct job *job, size_t count) {
    struct noise_positions positions;
    positions.block = JOB_ARRAY(job, uint32_t, count);
    positions.cell = JOB_ARRAY(job, int32_t, count);
    positions.fraction = JOB_ARRAY(job, float, count);
    return positions;
}

static struct noise_lines allocate_lines(struct job *job, size_t count) {
    struct noise_lines lines;
    for (size_t i = 0; i < COUNT_OF(lines.names); i++)
        lines.names[i] = JOB_ARRAY(job, uint32_t, count);
    lines.fraction = JOB_ARRAY(job, float, count);
    lines.weight = JOB_ARRAY(job, float, count);
    return lines;
}

static struct noise_edge allocate_edge(struct job *job, size_t count) {
    float *both = JOB_ARRAY(job, float, 2 * count);
    return (struct noise_edge){both, both + count};
}

struct octave_scratch *octave_scratch_create(struct job *job, const struct window *columns) {
    struct octave_scratch *scratch = JOB_NEW(job, struct octave_scratch);
    scratch->row = allocate_positions(job, columns->width);
    scratch->moved.cell = JOB_ARRAY(job, int32_t, columns->width);
    scratch->x = allocate_lines(job, columns->width);
    scratch->y = allocate_lines(job, columns->width);
    scratch->north = allocate_edge(job, columns->width);
    scratch->south = allocate_edge(job, columns->width);
    scratch->noise = JOB_ARRAY(job, float, columns->width);
    scratch->spare = JOB_ARRAY(job, float, columns->width);
    return scratch;
}

static uint32_t block_of(uint64_t cell) {
    return (uint32_t)(cell >> NOISE_BLOCK_BITS);
}

static int32_t cell_within_block(uint64_t cell) {
    return (int32_t)(cell & ((1U << NOISE_BLOCK_BITS) - 1));
}

static uint32_t name_of(uint64_t cell, uint32_t key) {
    return noise_line_name(block_of(cell), cell_within_block(cell), key);
}

static uint64_t cell_after(const struct lattice_axis *lattice, uint64_t cell, int64_t cells) {
    return lattice->period
               ? (uint64_t)integer_floor_modulo((int64_t)cell + cells, lattice->period_cells)
               : cell + (uint64_t)cells;
}

/* Each axis of each octave starts at a random fraction of a cell. Otherwise the lattice points of
 * all octaves, where Perlin noise is zero, would line up. */
static struct axis create_axis(const struct fractal *fractal, uint64_t key, double wavelength) {
    const uint64_t offset = fractal->type == NOISE_PERLIN_REFERENCE ? 0 : hash_index(key, 0);
    return (struct axis){lattice_axis_create(wavelength, fractal->period, offset),
                         (uint32_t)hash_index(key, 1)};
}

static void locate_slice(struct octave *octave, uint64_t key, double wavelength) {
    const struct fractal *fractal = octave->fractal;
    const struct lattice_axis lattice = lattice_axis_create(
        wavelength, 0, fractal->type == NOISE_SIMPLEX ? SIMPLEX_DEPTH_OFFSET : 0);
    octave->slice = lattice_locate_real(&lattice, fractal->slice);
    for (size_t i = 0; i < COUNT_OF(octave->depth.names); i++)
        octave->depth.names[i] = (uint32_t)hash_index(key, octave->slice.cell + i);
    octave->depth.fraction = lattice_fraction_float(octave->slice);
    octave->depth.weight = noise_weight(
        octave->depth.fraction, is_separable(fractal) ? fractal->interpolation : NOISE_QUINTIC);
}

static void find_lines(const struct octave *octave, const struct axis *axis,
                       const struct noise_positions *positions, const struct noise_lines *lines) {
    const struct fractal *fractal = octave->fractal;
    for (int i = first_line(fractal); i <= last_line(fractal); i += 2)
        octave->kernels->name(&lines->names[i], positions, i - 1, axis->lattice.period_cells,
                              axis->key, octave->columns.width);
    if (is_separable(fractal))
        octave->kernels->weigh(lines->weight, lines->fraction, fractal->interpolation,
                               octave->columns.width);
}

struct octave *octave_create(struct job *job, const struct fractal *fractal, uint64_t key,
                             double wavelength, const struct window *columns,
                             struct octave_scratch *scratch) {
    struct octave *octave = JOB_NEW(job, struct octave);
    octave->fractal = fractal;
    octave->kernels = noise_kernels(job->host->kernels);
    octave->scratch = scratch;
    octave->columns = *columns;
    octave->x = create_axis(fractal, hash_index(key, 0), wavelength);
    octave->y = create_axis(fractal, hash_index(key, 1), wavelength);
    locate_slice(octave, hash_index(key, 2), wavelength);

    octave->lines = allocate_lines(job, columns->width);
    octave->north = allocate_edge(job, columns->width);
    octave->south = allocate_edge(job, columns->width);
    octave->positions.block = JOB_ARRAY(job, uint32_t, columns->width);
    octave->positions.cell = JOB_ARRAY(job, int32_t, columns->width);
    octave->positions.fraction = octave->lines.fraction;
    for (size_t i = 0; i < columns->width; i++) {
        const struct lattice_point point =
            lattice_locate(&octave->x.lattice, window_column_x(columns, i));
        octave->positions.block[i] = block_of(point.cell);
        octave->positions.cell[i] = cell_within_block(point.cell);
        octave->positions.fraction[i] = lattice_fraction_float(point);
    }
    find_lines(octave, &octave->x, &octave->positions, &octave->lines);
    return octave;
}

static void find_edge(const struct octave *octave, const struct noise_edge *edge,
                      const struct noise_lines *x, const uint32_t *row_names) {
    noise_edge_kernel *kernel = octave->fractal->type == NOISE_PERLIN ? octave->kernels->perlin_edge
                                                                      : octave->kernels->value_edge;
    kernel(edge, x, row_names, &octave->depth, octave->columns.width);
}

static void find_grid_edge(const struct octave *octave, const struct noise_edge *edge,
                           uint64_t cell) {
    uint32_t *row_names = octave->scratch->y.names[0];
    octave->kernels->fill_names(row_names, name_of(cell, octave->y.key), octave->columns.width);
    find_edge(octave, edge, &octave->lines, row_names);
}

static void move_edges_to(struct octave *octave, uint64_t cell) {
    if (octave->has_edges && cell == cell_after(&octave->y.lattice, octave->north_cell, 1)) {
        const struct noise_edge unused = octave->north;
        octave->north = octave->south;
        octave->south = unused;
    } else {
        find_grid_edge(octave, &octave->north, cell);
    }
    find_grid_edge(octave, &octave->south, cell_after(&octave->y.lattice, cell, 1));
    octave->north_cell = cell;
    octave->has_edges = true;
}

static void add_grid_row(struct octave *octave, struct lattice_point row, struct noise_term term,
                         float *sum) {
    if (!octave->has_edges || row.cell != octave->north_cell)
        move_edges_to(octave, row.cell);
    const float fraction = lattice_fraction_float(row);
    octave->kernels->blend_and_add(sum, &octave->north, &octave->south, fraction,
                                   noise_weight(fraction, octave->fractal->interpolation), term,
                                   octave->columns.width);
}

static void find_moved_lines(const struct octave *octave, const struct axis *axis,
                             const struct noise_positions *positions, const float *shift,
                             const struct noise_lines *lines) {
    const struct noise_positions moved = {positions->block, octave->scratch->moved.cell,
                                          lines->fraction};
    octave->kernels->displace(&moved, positions, shift,
                              (float)lattice_cells_per_unit(&axis->lattice), octave->columns.width);
    find_lines(octave, axis, &moved, lines);
}

/* The general case, in which no two samples need share a lattice cell. */
static void sample_row(const struct octave *octave, struct lattice_point row,
                       const struct octave_shift *shift) {
    const struct noise_kernels *kernels = octave->kernels;
    const struct octave_scratch *scratch = octave->scratch;
    const size_t count = octave->columns.width;
    const struct noise_lines *x = shift ? &scratch->x : &octave->lines, *y = &scratch->y;

    kernels->fill_names(scratch->row.block, block_of(row.cell), count);
    kernels->fill_names((uint32_t *)scratch->row.cell, (uint32_t)cell_within_block(row.cell),
                        count);
    kernels->fill(shift ? scratch->row.fraction : y->fraction, lattice_fraction_float(row), count);
    if (shift) {
        find_moved_lines(octave, &octave->x, &octave->positions, shift->east, x);
        find_moved_lines(octave, &octave->y, &scratch->row, shift->south, y);
    } else {
        find_lines(octave, &octave->y, &scratch->row, y);
    }

    if (octave->fractal->type == NOISE_SIMPLEX) {
        kernels->simplex(scratch->noise, x, y, &octave->depth, count);
    } else if (octave->fractal->type == NOISE_WORLEY) {
        kernels->worley(scratch->noise, scratch->spare, x, y, &octave->depth,
                        octave->fractal->distance, count);
    } else {
        find_edge(octave, &scratch->north, x, y->names[1]);
        find_edge(octave, &scratch->south, x, y->names[2]);
        kernels->blend(scratch->noise, &scratch->north, &scratch->south, y, count);
    }
}

static struct perlin_reference_position
reference_position(const struct lattice_axis *lattice, struct lattice_point point, double shift) {
    const double moved = lattice_fraction_double(point) + shift * lattice_cells_per_unit(lattice);
    const double whole = floor(moved);
    return (struct perlin_reference_position){
        {(uint8_t)cell_after(lattice, point.cell, (int64_t)whole),
         (uint8_t)cell_after(lattice, point.cell, (int64_t)whole + 1)},
        moved - whole};
}

static void sample_reference_row(const struct octave *octave, struct lattice_point row,
                                 const struct octave_shift *shift) {
    const struct lattice_axis *across = &octave->x.lattice, *down = &octave->y.lattice;
    const struct perlin_reference_position z =
        reference_position(&(struct lattice_axis){0}, octave->slice, 0);
    for (size_t i = 0; i < octave->columns.width; i++) {
        const struct lattice_point column =
            lattice_locate(across, window_column_x(&octave->columns, i));
        octave->scratch->noise[i] =
            (float)perlin_reference(reference_position(across, column, shift ? shift->east[i] : 0),
                                    reference_position(down, row, shift ? shift->south[i] : 0), z);
    }
}

void octave_add_row(struct octave *octave, int64_t y, const struct octave_shift *shift,
                    float amplitude, float *sum) {
    const struct lattice_point row = lattice_locate(&octave->y.lattice, y);
    const struct noise_term term = {octave->fractal->shape, amplitude};
    if (!shift && is_separable(octave->fractal)) {
        add_grid_row(octave, row, term, sum);
        return;
    }
    if (octave->fractal->type == NOISE_PERLIN_REFERENCE)
        sample_reference_row(octave, row, shift);
    else
        sample_row(octave, row, shift);
    octave->kernels->add(sum, octave->scratch->noise, term, octave->columns.width);
}
