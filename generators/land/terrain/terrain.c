/* terrain: endless ground in metres, cut into regions that have their own trees and rocks.
 *
 * Method: with height bands, fractal Perlin noise passes through the user's height curve, which
 * decides how much is sea, plain and mountain, and the bands then name each height. A sketch, if
 * there is one, steers the noise first. With Voronoi cells or a stack of layers the regions come
 * first: each biome's depth and deviation are blended across its borders, and scale the same noise.
 * Guarantee: a sample depends on its position and step alone. A band holds its elevation as served,
 * and heights are continuous where biomes meet. */
#include "generators/land/terrain/terrain.h"

#include "generators/algo/curve.h"
#include "generators/draw/relief.h"
#include "generators/land/terrain/bands.h"
#include "generators/land/terrain/ground.h"
#include "generators/land/terrain/guide.h"
#include "generators/land/terrain/map.h"
#include "generators/land/terrain/objects.h"
#include "generators/land/terrain/stack.h"
#include "generators/model/bind.h"

enum { OBJECTS_MAX_STEP = 4, OBJECT_WORK = 100 };

#define WITH_BANDS .when = {"regions", BIT(TERRAIN_BANDS)}
#define WITH_BIOMES .when = {"regions", BIT(TERRAIN_VORONOI) | BIT(TERRAIN_STACK)}

static const char *const region_methods[] = {"bands", "voronoi", "stack", NULL};

extern const struct value terrain_curve_json, terrain_bands_json, terrain_biomes_json,
    terrain_stack_json;

static const void *read_curve(struct job *job, struct value *points, struct place place) {
    return curve_read(job, points, BANDS_HEIGHT_LIMIT, place);
}

static const struct parameter height = {.type = PARAMETER_TYPE_NUMBER,
                                        BOUNDS(-BANDS_HEIGHT_LIMIT, BANDS_HEIGHT_LIMIT)};
static const struct parameter curve_point = {
    .type = PARAMETER_TYPE_JSON, BOUNDS(2, 2), .item = &height};
static const struct parameter band = {.type = PARAMETER_TYPE_JSON, .members = &bands_members};

static const struct parameter parameters[] = {
    {"wavelength", PARAMETER_NUMBER(struct terrain_parameters, fractal.wavelength),
     DEFAULT_NUMBER(2048), BOUNDS(1, 1e9), .unit = "m",
     .description = "The size of the largest land forms."},
    {"octaves", PARAMETER_INTEGER(struct terrain_parameters, fractal.octaves), DEFAULT_INTEGER(11),
     BOUNDS(1, FRACTAL_MOST_OCTAVES),
     .description = "How many ever finer levels of detail there are."},
    {"lacunarity", PARAMETER_NUMBER(struct terrain_parameters, fractal.lacunarity),
     DEFAULT_NUMBER(2), BOUNDS(1, 4),
     .description = "How many times finer each level is than the last."},
    {"gain", PARAMETER_NUMBER(struct terrain_parameters, fractal.gain), DEFAULT_NUMBER(0.48),
     BOUNDS(0, 1),
     .description = "The height of each level as a share of the last. More is rougher."},
    {"fractal", PARAMETER_CHOICE(struct terrain_parameters, fractal.shape), DEFAULT_TEXT("fbm"),
     .choices = noise_fractal_names,
     .description = "Rolling ground, sharp ridges, or rounded hills between creases."},
    {"warp", PARAMETER_NUMBER(struct terrain_parameters, fractal.warp), DEFAULT_NUMBER(0),
     BOUNDS(0, 1e6), .unit = "m",
     .description = "The most that the ground is pushed sideways, which bends coasts and ridges."},
    {"regions", PARAMETER_CHOICE(struct terrain_parameters, regions), DEFAULT_TEXT("bands"),
     .choices = region_methods,
     .description = "Height bands; or biomes with their own heights, in Voronoi cells or from a "
                    "stack of layers."},
    {"curve", PARAMETER_JSON(struct terrain_parameters, curve), .fallback = &terrain_curve_json,
     BOUNDS(2, 64), .read = read_curve, .item = &curve_point, WITH_BANDS,
     .description = "Points [noise, metres] of a smooth curve that never overshoots them. Noise "
                    "rises from -1 to 1, and two thirds of the ground lies within 0.2 of 0."},
    {"bands", PARAMETER_JSON(struct terrain_parameters, bands), .fallback = &terrain_bands_json,
     BOUNDS(1, TERRAIN_MOST_REGIONS), .read = bands_read, .item = &band, WITH_BANDS,
     .description =
         "Regions from the lowest up: {name, color, below}, where the last has no below. "
         "Optional: id (default: its index), walkable and objects."},
    {"sketch", PARAMETER_IMAGE(struct terrain_parameters, sketch), BOUNDS(1, 1024), WITH_BANDS,
     .description =
         "A rough map to follow: bright is high, dark is sea. In rows of text, # is land, . is "
         "sea, and 0 to 9 are heights. It runs two wavelengths east from the origin."},
    {"biomes", PARAMETER_JSON(struct terrain_parameters, biomes), .fallback = &terrain_biomes_json,
     BOUNDS(1, TERRAIN_MOST_REGIONS), .read = terrain_biomes_read, .item = &terrain_biome_item,
     WITH_BIOMES,
     .description = "Regions as {name, color, depth, deviation}: the mean height above sea level "
                    "and its standard deviation, in metres. Optional: weight (default 1), edge, "
                    "shore, id, walkable and objects."},
    {"cell_size", PARAMETER_NUMBER(struct terrain_parameters, cells.size), DEFAULT_NUMBER(1200),
     BOUNDS(4, 1e7), .unit = "m", .when = {"regions", BIT(TERRAIN_VORONOI)},
     .description = "How far apart the cells' sites lie, on average."},
    {"bend", PARAMETER_NUMBER(struct terrain_parameters, cells.bend), DEFAULT_NUMBER(0.7),
     BOUNDS(0, 2), .when = {"regions", BIT(TERRAIN_VORONOI)},
     .description = "How much the cells' borders wander. With 0 they are straight."},
    {"stack", PARAMETER_LIST(struct terrain_parameters, stack), .fallback = &terrain_stack_json,
     BOUNDS(1, TERRAIN_MOST_LAYERS), .read = terrain_stack_read, .item = &terrain_layer_item,
     .when = {"regions", BIT(TERRAIN_STACK)},
     .description = "The layers in order, from zoom, fuzzy, island, biomes, edge and smooth. Each "
                    "zoom or fuzzy doubles the size of all that came before."},
    {"grain", PARAMETER_INTEGER(struct terrain_parameters, grain), DEFAULT_INTEGER(8),
     BOUNDS(1, 4096), .unit = "m", WITH_BIOMES,
     .description = "The finest detail of the biomes' borders, and the stack's last cell."},
    {"blend", PARAMETER_INTEGER(struct terrain_parameters, blend), DEFAULT_INTEGER(32),
     BOUNDS(0, 64), WITH_BIOMES,
     .description = "How many grains to each side of a border the heights blend."},
    {"object_spacing", PARAMETER_NUMBER(struct terrain_parameters, object_spacing),
     DEFAULT_NUMBER(5), BOUNDS(1, 200), .unit = "m",
     .description = "The least distance between two objects."},
};

static void check(struct job *job, const void *context) {
    const struct terrain_parameters *terrain = context;
    if (terrain->sketch.parsed)
        guide_check(job, terrain->sketch.parsed, place_of("sketch"));
}

static void describe_objects(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    const struct terrain_species *species = &terrain_regions_of(context)->species;
    if (species->count > 0)
        layer_describe_features_of_kinds(layer, terrain_species_legend(species));
    else
        layer_describe_features(layer, 0);
}

static void add_objects(struct job *job, struct scene *scene) {
    const struct order *order = &scene->order;
    struct layer *layer = &scene->layers[TERRAIN_OBJECTS];
    const struct terrain_objects objects =
        terrain_objects_in(job, order->parameters, order->seed, poisson_box_of(&order->window, 0));
    for (size_t i = 0; i < objects.count; i++) {
        job_spend(job, OBJECT_WORK);
        feature_list_add(job, &layer->features,
                         plant_feature(job, &objects.items[i], &layer->legend, true));
    }
}

/* The scene's own layer keeps its description, which has the request's colours. */
static void adopt(struct layer *layer, const struct layer *made) {
    layer->width = made->width;
    layer->height = made->height;
    layer->samples = made->samples;
}

static void generate(struct job *job, struct scene *scene) {
    const struct order *order = &scene->order;
    if (scene_wants(scene, TERRAIN_OBJECTS))
        add_objects(job, scene);
    if (order->layers == BIT(TERRAIN_OBJECTS) && !order->wants_stats)
        return;
    const struct terrain_ground ground = terrain_ground_of(
        job, order->parameters, order->seed, order->window, scene_wants(scene, TERRAIN_REGION));
    adopt(&scene->layers[TERRAIN_ELEVATION], &ground.elevation);
    adopt(&scene->layers[TERRAIN_REGION], &ground.region);
    if (order->wants_stats)
        scene_add_height_stats(job, scene, &ground.elevation);
}

static uint64_t least_work(const void *context, const struct window *window) {
    return terrain_ground_work(context, window);
}

static const struct property_definition object_properties[] = {PLANT_PROPERTIES, {0}};

static const struct layer_definition layers[] = {
    [TERRAIN_ELEVATION] = {"elevation", LAYER_FIELD,
                           "The ground or the sea bed, in metres above sea level.",
                           .describe = terrain_describe_elevation},
    [TERRAIN_REGION] = {"region", LAYER_TILEMAP, "Each sample's height band or biome.",
                        .describe = terrain_describe_region},
    [TERRAIN_OBJECTS] = {"objects", LAYER_FEATURES,
                         "Each region's own trees and rocks, as points on the ground.",
                         .on_request = true, .describe = describe_objects,
                         .max_step = OBJECTS_MAX_STEP, .properties = object_properties,
                         .overlay = terrain_paint_objects},
};

extern const struct value terrain_islands_json, terrain_highlands_json, terrain_desert_json,
    terrain_examples_json;

static const struct preset_definition presets[] = {
    {"islands", &terrain_islands_json},
    {"highlands", &terrain_highlands_json},
    {"desert", &terrain_desert_json},
};

const struct generator terrain_generator = {
    .name = "terrain",
    .summary = "Endless ground from noise, cut into height bands or biomes, with trees and rocks.",
    .version = 1,
    .stable = true,
    .endless = true,
    .max_step = 1 << 17,
    .parameters = PARAMETER_TABLE(parameters, struct terrain_parameters),
    .layers = layers,
    .layer_count = COUNT_OF(layers),
    .presets = presets,
    .preset_count = COUNT_OF(presets),
    .examples = &terrain_examples_json,
    .check = check,
    .least_work = least_work,
    .generate = generate,
    .painter = {terrain_paint_map, .reads = BIT(TERRAIN_ELEVATION),
                .shows = BIT(TERRAIN_ELEVATION) | BIT(TERRAIN_REGION), .margin = RELIEF_MARGIN},
};
