/* caves: endless caves from a cellular automaton, in which all floor can be joined.
 *
 * Method: see rock.h.
 * Guarantee: a cell depends on its position alone. With `connected`, any floor cell can be reached
 * from any other in four directions. */
#include "generators/nature/caves/caves.h"

#include "generators/algo/cellular.h"
#include "generators/model/bind.h"
#include "generators/nature/caves/lighting.h"
#include "generators/nature/caves/rock.h"
#include "generators/nature/caves/tunnels.h"

#include <math.h>

enum { LAYER_CELLS };
enum { MOST_RADIUS = 8 };

static const void *read_rule(struct job *job, struct value *text, struct place place) {
    struct cell_rule *rule = cell_rule_parse(job, text->text, place);
    if (rule->radius > MOST_RADIUS)
        bind_fail(job, place, "has the radius %zu, but that of caves is at most %d", rule->radius,
                  MOST_RADIUS);
    if (rule->grid.surface != SURFACE_UNSTATED)
        bind_fail(job, place, "has a bounded grid, but caves are endless; end it before the colon");
    text->text = cell_rule_spell(job, rule);
    cell_rule_settle(job, rule, place);
    return NULL;
}

static const struct parameter parameters[] = {
    {"fill", PARAMETER_NUMBER(struct caves_parameters, fill), DEFAULT_NUMBER(0.58), BOUNDS(0, 1),
     .description = "The chance that a cell starts as rock. A little more gives far less floor."},
    {"rule", PARAMETER_TEXT(struct caves_parameters, rule), DEFAULT_TEXT("B5678/S45678"),
     BOUNDS(1, CELL_RULE_LONGEST_TEXT), .read = read_rule,
     .description = "As for automaton, with rock as the live cells. A larger radius, up to 8, "
                    "gives larger caves."},
    {"iterations", PARAMETER_INTEGER(struct caves_parameters, iterations), DEFAULT_INTEGER(6),
     BOUNDS(0, 16), .description = "Steps of the rule. More are smoother."},
    {"connected", PARAMETER_BOOLEAN(struct caves_parameters, connected), DEFAULT_BOOLEAN(true),
     .description = "Joins all floor, by digging tunnels and filling the pockets that they miss."},
    {"spacing", PARAMETER_INTEGER(struct caves_parameters, spacing), DEFAULT_INTEGER(40),
     BOUNDS(8, 96), .unit = "cells",
     .description = "About how far apart the tunnels' junctions are.",
     .when = {"connected", BIT(true)}},
    {"passage", PARAMETER_INTEGER(struct caves_parameters, passage), DEFAULT_INTEGER(2),
     BOUNDS(1, TUNNELS_MOST_PASSAGE), .unit = "cells",
     .description = "The width of the tunnels where they are narrowest.",
     .when = {"connected", BIT(true)}},
    {"chambers", PARAMETER_NUMBER(struct caves_parameters, chambers), DEFAULT_NUMBER(0.7),
     BOUNDS(0, 1), .description = "The share of junctions around which the rock starts thinner.",
     .when = {"connected", BIT(true)}},
};

static void add_stats(struct job *job, struct scene *scene, const struct layer *cells) {
    const uint8_t *ids = cells->samples.data;
    size_t rock = 0;
    job_spend(job, cells->samples.count / 2);
    for (size_t i = 0; i < cells->samples.count; i++)
        rock += ids[i];
    scene_add_stat(job, scene, "floor",
                   floor((1 - (double)rock / (double)cells->samples.count) * 1e4 + 0.5) / 1e4);
}

static void generate(struct job *job, struct scene *scene) {
    const struct order *order = &scene->order;
    const struct layer *cells = scene_add_layer(job, scene, LAYER_CELLS);
    rock_fill(job, order->parameters, order->seed, order->window, cells->samples.data);
    if (order->wants_stats)
        add_stats(job, scene, cells);
}

static uint64_t least_work(const void *context, const struct window *window) {
    const struct caves_parameters *caves = context;
    return (uint64_t)caves->iterations * cellular_least_work(1, window->width, window->height) +
           window->width * window->height / 4;
}

/* Light reaches a number of cells, not of pixels, so the painter pads the window for itself. */
static void paint(struct job *job, struct picture *picture) {
    struct order order = picture->scene->order;
    order.window = window_pad(picture->window, LIGHTING_MARGIN);
    lighting_paint(job, picture, &scene_generate(job, &order).layers[LAYER_CELLS]);
}

static void describe_cells(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    (void)context;
    static const struct legend_entry kinds[] = {{0, "floor", 0xe9cf9f, WALKABLE_YES},
                                                {1, "rock", 0x3a3544, WALKABLE_NO}};
    layer_describe_tilemap(layer, (struct legend){kinds, COUNT_OF(kinds)});
}

static const struct layer_definition layers[] = {
    [LAYER_CELLS] = {"cells", LAYER_TILEMAP, "0 is floor, which is walkable, and 1 is rock.",
                     .describe = describe_cells},
};

extern const struct value caves_caverns_json, caves_warren_json, caves_pillars_json,
    caves_examples_json;

static const struct preset_definition presets[] = {
    {"caverns", &caves_caverns_json},
    {"warren", &caves_warren_json},
    {"pillars", &caves_pillars_json},
};

const struct generator caves_generator = {
    .name = "caves",
    .summary = "Endless caves from a cellular automaton, with all their floor joined.",
    .version = 1,
    .stable = true,
    .endless = true,
    .max_step = 1,
    .parameters = PARAMETER_TABLE(parameters, struct caves_parameters),
    .layers = layers,
    .layer_count = COUNT_OF(layers),
    .presets = presets,
    .preset_count = COUNT_OF(presets),
    .examples = &caves_examples_json,
    .least_work = least_work,
    .generate = generate,
    .painter = {paint, .shows = BIT(LAYER_CELLS)},
};
