/* voronoi: a map cut into the cells of its nearest sites, which group into biomes.
 *
 * Method: Fortune's sweep gives the Delaunay graph and the Euclidean cells, and Lloyd's method
 * evens those out. A spatial index finds the nearest sites of each sample, in any metric. Sources:
 * Fortune, "A sweepline algorithm for Voronoi diagrams", 1987; Lloyd, "Least squares quantization
 * in PCM", 1982. Guarantee: each sample has the site that trying them all would give, and of equals
 * the first. That holds with duplicate, collinear and cocircular sites too. */
#include "generators/land/voronoi/voronoi.h"

#include "generators/base/hash.h"
#include "generators/land/voronoi/board.h"
#include "generators/land/voronoi/rasters.h"
#include "generators/land/voronoi/shapes.h"
#include "generators/model/bind.h"

/* So that the longest Manhattan distance is within FIELD_MOST_STEPS. */
enum { LONGEST_SIDE = 10240, FURTHEST_SITE = LONGEST_SIDE };
enum { MOST_SITES = 100000, USUAL_COUNT = 256 };
enum { DECIMALS = 2, SITE_INK = 0x33383f, GRAPH_INK = 0x7a3b2e };

static int32_t read_coordinate(struct job *job, const struct value *value, struct place place) {
    return (int32_t)feature_parts(bind_number(job, value, -FURTHEST_SITE, FURTHEST_SITE, place));
}

static struct site read_site(struct job *job, const struct value *list, size_t index,
                             struct place place) {
    const struct job_mark mark = job_mark(job);
    const struct value *pair = &list->items[index];
    const struct place item = place_item(job, place, index);
    if (pair->kind != VALUE_ARRAY || pair->count != 2)
        bind_fail(job, item, "must be a pair [x, y], but is %s", value_describe(job, pair));
    const int32_t x = read_coordinate(job, &pair->items[0], place_item(job, item, 0));
    const int32_t y = read_coordinate(job, &pair->items[1], place_item(job, item, 1));
    job_rewind(job, mark);
    return (struct site){x, y};
}

/* The list is respelt as it was rounded, so that a result shows the sites that it was made from. */
static const void *read_sites(struct job *job, struct value *list, struct place place) {
    struct site *sites = JOB_ARRAY(job, struct site, list->count);
    struct value rounded = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < list->count; i++) {
        sites[i] = read_site(job, list, i, place);
        value_add(job, &rounded, NULL,
                  VALUE_OF_ITEMS(job, VALUE_OF_NUMBER((double)sites[i].x / FEATURE_PARTS),
                                 VALUE_OF_NUMBER((double)sites[i].y / FEATURE_PARTS)));
    }
    *list = rounded;
    return list->count > 0 ? sites : NULL;
}

extern const struct value voronoi_biomes_json;

static const char *const placements[] = {"random", "jittered", NULL};
static const char *const metrics[] = {"euclidean", "manhattan", "chebyshev", "minkowski", NULL};
static const char *const grids[] = {"square", "hex", NULL};

static const struct parameter coordinate = {.type = PARAMETER_TYPE_NUMBER,
                                            BOUNDS(-FURTHEST_SITE, FURTHEST_SITE)};
static const struct parameter pair = {
    .type = PARAMETER_TYPE_JSON, BOUNDS(2, 2), .item = &coordinate};
static const struct parameter biome = {.type = PARAMETER_TYPE_JSON,
                                       .members = &voronoi_zones_members};

static const struct parameter parameters[] = {
    {"width", PARAMETER_INTEGER(struct voronoi_parameters, width), DEFAULT_INTEGER(512),
     BOUNDS(1, LONGEST_SIDE), .description = "How many samples a row has."},
    {"height", PARAMETER_INTEGER(struct voronoi_parameters, height), DEFAULT_INTEGER(512),
     BOUNDS(1, LONGEST_SIDE), .description = "How many rows there are."},
    {"count", PARAMETER_INTEGER(struct voronoi_parameters, count), DEFAULT_INTEGER(USUAL_COUNT),
     BOUNDS(1, MOST_SITES), .when = {"sites", BIT(PARAMETER_EMPTY)},
     .description = "How many sites to place."},
    {"placement", PARAMETER_CHOICE(struct voronoi_parameters, placement), DEFAULT_TEXT("random"),
     .choices = placements, .when = {"sites", BIT(PARAMETER_EMPTY)},
     .description = "Sites lie anywhere, or one in each box of a grid."},
    {"jitter", PARAMETER_NUMBER(struct voronoi_parameters, jitter), DEFAULT_NUMBER(0.8),
     BOUNDS(0, 1), .when = {"placement", BIT(PLACEMENT_JITTERED)},
     .description = "How much of its box a site may stray over."},
    {"sites", PARAMETER_JSON(struct voronoi_parameters, sites), .fallback = &VALUE_EMPTY_ARRAY,
     BOUNDS(0, MOST_SITES), .read = read_sites, .item = &pair,
     .description = "Your own sites [x, y], in place of count and placement. They are taken to "
                    "the nearest hundredth, and may repeat or lie off the map."},
    {"relaxation", PARAMETER_INTEGER(struct voronoi_parameters, relaxation),
     DEFAULT_INTEGER(RELAXATION_UNSTATED), BOUNDS(RELAXATION_UNSTATED, 50),
     .description = "Rounds of Lloyd's method, which evens out the cells. -1 is 2 rounds, or none "
                    "for your own sites."},
    {"metric", PARAMETER_CHOICE(struct voronoi_parameters, metric.kind), DEFAULT_TEXT("euclidean"),
     .choices = metrics,
     .description = "How the tilemaps and fields measure distance. Polygons, the graph and "
                    "relaxation are always Euclidean."},
    {"p", PARAMETER_NUMBER(struct voronoi_parameters, metric.power), DEFAULT_NUMBER(3),
     BOUNDS(1, 16), .when = {"metric", BIT(METRIC_MINKOWSKI)},
     .description = "Minkowski's power: 1 is manhattan, 2 euclidean, and more nears chebyshev."},
    {"grid", PARAMETER_CHOICE(struct voronoi_parameters, grid), DEFAULT_TEXT("square"),
     .choices = grids,
     .description = "The shape of a sample. With hex, odd rows lie half a unit further east."},
    {"biomes", PARAMETER_JSON(struct voronoi_parameters, biomes), .fallback = &voronoi_biomes_json,
     BOUNDS(1, 256), .read = voronoi_zones_read, .item = &biome,
     .description =
         "Rows {name, color, elevation, moisture}. A cell takes the first whose limits it is "
         "under: elevation 0.3 is the lowest 30% of the sites, and no limit is all. Optional: id "
         "(default: its index) and walkable."},
    {"region_size", PARAMETER_NUMBER(struct voronoi_parameters, region_size), DEFAULT_NUMBER(0.4),
     BOUNDS(0.01, 4),
     .description = "The size of highlands and of wet regions, as a share of the longer side."},
    {"island", PARAMETER_NUMBER(struct voronoi_parameters, island), DEFAULT_NUMBER(0.6),
     BOUNDS(0, 1), .description = "How strongly the lowest cells keep to the edge of the map."},
};

/* Pastels, so that the ink of sites and edges shows on every one. */
static uint32_t cell_color(uint32_t index) {
    return 0x707070 + ((uint32_t)hash_index(0, index) & 0x7f7f7f);
}

/* An HTTP thread may ask for this, so the names are written by hand and into one block. */
static void describe_cell(struct job *job, const void *context, struct layer *layer) {
    const struct voronoi_parameters *voronoi = context;
    const size_t count = partition_site_count(voronoi), name_size = sizeof "99999";
    _Static_assert(MOST_SITES - 1 <= 99999, "a name holds an index");
    struct legend_entry *entries = JOB_ARRAY(job, struct legend_entry, count);
    char *names = job_allocate_zeroed(job, count, name_size);
    for (uint32_t i = 0; i < count; i++) {
        char *name = names + (i + 1) * name_size - 1;
        for (uint32_t rest = i; rest > 0 || !*name; rest /= 10)
            *--name = (char)('0' + rest % 10);
        entries[i] = (struct legend_entry){i, name, cell_color(i), WALKABLE_UNSTATED};
    }
    layer_describe_land_cover(layer, (struct legend){entries, count});
    layer->hexagonal = voronoi->grid == VORONOI_GRID_HEX;
}

static struct legend biome_legend(const struct voronoi_parameters *voronoi) {
    return ((const struct voronoi_zones *)voronoi->biomes.parsed)->legend;
}

static void describe_biome(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    const struct voronoi_parameters *voronoi = context;
    layer_describe_land_cover(layer, biome_legend(voronoi));
    layer->hexagonal = voronoi->grid == VORONOI_GRID_HEX;
}

/* In units: the diagonal of the box that holds the map and every site. */
static double longest_distance(const struct voronoi_parameters *voronoi) {
    int64_t west = 0, east = voronoi->width * FEATURE_PARTS;
    int64_t north = 0, south = voronoi->height * FEATURE_PARTS;
    const struct site *sites = voronoi->sites.parsed;
    for (size_t i = 0; sites && i < voronoi->sites.value->count; i++) {
        west = integer_minimum(west, sites[i].x);
        east = integer_maximum(east, sites[i].x);
        north = integer_minimum(north, sites[i].y);
        south = integer_maximum(south, sites[i].y);
    }
    const double cost =
        metric_cost(voronoi->metric, (double)(east - west), (double)(south - north));
    return ceil(metric_distance(voronoi->metric, cost) / FEATURE_PARTS);
}

/* Its colours span what a usual cell holds, which is far less than it may. */
static void describe_field(struct job *job, const void *context, struct layer *layer) {
    const struct voronoi_parameters *voronoi = context;
    const float spacing = (float)partition_spacing(voronoi);
    const struct gradient_point colors[] = {{0, 0x14233c},
                                            {0.25F * spacing, 0x2a6f8a},
                                            {0.55F * spacing, 0x8fc7a8},
                                            {spacing, 0xfbf3d0}};
    layer_describe_field(layer, "", 0, longest_distance(voronoi), DECIMALS);
    layer_describe_colors(layer, job_copy(job, colors, sizeof colors), COUNT_OF(colors), false);
    layer->hexagonal = voronoi->grid == VORONOI_GRID_HEX;
}

static void describe_sites(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    (void)context;
    layer_describe_features(layer, SITE_INK);
}

static void describe_polygons(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    layer_describe_features_of_kinds(layer, biome_legend(context));
}

static void describe_delaunay(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    (void)context;
    layer_describe_graph(layer, GRAPH_INK);
}

static void generate(struct job *job, struct scene *scene) {
    const struct partition partition = partition_create(job, &scene->order);
    voronoi_add_rasters(job, scene, &partition);
    voronoi_add_shapes(job, scene, &partition);
}

/* Shapes alone need no sample, and sites may coincide: all that is sure is one sort a round. */
static uint64_t least_work(const void *context, const struct window *window) {
    (void)window;
    return partition_site_count(context) * (uint64_t)(1 + partition_rounds(context));
}

static const struct layer_definition layers[] = {
    [VORONOI_BIOME] = {"biome", LAYER_TILEMAP, "The biome of the nearest site.",
                       .describe = describe_biome},
    [VORONOI_CELL] = {"cell", LAYER_TILEMAP,
                      "The index of the nearest site; of several as near, the lowest.",
                      .describe = describe_cell},
    [VORONOI_DISTANCE] = {"distance", LAYER_FIELD, "How far off the nearest site is.",
                          .describe = describe_field},
    [VORONOI_BORDERS] = {"borders", LAYER_FIELD,
                         "How much further off the second nearest site is: 0 on a border.",
                         .describe = describe_field},
    [VORONOI_SITES] = {"sites", LAYER_FEATURES, "A point for each site, in the order of the ids.",
                       .describe = describe_sites, .properties = voronoi_site_properties},
    [VORONOI_POLYGONS] = {"polygons", LAYER_FEATURES,
                          "The Euclidean cell of each site, cut off at the edge of the map.",
                          .describe = describe_polygons, .properties = voronoi_polygon_properties},
    [VORONOI_DELAUNAY] = {"delaunay", LAYER_GRAPH,
                          "The Delaunay triangulation: it joins sites whose Euclidean cells meet.",
                          .describe = describe_delaunay},
};

extern const struct value voronoi_board_json, voronoi_mosaic_json, voronoi_examples_json;

static const struct preset_definition presets[] = {
    {"board", &voronoi_board_json},
    {"mosaic", &voronoi_mosaic_json},
};

const struct generator voronoi_generator = {
    .name = "voronoi",
    .summary = "A map cut into the cells of its nearest sites, which group into biomes.",
    .version = 1,
    .stable = true,
    .parameters = PARAMETER_TABLE(parameters, struct voronoi_parameters),
    .layers = layers,
    .layer_count = COUNT_OF(layers),
    .presets = presets,
    .preset_count = COUNT_OF(presets),
    .examples = &voronoi_examples_json,
    .least_work = least_work,
    .generate = generate,
    .painter = {voronoi_paint_board, .shows = BIT(VORONOI_BIOME) | BIT(VORONOI_SITES)},
};
