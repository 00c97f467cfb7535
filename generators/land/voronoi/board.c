#include "generators/land/voronoi/board.h"

#include "generators/algo/voronoi/nearest.h"
#include "generators/base/hash.h"
#include "generators/draw/feature_painter.h"
#include "generators/draw/stroke.h"
#include "generators/land/voronoi/rasters.h"
#include "generators/land/voronoi/shapes.h"
#include "generators/model/hex.h"

enum { PIXEL_WORK = 15, LEAST_OUTLINED_SCALE = 4 };

/* Shares of a colour's light. */
#define TINT_SPREAD 0.07
#define CUSHION 0.09

/* In pixels. Lines and dots fade out where cells are too small to hold them. */
#define SMALLEST_OUTLINED_CELL 3.0
#define FULLY_OUTLINED_CELL 14.0
#define WIDEST_LINE 2.2
#define WIDEST_DOT 6.0
#define DOTS_A_CELL 9.0

struct line_style {
    double width, darkness;
};

static const struct line_style grid_line = {1, 0.07}, cell_line = {1, 0.17},
                               biome_line = {1.3, 0.28}, coast_line = {WIDEST_LINE, 0.5};

struct board {
    const struct picture *picture;
    struct partition partition;
    const struct legend_entry *biomes;
    const double *tints;
    double spacing; /* of the sites, in pixels */
    double ink;     /* 0 to 1 */
    struct site_tree tree;
    const struct layer *cells; /* of a hexagonal grid */
};

/* A pixel: its cell, the one over the nearest border, and how many pixels off that border is. */
struct view {
    uint32_t site, other;
    double distance;
    double depth; /* 0 at the border to 1 well inside */
};

static const struct legend_entry *biome_of(const struct board *board, uint32_t site) {
    return &board->biomes[board->partition.biomes[site]];
}

static struct line_style line_between(const struct board *board, uint32_t site, uint32_t other) {
    const struct legend_entry *own = biome_of(board, site), *beyond = biome_of(board, other);
    return site == other                       ? grid_line
           : own == beyond                     ? cell_line
           : own->walkable == beyond->walkable ? biome_line
                                               : coast_line;
}

static uint32_t shade(const struct board *board, struct view view) {
    const struct line_style line = line_between(board, view.site, view.other);
    const double covered = maths_clamp(line.width / 2 + 0.5 - view.distance, 0, 1);
    const double rim = (1 - view.depth) * (1 - view.depth);
    const double light = 1 + board->ink * (CUSHION * (0.4 - rim) - line.darkness * covered);
    const double foreign = maths_clamp(0.5 - view.distance, 0, 0.5);
    const uint32_t own = biome_of(board, view.site)->color;
    const uint32_t other = biome_of(board, view.other)->color;
    const double own_light = light * (1 - foreign) * board->tints[view.site];
    const double other_light = light * foreign * board->tints[view.other];
    uint32_t pixel = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double level =
            (own >> shift & 255) * own_light + (other >> shift & 255) * other_light;
        pixel |= (uint32_t)maths_clamp(level + 0.5, 0, 255) << shift;
    }
    return pixel;
}

/* How much further the second site is than the first. */
static double gap_at(const struct board *board, const struct nearest *nearest, double x, double y) {
    const struct metric metric = board->tree.metric;
    const struct site *sites = board->partition.sites.items;
    const struct site own = sites[nearest->site], other = sites[nearest->second];
    return metric_distance(metric, metric_cost(metric, x - other.x, y - other.y)) -
           metric_distance(metric, metric_cost(metric, x - own.x, y - own.y));
}

/* In any metric the gap closes at the border, so its slope tells how far off that is. */
static struct view view_cell(const struct board *board, const struct nearest *nearest, double x,
                             double y) {
    const double pixel = board->picture->pixel_size * FEATURE_PARTS, nudge = pixel / 8;
    struct view view = {nearest->site, nearest->second, INFINITY, 1};
    if (nearest->second == nearest->site)
        return view;
    const double gap = nearest_gap(board->tree.metric, nearest);
    view.depth = maths_clamp(gap / (pixel * board->spacing) * 2, 0, 1);
    if (gap > 2 * WIDEST_LINE * pixel)
        return view;
    const double across = gap_at(board, nearest, x + nudge, y) - gap;
    const double down = gap_at(board, nearest, x, y + nudge) - gap;
    const double slope = sqrt(across * across + down * down) / nudge;
    view.distance = slope > 1e-6 ? gap / (slope * pixel) : INFINITY;
    return view;
}

/* In units. A sample sits at the centre of its pixels. */
static double position_of(const struct picture *picture, size_t pixel) {
    return ((double)pixel + 0.5) * picture->pixel_size - 0.5;
}

static void paint_cells(struct job *job, const struct block *block, const void *context) {
    const struct board *board = context;
    const struct picture *picture = board->picture;
    const size_t left = block->column * picture->scale, first = block->row * picture->scale;
    const size_t width = block->window.width * picture->scale;
    const size_t height = block->window.height * picture->scale;
    const double pixel = picture->pixel_size * FEATURE_PARTS;
    struct nearest *band =
        JOB_ARRAY(job, struct nearest, size_minimum(height, NEAREST_TILE) * width);
    for (size_t top = first; top < first + height; top += NEAREST_TILE) {
        const struct point_grid grid = {position_of(picture, left) * FEATURE_PARTS,
                                        position_of(picture, top) * FEATURE_PARTS,
                                        pixel,
                                        pixel,
                                        width,
                                        size_minimum(first + height - top, NEAREST_TILE)};
        nearest_fill(job, &board->tree, &grid, band);
        job_spend(job, width * grid.height * (PIXEL_WORK + 4 * metric_work(board->tree.metric)));
        for (size_t j = 0; j < grid.height; j++)
            for (size_t i = 0; i < width; i++)
                picture_pixel_row(picture, top + j)[left + i] =
                    shade(board, view_cell(board, &band[j * width + i], grid.x + (double)i * pixel,
                                           grid.y + (double)j * pixel));
    }
}

static uint32_t site_of(const struct layer *cells, struct hex hex) {
    return samples_integer_at(&cells->samples, hex_index(hex, cells->width, cells->height));
}

static struct view view_hexagon(const struct board *board, struct hex_point point) {
    const double scale = (double)board->picture->scale;
    const struct hex hex = hex_at(point);
    double distance;
    const int side = hex_nearest_side(hex, point, &distance);
    return (struct view){site_of(board->cells, hex), site_of(board->cells, hex_neighbor(hex, side)),
                         scale < LEAST_OUTLINED_SCALE ? INFINITY : distance * scale,
                         scale < LEAST_OUTLINED_SCALE ? 1 : 0.5 + distance};
}

static void paint_hexagons(struct job *job, const struct block *block, const void *context) {
    const struct board *board = context;
    const struct picture *picture = board->picture;
    const size_t scale = picture->scale;
    for (size_t j = block->row * scale; j < (block->row + block->window.height) * scale; j++) {
        job_spend(job, PIXEL_WORK * block->window.width * scale);
        for (size_t i = block->column * scale; i < (block->column + block->window.width) * scale;
             i++)
            picture_pixel_row(picture, j)[i] =
                shade(board, view_hexagon(board, (struct hex_point){position_of(picture, i),
                                                                    position_of(picture, j)}));
    }
}

static void paint_dots(struct job *job, const struct board *board) {
    const double width = maths_clamp(board->spacing / DOTS_A_CELL, 0, WIDEST_DOT);
    if (board->spacing < FULLY_OUTLINED_CELL)
        return;
    const struct coverage coverage = coverage_create(job, board->picture);
    for (size_t i = 0; i < board->partition.sites.count; i++) {
        const struct site site = board->partition.sites.items[i];
        const struct path point = {&(struct vertex){site.x, site.y, 0}, 1};
        stroke_cover(job, &coverage,
                     &(struct feature){.type = GEOMETRY_POINT, .paths = &point, .path_count = 1},
                     width);
    }
    coverage_paint(job, &coverage, board->picture->scene->layers[VORONOI_SITES].color);
}

/* The picture's scene, but with just one layer wanted and layers of its own to fill. */
static struct scene scene_of_layer(struct job *job, const struct picture *picture, size_t layer) {
    struct scene scene = *picture->scene;
    scene.layers =
        job_copy(job, scene.layers, scene.order.generator->layer_count * sizeof *scene.layers);
    scene.order.window = picture->window;
    scene.order.layers = BIT(layer);
    return scene;
}

static void paint_graph(struct job *job, const struct board *board) {
    struct scene scene = scene_of_layer(job, board->picture, VORONOI_DELAUNAY);
    voronoi_add_shapes(job, &scene, &board->partition);
    scene = scene_prepare_drawing(job, &scene);
    struct picture picture = *board->picture;
    picture.scene = &scene;
    feature_painter_paint(job, &picture, BIT(VORONOI_DELAUNAY));
}

static const double *choose_tints(struct job *job, size_t count) {
    double *tints = JOB_ARRAY(job, double, count);
    for (size_t i = 0; i < count; i++)
        tints[i] = 1 + TINT_SPREAD * (hash_fraction(hash_index(0, i)) - 0.5);
    return tints;
}

void voronoi_paint_board(struct job *job, struct picture *picture) {
    const struct scene *scene = picture->scene;
    const struct voronoi_parameters *voronoi = scene->order.parameters;
    struct board board = {picture, partition_create(job, &scene->order),
                          scene->layers[VORONOI_BIOME].legend.entries,
                          choose_tints(job, partition_site_count(voronoi)),
                          .spacing = partition_spacing(voronoi) / picture->pixel_size};
    board.ink = maths_clamp((board.spacing - SMALLEST_OUTLINED_CELL) /
                                (FULLY_OUTLINED_CELL - SMALLEST_OUTLINED_CELL),
                            0, 1);
    if (voronoi->grid == VORONOI_GRID_HEX) {
        struct scene cells = scene_of_layer(job, picture, VORONOI_CELL);
        voronoi_add_rasters(job, &cells, &board.partition);
        board.cells = &cells.layers[VORONOI_CELL];
    } else {
        board.tree = site_tree_create(job, board.partition.sites, voronoi->metric);
    }
    window_for_scaled_blocks(job, picture->window, picture->scale,
                             board.cells ? paint_hexagons : paint_cells, &board);
    if (scene_wants(scene, VORONOI_DELAUNAY))
        paint_graph(job, &board);
    paint_dots(job, &board);
}
