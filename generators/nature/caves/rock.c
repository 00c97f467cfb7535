#include "generators/nature/caves/rock.h"

#include "generators/algo/cellular.h"
#include "generators/base/hash.h"
#include "generators/model/bind.h"
#include "generators/nature/caves/tunnels.h"

enum { LONGEST_WALK = 2 }; /* from a tunnel, in spacings */

#define CHAMBER_THINNING 0.28125 /* the share of its rock that a chamber starts without */

struct plan {
    const struct caves_parameters *caves;
    const struct cell_rule *rule;
    uint64_t rock_key, thinning_key;
    struct tunnels tunnels;
    size_t walk, halo;
    uint8_t *cells;
    size_t width;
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
    job_spend(job, block->window.width * block->window.height / 2);
    for (size_t j = 0; j < block->window.height; j++)
        bit_grid_unpack(&rock, misalignment + plan->halo, plan->halo + j,
                        plan->cells + (block->row + j) * plan->width + block->column,
                        block->window.width);
}

void rock_fill(struct job *job, const struct caves_parameters *caves, uint64_t seed,
               struct window window, uint8_t *cells) {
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
        .width = window.width};
    plan.cells = cells;
    if (caves->connected)
        plan.halo += plan.walk + tunnels_margin(&plan.tunnels);
    window_for_blocks(job, window, fill_block, &plan);
}
