#include "generators/algo/poisson.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"
#include "generators/base/memo.h"

enum {
    ROUNDS = 3,
    REACH = 2,                       /* in cells, of the radius */
    HALO = (2 * ROUNDS - 1) * REACH, /* accepting and dropping each carry an effect one reach */
    CELL_WORK = 30,
    COPY_WORK = 4,
};

enum standing { UNDECIDED, WINNING, ACCEPTED, DROPPED };

struct candidate {
    int32_t x, y; /* within its cell */
    uint32_t priority;
    enum standing standing;
};

struct grid {
    uint64_t key;
    int64_t radius, side;
    int64_t column, row; /* of its first cell */
    int64_t width, height;
    bool repeats;
    struct candidate *cells;
};

/* Nearest first, since one rival is enough to lose. */
static const struct offset {
    int8_t x, y;
} around[] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1},
              {-2, 0},  {2, 0},  {0, -2}, {0, 2}, {-2, -1}, {2, -1}, {-2, 1}, {2, 1},
              {-1, -2}, {1, -2}, {-1, 2}, {1, 2}, {-2, -2}, {2, -2}, {-2, 2}, {2, 2}};

struct poisson_box poisson_box_of(const struct window *window, int64_t margin) {
    return (struct poisson_box){window->x * FEATURE_PARTS - margin,
                                window->y * FEATURE_PARTS - margin,
                                window_column_x(window, window->width) * FEATURE_PARTS + margin,
                                window_row_y(window, window->height) * FEATURE_PARTS + margin};
}

/* Discs of half the radius do not overlap, and each takes over 3/4 of a square of the radius. */
size_t poisson_most(int64_t radius, struct poisson_box box) {
    const int64_t across = (box.east - box.west) / radius + 2,
                  down = (box.south - box.north) / radius + 2;
    return (size_t)(4 * across * down / 3);
}

static int64_t side_for(int64_t radius) {
    return (radius + 1) / 2;
}

static struct grid grid_over(int64_t radius, struct poisson_box box) {
    struct grid grid = {.radius = radius, .side = side_for(radius)};
    grid.column = integer_floor_divide(box.west, grid.side) - HALO;
    grid.row = integer_floor_divide(box.north, grid.side) - HALO;
    grid.width = integer_floor_divide(box.east - 1, grid.side) + 1 + HALO - grid.column;
    grid.height = integer_floor_divide(box.south - 1, grid.side) + 1 + HALO - grid.row;
    return grid;
}

uint64_t poisson_work(int64_t radius, struct poisson_box box) {
    const struct grid grid = grid_over(radius, box);
    uint64_t work;
    return __builtin_mul_overflow(grid.width * CELL_WORK, grid.height, &work) ? UINT64_MAX : work;
}

static uint64_t name_of(const struct grid *grid, int64_t line) {
    return (uint64_t)(grid->repeats ? integer_floor_modulo(line, POISSON_PERIOD) : line);
}

static void draw_candidates(struct job *job, const struct grid *grid) {
    struct candidate *cell = grid->cells;
    for (int64_t j = 0; j < grid->height; j++) {
        job_spend(job, (uint64_t)grid->width * CELL_WORK);
        const uint64_t row_key = hash_index(grid->key, name_of(grid, grid->row + j));
        for (int64_t i = 0; i < grid->width; i++) {
            const uint64_t hash = hash_index(row_key, name_of(grid, grid->column + i));
            *cell++ =
                (struct candidate){(int32_t)((hash & 0xffff) * (uint64_t)grid->side >> 16),
                                   (int32_t)((hash >> 16 & 0xffff) * (uint64_t)grid->side >> 16),
                                   (uint32_t)(hash >> 32), UNDECIDED};
        }
    }
}

static struct candidate *neighbour(const struct grid *grid, struct candidate *cell,
                                   struct offset offset) {
    return cell + offset.y * grid->width + offset.x;
}

static bool too_near(const struct grid *grid, struct candidate *cell, struct offset offset) {
    const struct candidate *other = neighbour(grid, cell, offset);
    const int64_t east = offset.x * grid->side + other->x - cell->x;
    const int64_t south = offset.y * grid->side + other->y - cell->y;
    return east * east + south * south < grid->radius * grid->radius;
}

/* Of equal priorities the later cell wins, which is the same one in every grid. */
static bool outranks_all(const struct grid *grid, struct candidate *cell) {
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        const struct candidate *other = neighbour(grid, cell, around[i]);
        if (other->standing <= WINNING &&
            (uint64_t)other->priority + (other > cell) > cell->priority &&
            too_near(grid, cell, around[i]))
            return false;
    }
    return true;
}

static void accept(const struct grid *grid, struct candidate *cell) {
    cell->standing = ACCEPTED;
    for (size_t i = 0; i < COUNT_OF(around); i++)
        if (too_near(grid, cell, around[i]))
            neighbour(grid, cell, around[i])->standing = DROPPED;
}

/* Cells within `margin` of the edge can no longer reach the box, and are left alone. */
static void play_round(struct job *job, const struct grid *grid, int64_t margin) {
    for (int64_t j = margin; j < grid->height - margin; j++) {
        job_spend(job, 0);
        struct candidate *row = grid->cells + j * grid->width;
        for (int64_t i = margin; i < grid->width - margin; i++)
            if (row[i].standing == UNDECIDED && outranks_all(grid, &row[i]))
                row[i].standing = WINNING;
    }
    for (struct candidate *cell = grid->cells; cell < grid->cells + grid->width * grid->height;
         cell++)
        if (cell->standing == WINNING)
            accept(grid, cell);
}

/* Returns how many there are. With no `points` it only counts them. */
static size_t gather(const struct grid *grid, struct poisson_box box,
                     struct poisson_point *points) {
    size_t count = 0;
    for (int64_t j = HALO; j < grid->height - HALO; j++)
        for (int64_t i = HALO; i < grid->width - HALO; i++) {
            const struct candidate *cell = &grid->cells[j * grid->width + i];
            const int64_t column = grid->column + i, row = grid->row + j;
            const int64_t x = column * grid->side + cell->x, y = row * grid->side + cell->y;
            if (cell->standing != ACCEPTED || !poisson_box_holds(box, x, y))
                continue;
            if (points)
                points[count] = (struct poisson_point){x, y, column, row,
                                                       hash_position(~grid->key, column, row)};
            count++;
        }
    return count;
}

static struct poisson_points scatter(struct job *job, struct grid grid, struct poisson_box box) {
    grid.cells = job_allocate(job, (size_t)grid.height, (size_t)grid.width * sizeof *grid.cells);
    draw_candidates(job, &grid);
    for (int64_t round = 0; round < ROUNDS; round++)
        play_round(job, &grid, (2 * round + 1) * REACH);
    struct poisson_points points = {.count = gather(&grid, box, NULL)};
    points.items = JOB_ARRAY(job, struct poisson_point, points.count);
    gather(&grid, box, points.items);
    return points;
}

struct poisson_points poisson_scatter(struct job *job, uint64_t key, int64_t radius,
                                      struct poisson_box box) {
    struct grid grid = grid_over(radius, box);
    grid.key = key;
    return scatter(job, grid, box);
}

/* One period, from the origin. */
struct pattern {
    int64_t side; /* of a cell */
    const struct poisson_point *points;
    size_t starts[POISSON_PERIOD + 1]; /* of each row */
};

static const void *make_pattern(struct job *job, const void *context) {
    const int64_t radius = *(const int64_t *)context, length = POISSON_PERIOD * side_for(radius);
    const struct poisson_box box = {0, 0, length, length};
    const struct job_mark mark = job_mark(job);
    struct grid grid = grid_over(radius, box);
    grid.repeats = true;
    const struct poisson_points all = scatter(job, grid, box);
    struct pattern pattern = {grid.side,
                              .points = job_keep(job, all.items, all.count * sizeof *all.items)};
    for (size_t i = 0; i < all.count; i++)
        pattern.starts[all.items[i].row + 1]++;
    for (size_t row = 0; row < POISSON_PERIOD; row++)
        pattern.starts[row + 1] += pattern.starts[row];
    job_rewind(job, mark);
    return job_keep(job, &pattern, sizeof pattern);
}

static const struct pattern *pattern_of(struct job *job, int64_t radius) {
    struct digester digester;
    digester_start(&digester);
    digester_add_text(&digester, "poisson pattern");
    digester_add_integer(&digester, radius);
    const struct digest key = digester_finish(&digester);
    return memo_get(job, &key, make_pattern, &radius);
}

/* Adds those of one row of cells. `west` is the column at which the first copy begins. */
static void repeat_row(struct poisson_points *points, const struct pattern *pattern, uint64_t key,
                       struct poisson_box box, int64_t west, int64_t row) {
    const int64_t line = integer_floor_modulo(row + (int64_t)(key >> 48), POISSON_PERIOD);
    const uint64_t row_key = hash_index(~key, (uint64_t)row);
    for (; west * pattern->side < box.east; west += POISSON_PERIOD)
        for (size_t i = pattern->starts[line]; i < pattern->starts[line + 1]; i++) {
            const struct poisson_point *point = &pattern->points[i];
            const int64_t x = point->x + west * pattern->side, column = point->column + west;
            const int64_t y = point->y + (row - line) * pattern->side;
            if (x >= box.west && x < box.east && y >= box.north && y < box.south)
                points->items[points->count++] = (struct poisson_point){
                    x, y, column, row, hash_index(row_key, (uint64_t)column)};
        }
}

struct poisson_points poisson_repeat(struct job *job, uint64_t key, int64_t radius,
                                     struct poisson_box box) {
    const struct pattern *pattern = pattern_of(job, radius);
    const struct grid grid = grid_over(radius, box);
    const int64_t first = grid.column + HALO;
    const int64_t west =
        first - integer_floor_modulo(first + (int64_t)(key & 0xffff), POISSON_PERIOD);
    struct poisson_points points = {JOB_ARRAY(job, struct poisson_point, poisson_most(radius, box)),
                                    0};
    for (int64_t row = grid.row + HALO; row < grid.row + grid.height - HALO; row++) {
        job_spend(job, COPY_WORK * (uint64_t)grid.width);
        repeat_row(&points, pattern, key, box, west, row);
    }
    return points;
}
