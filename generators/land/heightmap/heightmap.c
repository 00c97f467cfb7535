/* heightmap: a finite piece of fractal ground, seen from above or from the side.
 *
 * Method: subdivision (subdivide.h) makes the ground, which is stretched to its relief and perhaps
 * shaped into an island. Rain (rain.h) and then sliding (talus.h) may erode it. The side view does
 * all this to a single row.
 * Guarantee: the ground's Hurst exponent follows 1 - roughness, and erosion changes the sum of the
 * served elevations by nothing at all. */
#include "generators/land/heightmap/heightmap.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/draw/relief.h"
#include "generators/land/heightmap/parameters.h"
#include "generators/land/heightmap/rain.h"
#include "generators/land/heightmap/side.h"
#include "generators/land/heightmap/talus.h"
#include "generators/land/heightmap/top.h"

#include <math.h>

enum { LONGEST_SIDE = 16385, DECIMALS = 2, CELL_WORK = 2 };
enum { PROFILE_COLOR = 0x2b2118 };

#define USUAL_STEEPNESS 0.37 /* smooth ground's relief, over the width of its largest forms */
#define ROUGHNESS_RELIEF 0.3 /* at about twice this, slopes would not grow with roughness */

#define WITH(kind) .when = {"erosion", BIT(kind) | BIT(HEIGHTMAP_BOTH)}

static const char *const methods[] = {"midpoint", "diamond-square", "divide-and-perturb", NULL};
static const char *const views[] = {"top", "side", NULL};
static const char *const erosions[] = {"none", "hydraulic", "thermal", "both", NULL};

static const struct parameter parameters[] = {
    {"width", PARAMETER_INTEGER(struct heightmap_parameters, width), DEFAULT_INTEGER(513),
     BOUNDS(1, LONGEST_SIDE), .description = "Cells in a row. A cell is a metre wide."},
    {"height", PARAMETER_INTEGER(struct heightmap_parameters, height), DEFAULT_INTEGER(513),
     BOUNDS(1, LONGEST_SIDE), .description = "Rows of cells."},
    {"method", PARAMETER_CHOICE(struct heightmap_parameters, subdivision.method),
     DEFAULT_TEXT("diamond-square"), .choices = methods,
     .description = "How the ground is subdivided. Midpoint displacement leaves square creases, "
                    "and divide-and-perturb triangular facets."},
    {"roughness", PARAMETER_NUMBER(struct heightmap_parameters, subdivision.roughness),
     DEFAULT_NUMBER(0.05), BOUNDS(0, 1),
     .description = "The surface's fractal dimension, less 2. At 0 each level displaces half as "
                    "far as the last, and at 1 just as far."},
    {"levels", PARAMETER_INTEGER(struct heightmap_parameters, subdivision.levels),
     DEFAULT_INTEGER(0), BOUNDS(0, 14),
     .description = "How often the ground is subdivided. Its largest forms are 2^levels cells "
                    "wide. 0 makes them up to half the longer side, or a quarter for an island."},
    {"view", PARAMETER_CHOICE(struct heightmap_parameters, view), DEFAULT_TEXT("top"),
     .choices = views, .description = "A map from above, or one profile as a platformer's tiles."},
    {"relief", PARAMETER_NUMBER(struct heightmap_parameters, relief), DEFAULT_NUMBER(0),
     BOUNDS(0, 10000), .unit = "m", .when = {"view", BIT(HEIGHTMAP_TOP)},
     .description = "From the lowest ground to the highest, before erosion. 0 suits it to the "
                    "size of the largest forms, and is less for rough ground."},
    {"rise", PARAMETER_NUMBER(struct heightmap_parameters, rise), DEFAULT_NUMBER(0), BOUNDS(0, 1),
     .when = {"view", BIT(HEIGHTMAP_SIDE)},
     .description = "The same, as a share of the tiles' height. 0 is as for relief, up to a half."},
    {"sea", PARAMETER_NUMBER(struct heightmap_parameters, sea), DEFAULT_NUMBER(0.3), BOUNDS(0, 1),
     .description = "The share of that range which lies below sea level."},
    {"island", PARAMETER_BOOLEAN(struct heightmap_parameters, island), DEFAULT_BOOLEAN(false),
     .description = "Lowers the ground toward the edges, where it meets the sea's floor."},
    {"erosion", PARAMETER_CHOICE(struct heightmap_parameters, erosion), DEFAULT_TEXT("none"),
     .choices = erosions,
     .description = "Rain carves valleys and lays down plains; heat crumbles cliffs into talus."},
    {"rain", PARAMETER_NUMBER(struct heightmap_parameters, rain), DEFAULT_NUMBER(1),
     BOUNDS(0.05, 16), WITH(HEIGHTMAP_HYDRAULIC),
     .description = "How deep the streams cut. With more, more of the low ground is buried."},
    {"talus", PARAMETER_NUMBER(struct heightmap_parameters, talus), DEFAULT_NUMBER(35),
     BOUNDS(1, 85), .unit = "degrees", WITH(HEIGHTMAP_THERMAL),
     .description = "The steepest slope at which loose rock rests."},
    {"passes", PARAMETER_INTEGER(struct heightmap_parameters, passes), DEFAULT_INTEGER(20),
     BOUNDS(1, 1000), WITH(HEIGHTMAP_THERMAL), .description = "How often loose rock slides."},
};

static int64_t longer_side(const struct heightmap_parameters *map) {
    return map->view == HEIGHTMAP_TOP ? integer_maximum(map->width, map->height) : map->width;
}

/* With forms as large as itself, an island would be a plain dome. */
static struct subdivision subdivision_of(const struct heightmap_parameters *map) {
    struct subdivision subdivision = map->subdivision;
    const int halvings = 63 - __builtin_clzll((uint64_t)longer_side(map));
    if (subdivision.levels == 0)
        subdivision.levels = integer_maximum(halvings - 1 - map->island, 1);
    return subdivision;
}

/* In whole metres. Rough ground would be all cliff, so it gives up some of its height. */
static double usual_relief(const struct heightmap_parameters *map) {
    const double form =
        (double)integer_minimum(longer_side(map), INT64_C(1) << subdivision_of(map).levels);
    return ceil(USUAL_STEEPNESS *
                maths_pow(form, 1 - ROUGHNESS_RELIEF * map->subdivision.roughness));
}

static double relief_of(const struct heightmap_parameters *map) {
    const double height = (double)map->height;
    if (map->view == HEIGHTMAP_TOP)
        return map->relief > 0 ? map->relief : usual_relief(map);
    return map->rise > 0 ? map->rise * height : maths_clamp(usual_relief(map), 0, height / 2);
}

static struct tray_levels levels_of(const struct heightmap_parameters *map) {
    const double relief = relief_of(map);
    const double ceiling = floor(relief * TRAY_CENTIMETRES + 0.5);
    return (struct tray_levels){(int32_t)ceiling, (int32_t)floor(ceiling * map->sea + 0.5)};
}

static size_t rows_of_ground(const struct heightmap_parameters *map) {
    return map->view == HEIGHTMAP_TOP ? (size_t)map->height : 1;
}

static void describe_elevation(struct job *job, const void *map, struct layer *layer) {
    (void)job;
    const struct tray_levels levels = levels_of(map);
    layer_describe_field(layer, "m", (double)-levels.sea / TRAY_CENTIMETRES,
                         (double)(levels.ceiling - levels.sea) / TRAY_CENTIMETRES, DECIMALS);
}

static void describe_tiles(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    const struct heightmap_parameters *map = context;
    if (map->view == HEIGHTMAP_TOP)
        layer_describe_land_cover(layer, heightmap_top_legend);
    else
        layer_describe_tilemap(layer, heightmap_side_legend);
}

static void describe_deposit(struct job *job, const void *map, struct layer *layer) {
    const double relief = (double)levels_of(map).ceiling / TRAY_CENTIMETRES;
    const float much = (float)(relief + 1) / 8;
    const struct gradient_point colors[] = {{-much, 0x9c3d22}, {0, 0xf4f1ea}, {much, 0x22628f}};
    layer_describe_field(layer, "m", -relief, relief, DECIMALS);
    layer_describe_colors(layer, job_copy(job, colors, sizeof colors), COUNT_OF(colors), false);
}

static void describe_profile(struct job *job, const void *map, struct layer *layer) {
    (void)job;
    (void)map;
    layer_describe_features(layer, PROFILE_COLOR);
}

static struct tray erode(struct job *job, const struct order *order, const struct tray *fresh) {
    const struct heightmap_parameters *map = order->parameters;
    if (map->erosion == HEIGHTMAP_NONE)
        return *fresh;
    const struct tray tray =
        map->erosion & HEIGHTMAP_HYDRAULIC
            ? rain_erode(job, fresh, hash_purpose(order->seed, "rain"), map->rain)
            : tray_copy(job, fresh);
    if (map->erosion & HEIGHTMAP_THERMAL)
        talus_slide(job, &tray, talus_slope(&tray, map->talus), 1, map->passes);
    tray_settle(job, &tray);
    return tray;
}

/* A row of the tray in metres, above `base` or else above sea level. */
static void measure_row(const struct tray *tray, const struct tray *base, size_t row,
                        float *metres) {
    const double scale = 1.0 / TRAY_CENTIMETRES / tray->grains_a_centimetre;
    for (size_t i = 0; i < tray->width; i++)
        metres[i] = (float)(scale * (tray_row(tray, row)[i] -
                                     (base ? tray_row(base, row)[i] : tray->sea_level)));
}

/* A tray of one row fills every row of the field. */
static void add_field(struct job *job, struct scene *scene, size_t layer, const struct tray *tray,
                      const struct tray *base) {
    const struct layer *field = scene_add_layer(job, scene, layer);
    float *metres = JOB_ARRAY(job, float, field->width);
    for (size_t row = 0; row < field->height; row++) {
        job_spend(job, CELL_WORK * field->width);
        if (row < tray->height)
            measure_row(tray, base, row, metres);
        field_store(job, field, 0, row, metres, field->width);
    }
}

static void add_tiles(struct job *job, struct scene *scene, const struct tray *tray,
                      const struct tray *fresh) {
    const struct heightmap_parameters *map = scene->order.parameters;
    const struct layer *elevation = &scene->layers[HEIGHTMAP_ELEVATION];
    const struct layer *tiles = scene_add_layer(job, scene, HEIGHTMAP_TILES);
    if (map->view == HEIGHTMAP_TOP) {
        heightmap_top_fill(job, elevation, tiles);
        return;
    }
    float *deposits = JOB_ARRAY(job, float, tray->width);
    measure_row(tray, fresh, 0, deposits);
    heightmap_side_fill(job, elevation, deposits, tiles);
}

/* Through the samples, or from the side through the middle of each column of tiles. */
static void add_profile(struct job *job, struct scene *scene) {
    const struct heightmap_parameters *map = scene->order.parameters;
    const struct layer *elevation = &scene->layers[HEIGHTMAP_ELEVATION];
    const size_t row = elevation->height / 2, count = elevation->width;
    const bool from_above = map->view == HEIGHTMAP_TOP;
    struct vertex *vertices = JOB_ARRAY(job, struct vertex, count);
    job_spend(job, CELL_WORK * count);
    for (size_t i = 0; i < count; i++) {
        const double height = field_row(elevation, row)[i];
        const double x = from_above ? (double)i : (double)i + 0.5;
        const double y =
            from_above ? (double)row : heightmap_side_y(elevation, elevation->height, height);
        vertices[i] = (struct vertex){(int32_t)feature_parts(x), (int32_t)feature_parts(y),
                                      (int32_t)feature_parts(height)};
    }
    feature_list_add(job, &scene->layers[HEIGHTMAP_PROFILE].features,
                     (struct feature){.id = "profile",
                                      .type = count > 1 ? GEOMETRY_LINE : GEOMETRY_POINT,
                                      .paths = job_copy(job, &(struct path){vertices, count},
                                                        sizeof(struct path)),
                                      .path_count = 1,
                                      .has_heights = from_above,
                                      .anchor = vertices[0],
                                      .properties = VALUE_EMPTY_OBJECT});
}

static void add_material_stats(struct job *job, struct scene *scene, const struct tray *tray,
                               const struct tray *fresh) {
    int64_t eroded = 0, deposited = 0;
    job_spend(job, tray->width * tray->height);
    for (size_t i = 0; i < tray->width * tray->height; i++) {
        eroded += integer_maximum(fresh->cells[i] - tray->cells[i], 0);
        deposited += integer_maximum(tray->cells[i] - fresh->cells[i], 0);
    }
    const int64_t amounts[] = {tray_total(job, tray), eroded, deposited};
    static const char *const names[] = {"material", "eroded", "deposited"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const int64_t centimetres = amounts[i] / tray->grains_a_centimetre;
        scene_add_stat(job, scene, names[i], (double)centimetres / TRAY_CENTIMETRES);
    }
}

static void generate(struct job *job, struct scene *scene) {
    const struct order *order = &scene->order;
    const struct heightmap_parameters *map = order->parameters;
    const struct tray fresh =
        tray_from(job, subdivision_of(map), hash_purpose(order->seed, "ground"), (size_t)map->width,
                  rows_of_ground(map), levels_of(map), map->island);
    const struct tray tray = erode(job, order, &fresh);
    add_field(job, scene, HEIGHTMAP_ELEVATION, &tray, NULL);
    if (scene_wants(scene, HEIGHTMAP_TILES))
        add_tiles(job, scene, &tray, &fresh);
    if (scene_wants(scene, HEIGHTMAP_DEPOSIT))
        add_field(job, scene, HEIGHTMAP_DEPOSIT, &tray, &fresh);
    if (scene_wants(scene, HEIGHTMAP_PROFILE))
        add_profile(job, scene);
    if (order->wants_stats) {
        scene_add_height_stats(job, scene, &scene->layers[HEIGHTMAP_ELEVATION]);
        add_material_stats(job, scene, &tray, &fresh);
    }
}

static uint64_t least_work(const void *context, const struct window *window) {
    const struct heightmap_parameters *map = context;
    const size_t cells = window->width * rows_of_ground(map);
    return CELL_WORK * window->width * window->height +
           (map->erosion & HEIGHTMAP_HYDRAULIC ? RAIN_CELL_WORK * cells : 0) +
           (map->erosion & HEIGHTMAP_THERMAL ? TALUS_CELL_WORK * cells * (uint64_t)map->passes : 0);
}

static void paint(struct job *job, struct picture *picture) {
    const struct heightmap_parameters *map = picture->scene->order.parameters;
    (map->view == HEIGHTMAP_TOP ? heightmap_top_paint : heightmap_side_paint)(job, picture);
}

static const struct layer_definition layers[] = {
    [HEIGHTMAP_ELEVATION] = {"elevation", LAYER_FIELD,
                             "Metres above sea level. In the side view, every row is the profile.",
                             .describe = describe_elevation},
    [HEIGHTMAP_TILES] = {"tiles", LAYER_TILEMAP,
                         "The ground's cover; or from the side, sky, water and solid ground.",
                         .describe = describe_tiles},
    [HEIGHTMAP_DEPOSIT] = {"deposit", LAYER_FIELD,
                           "What erosion has laid down, or if negative taken away, in metres.",
                           .on_request = true, .describe = describe_deposit},
    [HEIGHTMAP_PROFILE] = {"profile", LAYER_FEATURES,
                           "The surface as a line: over the tiles of the side view, or else along "
                           "the middle row, with heights.",
                           .on_request = true, .describe = describe_profile},
};

extern const struct value heightmap_island_json, heightmap_mountains_json,
    heightmap_platformer_json, heightmap_examples_json;

static const struct preset_definition presets[] = {
    {"island", &heightmap_island_json},
    {"mountains", &heightmap_mountains_json},
    {"platformer", &heightmap_platformer_json},
};

const struct generator heightmap_generator = {
    .name = "heightmap",
    .summary = "Fractal ground of any size by subdivision, with erosion, islands and a side view.",
    .version = 1,
    .stable = true,
    .parameters = PARAMETER_TABLE(parameters, struct heightmap_parameters),
    .layers = layers,
    .layer_count = COUNT_OF(layers),
    .presets = presets,
    .preset_count = COUNT_OF(presets),
    .examples = &heightmap_examples_json,
    .least_work = least_work,
    .generate = generate,
    .painter = {paint, .reads = BIT(HEIGHTMAP_ELEVATION) | BIT(HEIGHTMAP_TILES),
                .shows = BIT(HEIGHTMAP_ELEVATION) | BIT(HEIGHTMAP_TILES), .margin = RELIEF_MARGIN},
};
