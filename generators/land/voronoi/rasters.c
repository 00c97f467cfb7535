#include "generators/land/voronoi/rasters.h"

#include "generators/algo/voronoi/nearest.h"
#include "generators/model/hex.h"

struct rastering {
    const struct scene *scene;
    const struct partition *partition;
    struct site_tree tree;
};

/* A run of one row, and room for its samples. */
struct run {
    size_t column, row, count;
    const struct nearest *nearest;
    uint32_t *ids;
    float *values;
};

static void store_tilemaps(const struct rastering *rastering, const struct run *run) {
    const struct scene *scene = rastering->scene;
    const struct legend_entry *biomes = scene->layers[VORONOI_BIOME].legend.entries;
    for (size_t layer = VORONOI_BIOME; layer <= VORONOI_CELL; layer++) {
        if (!scene_wants(scene, layer))
            continue;
        for (size_t i = 0; i < run->count; i++) {
            const uint32_t site = run->nearest[i].site;
            run->ids[i] =
                layer == VORONOI_CELL ? site : biomes[rastering->partition->biomes[site]].id;
        }
        tilemap_store(&scene->layers[layer], run->column, run->row, run->ids, run->count);
    }
}

static void store_fields(struct job *job, const struct rastering *rastering,
                         const struct run *run) {
    const struct metric metric = rastering->tree.metric;
    for (size_t layer = VORONOI_DISTANCE; layer <= VORONOI_BORDERS; layer++) {
        if (!scene_wants(rastering->scene, layer))
            continue;
        const struct layer *field = &rastering->scene->layers[layer];
        job_spend(job, 2 * run->count * metric_work(metric));
        for (size_t i = 0; i < run->count; i++) {
            const struct nearest *nearest = &run->nearest[i];
            const double parts = layer == VORONOI_DISTANCE ? metric_distance(metric, nearest->cost)
                                 : nearest->second == nearest->site ? field->maximum * FEATURE_PARTS
                                                                    : nearest_gap(metric, nearest);
            run->values[i] = (float)(parts / FEATURE_PARTS);
        }
        field_store(job, field, run->column, run->row, run->values, run->count);
    }
}

/* The even rows of a hexagonal grid are a square one, and so are its odd rows. */
static void fill_block(struct job *job, const struct block *block, const void *context) {
    const struct rastering *rastering = context;
    const size_t width = block->window.width, height = block->window.height;
    const size_t weave = rastering->scene->layers[VORONOI_CELL].hexagonal ? 2 : 1;
    struct nearest *band =
        JOB_ARRAY(job, struct nearest, size_minimum(height, NEAREST_TILE) * width);
    struct run run = {block->column, .count = width, .ids = JOB_ARRAY(job, uint32_t, width),
                      .values = JOB_ARRAY(job, float, width)};
    for (size_t strand = 0; strand < weave; strand++)
        for (size_t top = strand; top < height; top += weave * NEAREST_TILE) {
            const struct hex first = {(int64_t)block->column, (int64_t)(block->row + top)};
            const struct point_grid grid = {
                (weave > 1 ? hex_centre(first).x : (double)first.column) * FEATURE_PARTS,
                (double)first.row * FEATURE_PARTS,
                FEATURE_PARTS,
                (double)weave * FEATURE_PARTS,
                width,
                size_minimum(size_divide_up(height - top, weave), NEAREST_TILE)};
            nearest_fill(job, &rastering->tree, &grid, band);
            for (size_t j = 0; j < grid.height; j++) {
                run.row = block->row + top + j * weave;
                run.nearest = band + j * width;
                store_tilemaps(rastering, &run);
                store_fields(job, rastering, &run);
            }
        }
}

void voronoi_add_rasters(struct job *job, struct scene *scene, const struct partition *partition) {
    const struct voronoi_parameters *voronoi = scene->order.parameters;
    const layer_set wanted = scene->order.layers & generator_raster_layers(scene->order.generator);
    if (!wanted)
        return;
    for (layer_set rest = wanted; rest; rest &= rest - 1)
        scene_add_layer(job, scene, (size_t)__builtin_ctz(rest));
    const struct job_mark mark = job_mark(job);
    const struct rastering rastering = {scene, partition,
                                        site_tree_create(job, partition->sites, voronoi->metric)};
    window_for_blocks(job, scene->order.window, fill_block, &rastering);
    job_rewind(job, mark);
}
