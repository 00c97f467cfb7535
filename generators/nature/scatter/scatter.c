/* scatter: endless points, each a plant or a rock of some species.
 *
 * Method: Poisson-disk points (algo/poisson.h), alone or in linked groups, or else normal clusters.
 * Noise, an image, an area and zones then only take points away, and weights give each its species.
 * Guarantee: a point depends on its place alone, and with the method `poisson` no two are nearer
 * than `radius`, whatever else is set. */
#include "generators/nature/scatter/scatter.h"

#include "generators/base/hash.h"
#include "generators/model/bind.h"
#include "generators/nature/scatter/painter.h"
#include "generators/nature/scatter/planting.h"

#include <math.h>

enum { LAYER_POINTS, LAYER_DENSITY };
enum { DECIMALS = 3, FEATURE_WORK = 100, DEGREES = 360 };

static void check(struct job *job, const void *context) {
    const struct scatter_parameters *scatter = context;
    if (scatter->method == SCATTER_POISSON && scatter->group_radius > 0 &&
        scatter->group_radius <= scatter->radius)
        bind_fail(job, place_of("group_radius"),
                  "must be 0 or more than the radius of %g, or nothing could stand beside a tree",
                  scatter->radius);
    if (scatter->image.parsed)
        image_check_levels(job, scatter->image.parsed,
                           "# for all, . for none, or a share from 0 to 9", place_of("image"));
}

static void describe_points(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    const struct scatter_parameters *scatter = context;
    const struct community *community = scatter->species.parsed;
    layer_describe_features_of_kinds(layer, community->table.legend);
}

static void describe_density(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    (void)context;
    static const struct gradient_point colors[] = {{0, 0xe4dcb4}, {1, 0x9db56a}};
    layer_describe_field(layer, "", 0, 1, DECIMALS);
    layer_describe_colors(layer, colors, COUNT_OF(colors), false);
}

static void fill_density(struct job *job, const struct block *block, const void *context) {
    const struct scene *scene = context;
    const struct window *window = &block->window;
    const struct habitat habitat =
        habitat_create(job, scene->order.parameters, scene->order.seed, poisson_box_of(window, 0));
    float *shares = JOB_ARRAY(job, float, window->width);
    for (size_t row = 0; row < window->height; row++) {
        job_spend(job, habitat.work * window->width);
        for (size_t i = 0; i < window->width; i++)
            shares[i] =
                (float)habitat_share(job, &habitat, window_column_x(window, i) * FEATURE_PARTS,
                                     window_row_y(window, row) * FEATURE_PARTS);
        field_store(job, &scene->layers[LAYER_DENSITY], block->column, block->row + row, shares,
                    window->width);
    }
}

static void add_points(struct job *job, const struct planting *planting, struct layer *layer) {
    struct feature *features = JOB_ARRAY(job, struct feature, planting->count);
    for (size_t i = 0; i < planting->count; i++) {
        job_spend(job, FEATURE_WORK);
        const struct plant *plant = &planting->plants[i];
        features[i] = plant_feature(job, plant, &layer->legend, false);
        value_add(job, &features[i].properties, "angle",
                  VALUE_OF_COUNT(hash_index(plant->key, DRAW_ANGLE) % DEGREES));
        if (planting->groups)
            value_add(job, &features[i].properties, "group", VALUE_OF_TEXT(planting->groups[i]));
    }
    layer->features = (struct feature_list){features, planting->count};
}

static void add_stats(struct job *job, struct scene *scene, size_t count) {
    const struct window *window = &scene->order.window;
    const double step = (double)window->step;
    const double hectares = (double)window->width * (double)window->height * step * step / 1e4;
    scene_add_stat(job, scene, "count", (double)count);
    scene_add_stat(job, scene, "density", floor((double)count / hectares * 1e3 + 0.5) / 1e3);
}

static void generate(struct job *job, struct scene *scene) {
    const struct order *order = &scene->order;
    if (scene_wants(scene, LAYER_DENSITY)) {
        scene_add_layer(job, scene, LAYER_DENSITY);
        window_for_blocks(job, order->window, fill_density, scene);
    }
    if (!scene_wants(scene, LAYER_POINTS) && !order->wants_stats)
        return;
    const struct planting planting =
        planting_create(job, order->parameters, order->seed, poisson_box_of(&order->window, 0));
    if (scene_wants(scene, LAYER_POINTS))
        add_points(job, &planting, &scene->layers[LAYER_POINTS]);
    if (order->wants_stats)
        add_stats(job, scene, planting.count);
}

/* That of the points, which the default layers, the stats and the picture all need. */
static uint64_t least_work(const void *context, const struct window *window) {
    return planting_least_work(context, poisson_box_of(window, 0));
}

static void paint(struct job *job, struct picture *picture) {
    const struct layer *layers = picture->scene->layers;
    scatter_paint(job, picture, &layers[LAYER_POINTS], &layers[LAYER_DENSITY]);
}

static const struct property_definition point_properties[] = {
    PLANT_PROPERTIES, {"angle", VALUE_NUMBER}, {"group", VALUE_TEXT}, {0}};

static const struct layer_definition layers[] = {
    [LAYER_POINTS] = {"points", LAYER_FEATURES,
                      "Plants and rocks: each one's species, the radius of its crown, its height, "
                      "an angle to turn its model by, and in a linked group the id of its tree.",
                      .describe = describe_points, .properties = point_properties},
    [LAYER_DENSITY] = {"density", LAYER_FIELD,
                       "The share of the points that noise, image, area and zones leave.",
                       .on_request = true, .describe = describe_density},
};

extern const struct value scatter_savanna_json, scatter_taiga_json, scatter_oasis_json,
    scatter_examples_json;

static const struct preset_definition presets[] = {
    {"savanna", &scatter_savanna_json},
    {"taiga", &scatter_taiga_json},
    {"oasis", &scatter_oasis_json},
};

const struct generator scatter_generator = {
    .name = "scatter",
    .summary = "Endless trees, shrubs and rocks: evenly spaced, in linked groups or in clusters.",
    .version = 1,
    .stable = true,
    .endless = true,
    .max_step = 4, /* a map tile then has some 15,000 points, each about a pixel */
    .parameters = PARAMETER_TABLE(scatter_parameter_rows, struct scatter_parameters),
    .layers = layers,
    .layer_count = COUNT_OF(layers),
    .presets = presets,
    .preset_count = COUNT_OF(presets),
    .examples = &scatter_examples_json,
    .check = check,
    .least_work = least_work,
    .generate = generate,
    .painter = {paint, .reads = BIT(LAYER_DENSITY),
                .shows = BIT(LAYER_POINTS) | BIT(LAYER_DENSITY)},
};
