#include "generators/land/terrain/cells.h"

#include "generators/algo/fractal.h"
#include "generators/algo/lattice.h"
#include "generators/base/hash.h"

#include <math.h>

/* A site keeps to this much of its square. With more, one outside the nine could be nearest. */
#define JITTER 0.65F
/* How much farther than its own site another biome's may be for a point to lie in the edge. */
#define EDGE_LEAD 0.4F
/* No site outside the nine is nearer than this. */
#define BEYOND (1.5F - JITTER / 2)

enum { AROUND = 9, EDGE_RINGS = 2, BEND_OCTAVES = 5 };
enum { BLOCK_SIDE = 7 }; /* in those slanting steps, of which 2.2 cross a square */
enum { NODE_WORK = 16, SITE_WORK = 8 };
enum { KEY_SITES, KEY_BLOCKS, KEY_EAST, KEY_SOUTH };

/* The sites around one square, from its north-west corner. */
struct neighbourhood {
    const struct terrain_biomes *biomes;
    uint64_t site_key, block_key;
    bool known;
    int64_t column, row;
    float x[AROUND], y[AROUND];
    terrain_biome_index biome[AROUND];
};

static float jitter(uint64_t bits) {
    return 0.5F + JITTER * ((float)(bits & 0xffff) * 0x1p-16F - 0.5F);
}

/* Blocks lie like bricks, in courses that run aslant, so that coasts do not follow the lattice. A
 * site near a joint may fall to either side. */
static uint64_t hash_block(uint64_t key, int64_t column, int64_t row, uint64_t chance) {
    const int64_t across = 2 * row - column + (int64_t)(chance & 3);
    const uint64_t course = hash_index(key, (uint64_t)integer_floor_divide(across, BLOCK_SIDE));
    const int64_t along = 2 * column + row + (int64_t)((chance >> 2 & 3) + course % BLOCK_SIDE);
    return hash_index(course, (uint64_t)integer_floor_divide(along, BLOCK_SIDE));
}

static void move_to(struct job *job, struct neighbourhood *sites, int64_t column, int64_t row) {
    if (sites->known && sites->column == column && sites->row == row)
        return;
    job_spend(job, (uint64_t)AROUND * SITE_WORK);
    sites->known = true;
    sites->column = column;
    sites->row = row;
    for (int k = 0; k < AROUND; k++) {
        const int east = k % 3 - 1, south = k / 3 - 1;
        const uint64_t hash = hash_position(sites->site_key, column + east, row + south);
        sites->x[k] = (float)east + jitter(hash);
        sites->y[k] = (float)south + jitter(hash >> 16);
        const uint64_t block = hash_block(sites->block_key, column + east, row + south, hash >> 32);
        sites->biome[k] = terrain_biomes_draw(
            sites->biomes, terrain_biomes_draw_sea(sites->biomes, block), hash_mix(hash));
    }
}

static terrain_biome_index biome_at(const struct neighbourhood *sites, float x, float y) {
    float squares[AROUND];
    int nearest = 0;
    for (int k = 0; k < AROUND; k++) {
        squares[k] = (sites->x[k] - x) * (sites->x[k] - x) + (sites->y[k] - y) * (sites->y[k] - y);
        nearest = squares[k] < squares[nearest] ? k : nearest;
    }
    terrain_biome_index biome = sites->biome[nearest];
    const struct terrain_biome *rows = sites->biomes->rows;
    if (rows[biome].edge == biome)
        return biome;
    float foreign = INFINITY;
    for (int k = 0; k < AROUND; k++)
        if (terrain_biomes_differ(sites->biomes, biome, sites->biome[k]))
            foreign = kernel_minimum(foreign, squares[k]);
    const float lead = sqrtf(foreign) - kernel_minimum(sqrtf(squares[nearest]), BEYOND - EDGE_LEAD);
    for (int ring = 1; ring <= EDGE_RINGS && lead * (float)ring < EDGE_LEAD; ring++)
        biome = rows[biome].edge;
    return biome;
}

/* A place along one axis, in squares. */
struct position {
    int64_t square;
    float fraction;
};

static struct position push(struct lattice_point point, float by) {
    const float pushed = lattice_fraction_float(point) + by, whole = floorf(pushed);
    return (struct position){(int64_t)point.cell + (int64_t)whole, pushed - whole};
}

void terrain_cells_run(struct job *job, struct terrain_cells cells,
                       const struct terrain_biomes *biomes, uint64_t key, int64_t spacing,
                       const struct terrain_chart *chart) {
    const struct job_mark mark = job_mark(job);
    const struct window nodes = {chart->column * spacing, chart->row * spacing, chart->width,
                                 chart->height, spacing};
    const struct fractal noise = {.type = NOISE_PERLIN,
                                  .interpolation = NOISE_QUINTIC,
                                  .wavelength = cells.size,
                                  .octaves = BEND_OCTAVES,
                                  .lacunarity = 2,
                                  .gain = 0.55};
    struct fractal_sampler *eastward =
        fractal_sampler_create(job, &noise, hash_index(key, KEY_EAST), &nodes);
    struct fractal_sampler *southward =
        fractal_sampler_create(job, &noise, hash_index(key, KEY_SOUTH), &nodes);
    const struct lattice_axis axis = lattice_axis_create(cells.size, 0, 0);
    struct neighbourhood sites = {biomes, hash_index(key, KEY_SITES), hash_index(key, KEY_BLOCKS),
                                  .known = false};
    for (size_t j = 0; j < nodes.height; j++) {
        job_spend(job, NODE_WORK * nodes.width);
        const float *east = fractal_sampler_next_row(eastward);
        const float *south = fractal_sampler_next_row(southward);
        const struct lattice_point row = lattice_locate(&axis, window_row_y(&nodes, j));
        for (size_t i = 0; i < nodes.width; i++) {
            const struct position x = push(lattice_locate(&axis, window_column_x(&nodes, i)),
                                           (float)cells.bend * east[i]);
            const struct position y = push(row, (float)cells.bend * south[i]);
            move_to(job, &sites, x.square, y.square);
            chart->nodes[j * nodes.width + i] = biome_at(&sites, x.fraction, y.fraction);
        }
    }
    job_rewind(job, mark);
}
