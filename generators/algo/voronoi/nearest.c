/* The two sites nearest to the middle of a tile bound the cost of the second nearest anywhere in
 * it. Only the sites within that bound are tried, and a tile that has too many is halved. */
#include "generators/algo/voronoi/nearest.h"

#include "generators/base/integers.h"

enum { MOST_CANDIDATES = 40, FEWEST_POINTS = 4 };

struct filling {
    struct job *job;
    const struct site_tree *tree;
    const struct point_grid *grid;
    struct nearest *results;
};

struct tile {
    size_t column, row, width, height;
};

static double x_of(const struct point_grid *grid, size_t column) {
    return grid->x + (double)column * grid->across;
}

static double y_of(const struct point_grid *grid, size_t row) {
    return grid->y + (double)row * grid->down;
}

static struct nearest *row_of(const struct filling *filling, struct tile tile, size_t row) {
    return filling->results + (tile.row + row) * filling->grid->width + tile.column;
}

static double greater(double a, double b) {
    return a > b ? a : b;
}

static double greatest_cost(const struct site_tree *tree, uint32_t index, struct site_area area) {
    const struct site site = tree->sites.items[index];
    return metric_cost(tree->metric, greater(site.x - area.west, area.east - site.x),
                       greater(site.y - area.north, area.south - site.y));
}

static size_t find_candidates(const struct filling *filling, struct tile tile, uint32_t *found) {
    const struct point_grid *grid = filling->grid;
    const struct site_tree *tree = filling->tree;
    const struct site_area area = {x_of(grid, tile.column), y_of(grid, tile.row),
                                   x_of(grid, tile.column + tile.width - 1),
                                   y_of(grid, tile.row + tile.height - 1)};
    const struct nearest middle = site_tree_nearest(filling->job, tree, (area.west + area.east) / 2,
                                                    (area.north + area.south) / 2);
    const double bound =
        greater(greatest_cost(tree, middle.site, area), greatest_cost(tree, middle.second, area));
    return site_tree_gather(filling->job, tree, area, bound, found, MOST_CANDIDATES);
}

/* Candidates come by rising index, so an equal cost displaces nothing. A term serves a whole row or
 * column, which is what makes Minkowski's powers affordable. */
static void try_site(const struct filling *filling, struct tile tile, uint32_t index) {
    const struct metric metric = filling->tree->metric;
    const struct site site = filling->tree->sites.items[index];
    double across[NEAREST_TILE];
    for (size_t i = 0; i < tile.width; i++)
        across[i] = metric_term(metric, x_of(filling->grid, tile.column + i) - site.x);
    for (size_t j = 0; j < tile.height; j++) {
        const double down = metric_term(metric, y_of(filling->grid, tile.row + j) - site.y);
        struct nearest *best = row_of(filling, tile, j);
        for (size_t i = 0; i < tile.width; i++, best++) {
            const double cost = metric_join(metric, across[i], down);
            if (cost >= best->second_cost)
                continue;
            *best = cost < best->cost ? (struct nearest){index, best->site, cost, best->cost}
                                      : (struct nearest){best->site, index, best->cost, cost};
        }
    }
}

static void try_candidates(const struct filling *filling, struct tile tile, const uint32_t *found,
                           size_t count) {
    job_spend(filling->job, count * (tile.width * tile.height + metric_work(filling->tree->metric) *
                                                                    (tile.width + tile.height)));
    for (size_t j = 0; j < tile.height; j++)
        for (size_t i = 0; i < tile.width; i++)
            row_of(filling, tile, j)[i] = (struct nearest){0, 0, INFINITY, INFINITY};
    for (size_t i = 0; i < count; i++)
        try_site(filling, tile, found[i]);
}

static void search_each_point(const struct filling *filling, struct tile tile) {
    for (size_t j = 0; j < tile.height; j++)
        for (size_t i = 0; i < tile.width; i++)
            row_of(filling, tile, j)[i] =
                site_tree_nearest(filling->job, filling->tree, x_of(filling->grid, tile.column + i),
                                  y_of(filling->grid, tile.row + j));
}

static void fill_tile(const struct filling *filling, struct tile tile) {
    if (tile.width * tile.height <= FEWEST_POINTS) {
        search_each_point(filling, tile);
        return;
    }
    uint32_t found[MOST_CANDIDATES];
    const size_t count = find_candidates(filling, tile, found);
    if (count > 0) {
        try_candidates(filling, tile, found, count);
        return;
    }
    const size_t left = tile.width > tile.height ? tile.width / 2 : 0;
    const size_t top = left ? 0 : tile.height / 2;
    fill_tile(filling, (struct tile){tile.column, tile.row, left ? left : tile.width,
                                     top ? top : tile.height});
    fill_tile(filling, (struct tile){tile.column + left, tile.row + top, tile.width - left,
                                     tile.height - top});
}

void nearest_fill(struct job *job, const struct site_tree *tree, const struct point_grid *grid,
                  struct nearest *results) {
    const struct filling filling = {job, tree, grid, results};
    for (size_t row = 0; row < grid->height; row += NEAREST_TILE)
        for (size_t column = 0; column < grid->width; column += NEAREST_TILE)
            fill_tile(&filling,
                      (struct tile){column, row, size_minimum(NEAREST_TILE, grid->width - column),
                                    size_minimum(NEAREST_TILE, grid->height - row)});
}
