/* caves: endless caves from a cellular automaton, in which all floor can be joined.
 *
 * Method: that of Johnson, Yannakakis and Togelius (2010). Rock is scattered by position, and a
 * few steps of a majority rule gather it into walls. To join the floor, an endless network of
 * tunnels is held open through every step, so that the walls grow around it. Floor that no short
 * walk from a tunnel reaches is then filled in. Each pass reads a bounded distance, so a window is
 * worked with a halo and cropped, and there are no blocks whose borders could show.
 * Guarantee: a cell depends on its position alone. With `connected`, any floor cell can be reached
 * from any other in four directions. */
#include "generators/nature/caves/caves.h"

#include "generators/algo/cellular.h"
#include "generators/base/hash.h"
#include "generators/model/bind.h"
#include "generators/nature/caves/lighting.h"
#include "generators/nature/caves/tunnels.h"

#include <math.h>

enum { LAYER_CELLS };
enum { USUAL_SPACING = 40, USUAL_PASSAGE = 2, MOST_RADIUS = 8 };
enum { LONGEST_WALK = 2 }; /* from a tunnel, in spacings */

#define USUAL_CHAMBERS 0.7
#define CHAMBER_THINNING 0.28125 /* the share of its rock that a chamber starts without */

struct caves_parameters {
    double fill;
    const char *rule;
    int64_t iterations;
    bool connected;
    int64_t spacing, passage;
    double chambers;
};

static const void *read_rule(struct job *job, struct value *text, struct place place) {
    struct cell_rule *rule = cell_rule_parse(job, text->text, place);
    if (rule->radius > MOST_RADIUS)
        bind_fail(job, place, "has the radius %zu, but that of caves is at most %d", rule->radius,
                  MOST_RADIUS);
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
    {"spacing", PARAMETER_INTEGER(struct caves_parameters, spacing), DEFAULT_INTEGER(USUAL_SPACING),
     BOUNDS(8, 96), .unit = "cells",
     .description = "About how far apart the tunnels' junctions are, when connected."},
    {"passage", PARAMETER_INTEGER(struct caves_parameters, passage), DEFAULT_INTEGER(USUAL_PASSAGE),
     BOUNDS(1, TUNNELS_MOST_PASSAGE), .unit = "cells",
     .description = "The width of the tunnels where they are narrowest, when connected."},
    {"chambers", PARAMETER_NUMBER(struct caves_parameters, chambers),
     DEFAULT_NUMBER(USUAL_CHAMBERS), BOUNDS(0, 1),
     .description = "The share of junctions around which the rock starts thinner, when connected."},
};

static void check(struct job *job, const void *context) {
    const struct caves_parameters *caves = context;
    const char *changed = caves->spacing != USUAL_SPACING     ? "spacing"
                          : caves->passage != USUAL_PASSAGE   ? "passage"
                          : caves->chambers != USUAL_CHAMBERS ? "chambers"
                                                              : NULL;
    if (changed && !caves->connected)
        bind_fail(job, place_of(changed), "applies only when connected is true");
}

struct plan {
    const struct caves_parameters *caves;
    const struct cell_rule *rule;
    uint64_t rock_key, thinning_key;
    struct tunnels tunnels;
    size_t walk, halo;
    const struct layer *cells;
};

/* Thins the rock in the chambers, and takes it out of the tunnels, which it returns. */
static struct bit_grid excavate(struct job *job, const struct plan *plan, struct window ground,
                                const struct bit_grid *rock) {
    const struct bit_grid tunnels = bit_grid_create(job, ground.width, ground.height);
    const struct job_mark mark = job_mark(job);
    const struct bit_grid chambers = bit_grid_create(job, ground.width, ground.height);
    const struct bit_grid thinned = bit_grid_create(job, ground.width, ground.height);
    tunnels_draw(job, &plan->tunnels, &tunnels, &chambers, ground.x, ground.y);
    bit_grid_scatter(job, &thinned, plan->thinning_key, CHAMBER_THINNING, ground.x, ground.y);
    bit_grid_keep(job, &thinned, &chambers);
    bit_grid_remove(job, rock, &thinned);
    bit_grid_remove(job, rock, &tunnels);
    job_rewind(job, mark);
    return tunnels;
}

/* The rock of a piece of ground, which is right but for the halo. */
static struct bit_grid grow_rock(struct job *job, const struct plan *plan, struct window ground) {
    const struct caves_parameters *caves = plan->caves;
    struct cellular rock =
        cellular_create(job, plan->rule, CELLULAR_ALIVE, ground.width, ground.height);
    bit_grid_scatter(job, &rock.cells, plan->rock_key, caves->fill, ground.x, ground.y);
    if (!caves->connected) {
        for (int64_t i = 0; i < caves->iterations; i++)
            cellular_step(job, &rock);
        return rock.cells;
    }
    struct bit_grid open = excavate(job, plan, ground, &rock.cells);
    for (int64_t i = 0; i < caves->iterations; i++) {
        cellular_step(job, &rock);
        bit_grid_remove(job, &rock.cells, &open);
    }
    bit_grid_invert(job, &rock.cells);
    cellular_flood(job, &open, &rock.cells, plan->walk);
    bit_grid_invert(job, &open);
    return open;
}

static void fill_block(struct job *job, const struct block *block, const void *context) {
    const struct plan *plan = context;
    struct window ground = window_pad(block->window, plan->halo);
    const size_t misalignment = (size_t)integer_floor_modulo(ground.x, BIT_GRID_WORD);
    ground.x -= (int64_t)misalignment;
    ground.width += misalignment;
    const struct bit_grid rock = grow_rock(job, plan, ground);
    uint8_t *ids = plan->cells->samples.data;
    job_spend(job, block->window.width * block->window.height / 2);
    for (size_t j = 0; j < block->window.height; j++)
        bit_grid_unpack(&rock, misalignment + plan->halo, plan->halo + j,
                        ids + (block->row + j) * plan->cells->width + block->column,
                        block->window.width);
}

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
    const struct caves_parameters *caves = scene->order.parameters;
    const uint64_t seed = scene->order.seed;
    struct cell_rule *rule = cell_rule_parse(job, caves->rule, place_of("rule"));
    cell_rule_settle(job, rule, place_of("rule"));
    struct plan plan = {
        caves,
        rule,
        hash_purpose(seed, "rock"),
        hash_purpose(seed, "thinning"),
        {hash_purpose(seed, "tunnels"), caves->spacing, caves->passage, caves->chambers},
        .walk = LONGEST_WALK * (size_t)caves->spacing,
        .halo = (size_t)caves->iterations * rule->radius,
        .cells = scene_add_layer(job, scene, LAYER_CELLS)};
    if (caves->connected)
        plan.halo += plan.walk + tunnels_margin(&plan.tunnels);
    window_for_blocks(job, scene->order.window, fill_block, &plan);
    if (scene->order.wants_stats)
        add_stats(job, scene, plan.cells);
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
    .check = check,
    .least_work = least_work,
    .generate = generate,
    .painter = {paint, .shows = BIT(LAYER_CELLS)},
};
