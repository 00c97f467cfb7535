/* automaton: a two-state cellular automaton on a finite grid, from a random fill or a pattern.
 *
 * Method: all cells change at once, each by its count of live neighbours: Conway's Life and its
 * relatives, and Kellie Evans's Larger than Life. The engine is algo/cellular.h.
 * Guarantee: the cells are those that counting each one's neighbours gives. In Life, the
 * R-pentomino has 116 cells at generation 1103. */
#include "generators/nature/automaton/automaton.h"

#include "generators/base/text.h"
#include "generators/nature/automaton/setup.h"
#include "generators/nature/automaton/trails.h"

#include <math.h>

enum { LAYER_CELLS };

static const void *read_rule(struct job *job, struct value *rule, struct place place) {
    rule->text = text_equal_ignoring_case(rule->text, SETUP_AUTOMATIC)
                     ? SETUP_AUTOMATIC
                     : cell_rule_spell(job, cell_rule_parse(job, rule->text, place));
    return NULL;
}

static const struct parameter parameters[] = {
    {"width", PARAMETER_INTEGER(struct automaton_parameters, width), DEFAULT_INTEGER(0),
     BOUNDS(0, RLE_LONGEST_SIDE),
     .description = "Cells from west to east. 0 is the width of the rule's bounded grid, or else "
                    "512, or more if the pattern needs it."},
    {"height", PARAMETER_INTEGER(struct automaton_parameters, height), DEFAULT_INTEGER(0),
     BOUNDS(0, RLE_LONGEST_SIDE), .description = "Cells from north to south. 0 is as for width."},
    {"rule", PARAMETER_TEXT(struct automaton_parameters, rule), DEFAULT_TEXT(SETUP_AUTOMATIC),
     BOUNDS(1, CELL_RULE_LONGEST_TEXT), .read = read_rule,
     .description = "The counts of live neighbours at which a cell is born and survives: B3/S23, "
                    "or R5,C0,M1,S34..58,B34..45,NM. auto is the pattern's rule, or else Life."},
    {"neighborhood", PARAMETER_CHOICE(struct automaton_parameters, neighborhood),
     DEFAULT_TEXT(SETUP_AUTOMATIC), .choices = setup_neighborhood_names,
     .description = "A diamond or a square. auto is the rule's, or else moore."},
    {"radius", PARAMETER_INTEGER(struct automaton_parameters, radius), DEFAULT_INTEGER(0),
     BOUNDS(0, CELL_RULE_MOST_RADIUS),
     .description = "How far the neighbourhood reaches. 0 is the rule's, or else 1."},
    {"fill", PARAMETER_NUMBER(struct automaton_parameters, fill), DEFAULT_NUMBER(0.5), BOUNDS(0, 1),
     .when = {"pattern", BIT(PARAMETER_EMPTY)},
     .description = "The chance that a cell starts alive."},
    {"pattern", PARAMETER_TEXT(struct automaton_parameters, pattern), DEFAULT_TEXT(""),
     BOUNDS(0, 1 << 20),
     .description = "The start, centred on an empty grid: RLE as Golly saves it, or just its "
                    "cells, as in b2o$2o$bo!"},
    {"iterations", PARAMETER_INTEGER(struct automaton_parameters, iterations), DEFAULT_INTEGER(200),
     BOUNDS(0, 100000), .description = "How many generations follow the start."},
    {"edges", PARAMETER_CHOICE(struct automaton_parameters, edges), DEFAULT_TEXT(SETUP_AUTOMATIC),
     .choices = setup_edge_names,
     .description = "What lies beyond the grid. With wrap it is the far side, and the result "
                    "tiles. auto is as the rule's bounded grid says, or else dead."},
};

static void check(struct job *job, const void *context) {
    setup_settle(job, context);
}

static struct window choose_window(struct job *job, const void *context) {
    const struct setup setup = setup_settle(job, context);
    return (struct window){0, 0, setup.width, setup.height, 1};
}

static struct cellular start(struct job *job, const struct order *order) {
    const struct setup setup = setup_settle(job, order->parameters);
    return setup_start(job, &setup, order->seed);
}

static void generate(struct job *job, struct scene *scene) {
    const struct automaton_parameters *automaton = scene->order.parameters;
    const struct layer *layer = scene_add_layer(job, scene, LAYER_CELLS);
    struct cellular state = start(job, &scene->order);
    for (int64_t i = 0; i < automaton->iterations; i++)
        cellular_step(job, &state);
    for (size_t y = 0; y < layer->height; y++) {
        job_spend(job, layer->width);
        bit_grid_unpack(&state.cells, 0, y, (uint8_t *)layer->samples.data + y * layer->width,
                        layer->width);
    }
    const double population = (double)bit_grid_count(job, &state.cells);
    scene_add_stat(job, scene, "population", population);
    scene_add_stat(job, scene, "density",
                   floor(population / (double)layer->samples.count * 1e4 + 0.5) / 1e4);
}

/* The rule's own spelling opens with R just if it states a radius. */
static uint64_t least_work(const void *context, const struct window *window) {
    const struct automaton_parameters *automaton = context;
    const bool wide =
        automaton->radius > 1 || (*automaton->rule == 'R' && !text_after(automaton->rule, "R1,"));
    return (uint64_t)automaton->iterations *
           cellular_least_work(wide ? 2 : 1, window->width, window->height);
}

static void paint(struct job *job, struct picture *picture) {
    const struct scene *scene = picture->scene;
    const struct automaton_parameters *automaton = scene->order.parameters;
    struct cellular state = start(job, &scene->order);
    trails_paint(job, picture, &scene->layers[LAYER_CELLS].legend, &state,
                 (size_t)automaton->iterations);
}

static void describe_cells(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    (void)context;
    static const struct legend_entry states[] = {{0, "dead", 0x0e1424, WALKABLE_UNSTATED},
                                                 {1, "alive", 0xfdf0cf, WALKABLE_UNSTATED}};
    layer_describe_tilemap(layer, (struct legend){states, COUNT_OF(states)});
}

static const struct layer_definition layers[] = {
    [LAYER_CELLS] = {"cells", LAYER_TILEMAP, "The last generation: 0 is dead and 1 alive.",
                     .describe = describe_cells},
};

extern const struct value automaton_maze_json, automaton_islands_json, automaton_coral_json,
    automaton_bugs_json, automaton_examples_json;

static const struct preset_definition presets[] = {
    {"maze", &automaton_maze_json},
    {"islands", &automaton_islands_json},
    {"coral", &automaton_coral_json},
    {"bugs", &automaton_bugs_json},
};

const struct generator automaton_generator = {
    .name = "automaton",
    .summary = "Life and its relatives at any radius, from a random fill or a pattern.",
    .version = 1,
    .stable = true,
    .parameters = PARAMETER_TABLE(parameters, struct automaton_parameters),
    .layers = layers,
    .layer_count = COUNT_OF(layers),
    .presets = presets,
    .preset_count = COUNT_OF(presets),
    .examples = &automaton_examples_json,
    .check = check,
    .choose_window = choose_window,
    .least_work = least_work,
    .generate = generate,
    .painter = {paint, .shows = BIT(LAYER_CELLS)},
};
