/* automaton: a two-state cellular automaton on a finite grid, from a random fill or a pattern.
 *
 * Method: all cells change at once, each by its count of live neighbours: Conway's Life and its
 * relatives, and Kellie Evans's Larger than Life. The engine is algo/cellular.h.
 * Guarantee: the cells are those that counting each one's neighbours gives. In Life, the
 * R-pentomino has 116 cells at generation 1103. */
#include "generators/nature/automaton/automaton.h"

#include "generators/base/hash.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"
#include "generators/nature/automaton/rle.h"
#include "generators/nature/automaton/trails.h"

#include <math.h>

#define AUTOMATIC "auto"
#define USUAL_FILL 0.5

enum { LAYER_CELLS };

struct automaton_parameters {
    int64_t width, height;
    const char *rule;
    unsigned neighborhood;
    int64_t radius;
    double fill;
    const char *pattern;
    int64_t iterations;
    unsigned edges;
};

static const char *const neighborhood_names[] = {[NEIGHBORHOOD_UNSTATED] = AUTOMATIC,
                                                 [NEIGHBORHOOD_VON_NEUMANN] = "von-neumann",
                                                 [NEIGHBORHOOD_MOORE] = "moore",
                                                 NULL};
static const char *const edge_names[] = {
    [CELLULAR_DEAD] = "dead", [CELLULAR_ALIVE] = "alive", [CELLULAR_WRAP] = "wrap", NULL};

static const void *read_rule(struct job *job, struct value *rule, struct place place) {
    rule->text = text_equal_ignoring_case(rule->text, AUTOMATIC)
                     ? AUTOMATIC
                     : cell_rule_spell(job, cell_rule_parse(job, rule->text, place));
    return NULL;
}

static const struct parameter parameters[] = {
    {"width", PARAMETER_INTEGER(struct automaton_parameters, width), DEFAULT_INTEGER(512),
     BOUNDS(1, RLE_LONGEST_SIDE), .description = "Cells from west to east."},
    {"height", PARAMETER_INTEGER(struct automaton_parameters, height), DEFAULT_INTEGER(512),
     BOUNDS(1, RLE_LONGEST_SIDE), .description = "Cells from north to south."},
    {"rule", PARAMETER_TEXT(struct automaton_parameters, rule), DEFAULT_TEXT(AUTOMATIC),
     BOUNDS(1, CELL_RULE_LONGEST_TEXT), .read = read_rule,
     .description = "The counts of live neighbours at which a cell is born and survives: B3/S23, "
                    "or R5,C0,M1,S34..58,B34..45,NM. auto is the pattern's rule, or else Life."},
    {"neighborhood", PARAMETER_CHOICE(struct automaton_parameters, neighborhood),
     DEFAULT_TEXT(AUTOMATIC), .choices = neighborhood_names,
     .description = "A diamond or a square. auto is the rule's, or else moore."},
    {"radius", PARAMETER_INTEGER(struct automaton_parameters, radius), DEFAULT_INTEGER(0),
     BOUNDS(0, CELL_RULE_MOST_RADIUS),
     .description = "How far the neighbourhood reaches. 0 is the rule's, or else 1."},
    {"fill", PARAMETER_NUMBER(struct automaton_parameters, fill), DEFAULT_NUMBER(USUAL_FILL),
     BOUNDS(0, 1), .description = "The chance that a cell starts alive, if there is no pattern."},
    {"pattern", PARAMETER_TEXT(struct automaton_parameters, pattern), DEFAULT_TEXT(""),
     BOUNDS(0, 1 << 20),
     .description = "The start, centred on an empty grid: RLE as Golly saves it, or just its "
                    "cells, as in b2o$2o$bo!"},
    {"iterations", PARAMETER_INTEGER(struct automaton_parameters, iterations), DEFAULT_INTEGER(200),
     BOUNDS(0, 100000), .description = "How many generations follow the start."},
    {"edges", PARAMETER_CHOICE(struct automaton_parameters, edges), DEFAULT_TEXT("dead"),
     .choices = edge_names,
     .description = "What lies beyond the grid. With wrap it is the far side, and the result "
                    "tiles."},
};

/* Without a pattern, it has no body. */
static struct rle pattern_of(struct job *job, const struct automaton_parameters *automaton) {
    return *automaton->pattern ? rle_read(job, automaton->pattern, place_of("pattern"))
                               : (struct rle){0};
}

static const struct cell_rule *
rule_of(struct job *job, const struct automaton_parameters *automaton, const struct rle *pattern) {
    struct place place = place_of("rule");
    const char *text = automaton->rule;
    if (text_equal(text, AUTOMATIC)) {
        text = pattern->rule ? pattern->rule : "B3/S23";
        if (pattern->rule)
            place =
                (struct place){"pattern", text_format(job, "pattern's rule \"%.40s\" at line %zu",
                                                      text, pattern->rule_line)};
    }
    struct cell_rule *rule = cell_rule_parse(job, text, place);
    const size_t radius = (size_t)automaton->radius;
    if (radius && rule->radius && radius != rule->radius)
        bind_fail(job, place_of("radius"), "is %zu, but the rule %.60s says %zu; leave it out",
                  radius, text, rule->radius);
    if (automaton->neighborhood && rule->neighborhood &&
        automaton->neighborhood != rule->neighborhood)
        bind_fail(job, place_of("neighborhood"), "is %s, but the rule %.60s says %s; leave it out",
                  neighborhood_names[automaton->neighborhood], text,
                  neighborhood_names[rule->neighborhood]);
    if (radius)
        rule->radius = radius;
    if (automaton->neighborhood)
        rule->neighborhood = automaton->neighborhood;
    cell_rule_settle(job, rule, place);
    return rule;
}

static void check(struct job *job, const void *context) {
    const struct automaton_parameters *automaton = context;
    const struct rle pattern = pattern_of(job, automaton);
    if (pattern.width > (size_t)automaton->width || pattern.height > (size_t)automaton->height)
        bind_fail(job, place_of("pattern"),
                  "is %zu x %zu cells, but the grid only %d x %d; raise width and height",
                  pattern.width, pattern.height, (int)automaton->width, (int)automaton->height);
    if (pattern.body && automaton->fill != USUAL_FILL && automaton->fill != 0)
        bind_fail(job, place_of("fill"), "applies only when there is no pattern");
    rule_of(job, automaton, &pattern);
}

static struct cellular start(struct job *job, const struct order *order) {
    const struct automaton_parameters *automaton = order->parameters;
    const struct rle pattern = pattern_of(job, automaton);
    const struct cellular first =
        cellular_create(job, rule_of(job, automaton, &pattern), automaton->edges,
                        order->window.width, order->window.height);
    if (pattern.body)
        rle_draw(job, &pattern, &first.cells);
    else
        bit_grid_scatter(job, &first.cells, hash_purpose(order->seed, "fill"), automaton->fill, 0,
                         0);
    return first;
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
    .least_work = least_work,
    .generate = generate,
    .painter = {paint, .shows = BIT(LAYER_CELLS)},
};
