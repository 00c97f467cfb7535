/* forest: a plot that is sown with seedlings and left to grow.
 *
 * Method: zones of influence (Weiner, Stoll, Muller-Landau and Jasentuliyana, 2001), on a grid.
 * Each year a tree grows by what it wins of the ground under its crown, may die of crowding or of
 * age, and once mature drops seeds, which take root in gaps. Guarantee: while a stand thins, its
 * density falls as its mean size grows. Asymmetric competition leaves sizes less equal than
 * symmetric does, and kills the small sooner. */
#include "generators/nature/forest/forest.h"

#include "generators/draw/crowns.h"
#include "generators/nature/forest/report.h"
#include "generators/nature/turf.h"

#include <math.h>

enum { LAYER_TREES, LAYER_HISTORY, LAYER_CANOPY };
enum { DECIMALS = 2, FLOOR_COLOR = 0x9fb06a };

static void describe_trees(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    const struct forest_parameters *forest = context;
    const struct silvics *silvics = forest->species.parsed;
    layer_describe_features_of_kinds(layer, silvics->table.legend);
}

static void describe_history(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    (void)context;
    layer_describe_records(layer);
}

static void describe_canopy(struct job *job, const void *context, struct layer *layer) {
    const struct forest_parameters *forest = context;
    const struct silvics *silvics = forest->species.parsed;
    const double top = ceil(silvics->most_height);
    const struct gradient_point colors[] = {
        {0, 0xe4e0c0}, {(float)top / 2, 0x5f9a4a}, {(float)top, 0x14402e}};
    layer_describe_field(layer, "m", 0, top, DECIMALS);
    layer_describe_colors(layer, job_copy(job, colors, sizeof colors), COUNT_OF(colors), false);
}

static void generate(struct job *job, struct scene *scene) {
    const struct forest_parameters *forest = scene->order.parameters;
    const struct stand *stand = stand_get(job, forest, scene->order.seed);
    if (scene_wants(scene, LAYER_TREES))
        report_trees(job, forest, stand, &scene->layers[LAYER_TREES]);
    if (scene_wants(scene, LAYER_HISTORY))
        report_history(job, forest, stand, &scene->layers[LAYER_HISTORY]);
    if (scene_wants(scene, LAYER_CANOPY))
        report_canopy(job, forest, stand, scene_add_layer(job, scene, LAYER_CANOPY));
    if (scene->order.wants_stats)
        report_stats(job, stand, scene);
}

static uint64_t least_work(const void *context, const struct window *window) {
    (void)window;
    return stand_least_work(context);
}

/* It reads the stand itself, since features do not tell all that a crown's look follows from. */
static void paint(struct job *job, struct picture *picture) {
    const struct order *order = &picture->scene->order;
    const struct forest_parameters *forest = order->parameters;
    const struct stand *stand = stand_get(job, forest, order->seed);
    struct plant *plants = JOB_ARRAY(job, struct plant, stand->count);
    for (size_t i = 0; i < stand->count; i++)
        plants[i] = stand_plant(forest->species.parsed, &stand->trees[i]);
    turf_paint(job, picture, FLOOR_COLOR, NULL);
    crowns_paint(job, picture, plants, stand->count, &picture->scene->layers[LAYER_TREES].legend);
}

static const struct property_definition tree_properties[] = {
    PLANT_PROPERTIES, {"age", VALUE_NUMBER}, {0}};

static const struct layer_definition layers[] = {
    [LAYER_TREES] = {"trees", LAYER_FEATURES,
                     "The living trees: each one's species, the radius of its crown, its height "
                     "and its age. A tree keeps its id from year to year.",
                     .describe = describe_trees, .properties = tree_properties},
    [LAYER_HISTORY] = {"history", LAYER_RECORDS,
                       "A row for each year: the stand's density and sizes, births and deaths.",
                       .describe = describe_history},
    [LAYER_CANOPY] = {"canopy", LAYER_FIELD, "The height of the highest crown, or 0 in a gap.",
                      .on_request = true, .describe = describe_canopy},
};

extern const struct value forest_plantation_json, forest_examples_json;

static const struct preset_definition presets[] = {{"plantation", &forest_plantation_json}};

const struct generator forest_generator = {
    .name = "forest",
    .summary = "A stand of trees that grow, compete, seed and die over the years.",
    .version = 1,
    .stable = true,
    .parameters = PARAMETER_TABLE(forest_parameter_rows, struct forest_parameters),
    .layers = layers,
    .layer_count = COUNT_OF(layers),
    .presets = presets,
    .preset_count = COUNT_OF(presets),
    .examples = &forest_examples_json,
    .least_work = least_work,
    .generate = generate,
    .painter = {paint, .shows = BIT(LAYER_TREES)},
};
