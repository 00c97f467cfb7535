/* Junctions lie on a jittered square lattice, turned so that no row of it follows an axis. Every
 * other square, as on a chessboard, owns its four sides and leaves one out. The other three lead
 * around the gap, so the network stays whole and no detour is long. A side is bent by midpoint
 * displacement, and a round brush that swells and shrinks follows it a cell at a time. */
#include "generators/nature/caves/tunnels.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"

#include <math.h>
#include <stdlib.h>

enum {
    PARTS = 256,  /* of a cell, and of the shares below */
    JITTER = 100, /* of the spacing, along each axis */
    BEND = 84,    /* how far a midpoint may move sideways, of its stretch's length */
    STRAY = 224,  /* no less than BEND adds up to over all levels */
    REACH = 4,    /* no less than the spacings from a square's corner to its farthest tunnel cell */
    LEAST_CHAMBER = 48, /* radii, of the spacing */
    MOST_CHAMBER = 128,
    SWELL = 4,    /* cells of width beyond the least */
    STRAIGHT = 5, /* a stretch of at most this many cells is not bent */
    MOST_BRUSH = TUNNELS_MOST_PASSAGE + SWELL,
    SQUARE_WORK = 60,
    STAMP_WORK = 8,
};

/* In PARTS, from the grid's first cell. */
struct waypoint {
    int64_t x, y, width;
};

struct digger {
    struct job *job;
    const struct tunnels *tunnels;
    struct bit_grid grid, chambers;
    int64_t x, y;
    int64_t unit; /* the lattice's axes are (2, 1) and (-1, 2) times this many cells */
    uint64_t brushes[MOST_BRUSH + 1][MOST_BRUSH]; /* the rows of a disc of each width */
};

size_t tunnels_margin(const struct tunnels *tunnels) {
    return (size_t)tunnels->passage + SWELL;
}

static void shape_brushes(struct digger *digger) {
    for (int width = 1; width <= (int)tunnels_margin(digger->tunnels); width++)
        for (int j = 0; j < width; j++)
            for (int i = 0; i < width; i++) {
                const int x = 2 * i + 1 - width, y = 2 * j + 1 - width;
                digger->brushes[width][j] |= (uint64_t)(x * x + y * y <= width * width) << i;
            }
}

static void stamp(const struct digger *digger, int64_t x, int64_t y, int64_t width) {
    const int64_t left = x - width / 2, top = y - width / 2;
    if (left < 0 || top < 0 || left + width > (int64_t)digger->grid.width ||
        top + width > (int64_t)digger->grid.height)
        return;
    const size_t stride = digger->grid.stride, shift = (size_t)left % BIT_GRID_WORD;
    const uint64_t *brush = digger->brushes[width];
    uint64_t *words = bit_grid_row(&digger->grid, top) + (size_t)left / BIT_GRID_WORD;
    for (size_t j = 0; j < (size_t)width; j++)
        words[j * stride] |= brush[j] << shift;
    for (size_t j = 0; shift + (size_t)width > BIT_GRID_WORD && j < (size_t)width; j++)
        words[j * stride + 1] |= brush[j] >> (BIT_GRID_WORD - shift);
}

/* Never steps diagonally. The last cell is left to the stretch or the junction that follows. */
static void dig_straight(const struct digger *digger, struct waypoint from, struct waypoint to) {
    int64_t x = integer_floor_divide(from.x, PARTS), y = integer_floor_divide(from.y, PARTS);
    const int64_t east = integer_floor_divide(to.x, PARTS) - x, across = llabs(east);
    const int64_t south = integer_floor_divide(to.y, PARTS) - y, down = llabs(south);
    const int64_t width = (from.width + to.width + PARTS) / PARTS / 2;
    job_spend(digger->job, STAMP_WORK * (uint64_t)(1 + across + down));
    for (int64_t left = across + down, lag = across - down; left > 0; left--) {
        stamp(digger, x, y, width);
        const bool sideways = lag > 0;
        x += sideways ? (east > 0 ? 1 : -1) : 0;
        y += sideways ? 0 : (south > 0 ? 1 : -1);
        lag += sideways ? -2 * down : 2 * across;
    }
}

/* From -most to most, by 16 bits of a hash. */
static int64_t draw_within(uint64_t hash, int64_t most) {
    return (int64_t)((hash & UINT16_MAX) * (uint64_t)(2 * most + 1) >> 16) - most;
}

/* Narrow more often than wide. */
static int64_t draw_width(const struct digger *digger, uint64_t hash) {
    const int64_t share = (int64_t)(hash % PARTS);
    return digger->tunnels->passage * PARTS + SWELL * share * share / PARTS;
}

static bool misses(int64_t from, int64_t to, int64_t stray, size_t side) {
    return integer_maximum(from, to) + stray < 0 ||
           integer_minimum(from, to) - stray > (int64_t)side * PARTS;
}

// NOLINTNEXTLINE(misc-no-recursion): each level shortens the stretch by more than a third
static void dig(const struct digger *digger, struct waypoint from, struct waypoint to,
                uint64_t key) {
    const int64_t east = to.x - from.x, south = to.y - from.y;
    const int64_t length = llabs(east) + llabs(south), stray = length * STRAY / PARTS + PARTS;
    if (misses(from.x, to.x, stray, digger->grid.width) ||
        misses(from.y, to.y, stray, digger->grid.height))
        return;
    if (length <= (int64_t)STRAIGHT * PARTS) {
        dig_straight(digger, from, to);
        return;
    }
    const int64_t bend = draw_within(key, BEND);
    const struct waypoint middle = {from.x + east / 2 - south * bend / PARTS,
                                    from.y + south / 2 + east * bend / PARTS,
                                    draw_width(digger, key >> 16)};
    dig(digger, from, middle, hash_mix(key + 1));
    dig(digger, middle, to, hash_mix(key + 2));
}

static struct waypoint junction(const struct digger *digger, int64_t i, int64_t j) {
    const uint64_t hash = hash_position(digger->tunnels->key, i, j);
    const int64_t jitter = digger->tunnels->spacing * JITTER;
    return (struct waypoint){
        (digger->unit * (2 * i - j) - digger->x) * PARTS + draw_within(hash, jitter),
        (digger->unit * (i + 2 * j) - digger->y) * PARTS + draw_within(hash >> 16, jitter),
        draw_width(digger, hash >> 32)};
}

static void mark_chamber(const struct digger *digger, struct waypoint centre, uint64_t hash) {
    if (hash_fraction(hash) >= digger->tunnels->chambers)
        return;
    const struct bit_grid *grid = &digger->chambers;
    const int64_t share =
        LEAST_CHAMBER + (int64_t)(hash_mix(hash) % (MOST_CHAMBER - LEAST_CHAMBER));
    const int64_t radius = digger->tunnels->spacing * share / PARTS;
    const int64_t x = integer_floor_divide(centre.x, PARTS);
    const int64_t y = integer_floor_divide(centre.y, PARTS);
    const int64_t bottom = integer_minimum(y + radius, (int64_t)grid->height - 1);
    job_spend(digger->job, STAMP_WORK * (uint64_t)radius);
    for (int64_t row = integer_maximum(y - radius, 0); row <= bottom; row++) {
        const int64_t half = (int64_t)sqrt((double)(radius * radius - (row - y) * (row - y)));
        const int64_t first = integer_maximum(x - half, 0);
        const int64_t end = integer_minimum(x + half + 1, (int64_t)grid->width);
        if (first < end)
            bit_grid_set_run(grid, (size_t)first, (size_t)row, (size_t)(end - first));
    }
}

static void dig_square(const struct digger *digger, int64_t i, int64_t j) {
    const uint64_t key = hash_mix(hash_position(digger->tunnels->key, i, j));
    const struct waypoint corners[] = {junction(digger, i, j), junction(digger, i + 1, j),
                                       junction(digger, i + 1, j + 1), junction(digger, i, j + 1)};
    job_spend(digger->job, SQUARE_WORK);
    for (size_t side = 0; side < 4; side++) {
        const struct waypoint corner = corners[side];
        stamp(digger, integer_floor_divide(corner.x, PARTS), integer_floor_divide(corner.y, PARTS),
              corner.width / PARTS);
        /* Each junction is the first or the second corner of just one such square. */
        if (side < 2)
            mark_chamber(digger, corner, hash_index(key, 4 + side));
        if (side != key % 4)
            dig(digger, corner, corners[(side + 1) % 4], hash_index(key, side));
    }
}

void tunnels_draw(struct job *job, const struct tunnels *tunnels, const struct bit_grid *grid,
                  const struct bit_grid *chambers, int64_t x, int64_t y) {
    /* 4/9 is about one over the root of 5, which is the length of an axis. */
    struct digger digger = {
        job, tunnels, *grid, *chambers, x, y, .unit = (4 * tunnels->spacing + 4) / 9};
    shape_brushes(&digger);
    const int64_t unit = digger.unit, reach = REACH * tunnels->spacing;
    const int64_t west = x - reach, east = x + (int64_t)grid->width + reach;
    const int64_t north = y - reach, south = y + (int64_t)grid->height + reach;
    const int64_t last_row = integer_floor_divide(2 * south - west, 5 * unit);
    for (int64_t j = integer_floor_divide(2 * north - east, 5 * unit); j <= last_row; j++) {
        const int64_t first = integer_maximum(integer_floor_divide(west + unit * j, 2 * unit),
                                              integer_floor_divide(north, unit) - 2 * j);
        const int64_t last = integer_minimum(integer_floor_divide(east + unit * j, 2 * unit),
                                             integer_floor_divide(south, unit) - 2 * j);
        for (int64_t i = first + integer_floor_modulo(first + j, 2); i <= last; i += 2)
            dig_square(&digger, i, j);
    }
}
