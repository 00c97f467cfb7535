/* A spawn is a level, dry and walkable spot well within a land mass, from which one can walk over
 * most of the ground within 64 m. */
#include "generators/world/find.h"

#include <math.h>

enum {
    WALK_RADIUS = 64,
    WALK_SIDE = 2 * WALK_RADIUS + 1,
    WALK_CELLS = WALK_SIDE * WALK_SIDE,
    CLEARING_RADIUS = 2,
    SIDESTEP = 24,      /* how far from a lead a clearing may be */
    NEAR_SPACING = 128, /* of the leads around the place itself */
    NEAR_RADIUS = 4,
    NODE_LEAD_SPAN = 20000, /* beyond the nearest, there are leads enough */
};

#define CLEARING_SLOPE 0.15F
#define STEEPEST_STEP 0.5F
#define GENTLE_NODE_SLOPE 0.12F

struct walk {
    const struct legend_entry *legend;
    struct world_samples samples;
};

static size_t cell_beside(size_t cell, ptrdiff_t east, ptrdiff_t south) {
    return (size_t)((ptrdiff_t)cell + south * WALK_SIDE + east);
}

static bool can_stand(const struct walk *walk, size_t cell) {
    const uint8_t biome = walk->samples.biomes[cell];
    return biome >= BIOME_FIRST_LAND && walk->legend[biome].walkable == WALKABLE_YES;
}

static bool is_clearing(const struct walk *walk, size_t cell) {
    const float *elevation = walk->samples.elevation;
    for (int j = -CLEARING_RADIUS; j <= CLEARING_RADIUS; j++)
        for (int i = -CLEARING_RADIUS; i <= CLEARING_RADIUS; i++) {
            const size_t other = cell_beside(cell, i, j);
            if (!can_stand(walk, other) || fabsf(elevation[other] - elevation[cell]) >
                                               CLEARING_SLOPE * sqrtf((float)(i * i + j * j)))
                return false;
        }
    return true;
}

/* The one nearest to the middle, or 0. */
static size_t choose_clearing(const struct walk *walk) {
    size_t best = 0;
    int least = SIDESTEP * SIDESTEP;
    for (int j = -SIDESTEP; j <= SIDESTEP; j++)
        for (int i = -SIDESTEP; i <= SIDESTEP; i++) {
            const size_t cell = cell_beside(WALK_CELLS / 2, i, j);
            if (i * i + j * j < least && is_clearing(walk, cell)) {
                least = i * i + j * j;
                best = cell;
            }
        }
    return best;
}

static size_t count_reachable(struct job *job, const struct walk *walk, size_t start) {
    const struct job_mark mark = job_mark(job);
    const float *elevation = walk->samples.elevation;
    bool *seen = job_allocate_zeroed(job, WALK_CELLS, sizeof *seen);
    size_t *queue = JOB_ARRAY(job, size_t, WALK_CELLS), count = 0;
    job_spend(job, 10 * WALK_CELLS);
    seen[queue[count++] = start] = true;
    for (size_t next = 0; next < count; next++) {
        const size_t cell = queue[next], column = cell % WALK_SIDE, row = cell / WALK_SIDE;
        const size_t around[] = {cell - (column > 0), cell + (column + 1 < WALK_SIDE),
                                 row > 0 ? cell - WALK_SIDE : cell,
                                 row + 1 < WALK_SIDE ? cell + WALK_SIDE : cell};
        for (size_t k = 0; k < COUNT_OF(around); k++)
            if (!seen[around[k]] && can_stand(walk, around[k]) &&
                fabsf(elevation[around[k]] - elevation[cell]) <= STEEPEST_STEP)
                seen[queue[count++] = around[k]] = true;
    }
    job_rewind(job, mark);
    return count;
}

static void try_spot(struct hunt *hunt, const struct lead *lead, const void *context) {
    const struct window window = hunt_window(lead->x, lead->y, WALK_RADIUS, 1);
    const struct walk walk = {hunt->world.biomes->legend.entries, hunt_sample(hunt, &window)};
    const size_t clearing = choose_clearing(&walk);
    (void)context;
    hunt->leads_left--;
    if (clearing && count_reachable(hunt->job, &walk, clearing) > WALK_CELLS * 2 / 3)
        hunt_add_sample(hunt, "spawn", &window, &walk.samples, clearing);
}

/* The greatest slope to a neighbour, or infinity unless it and they are all land. */
static float inland_slope(const struct continent *continent, size_t node) {
    const size_t width = continent->patch.width;
    if (continent->kinds[node] != NODE_LAND)
        return INFINITY;
    const size_t around[] = {node - 1, node + 1, node - width, node + width};
    float rise = 0;
    for (size_t k = 0; k < COUNT_OF(around); k++)
        rise = continent->kinds[around[k]] != NODE_LAND
                   ? INFINITY
                   : kernel_maximum(
                         rise, fabsf(continent->heights[around[k]] - continent->heights[node]));
    return rise / (float)patch_spacing(continent->patch);
}

static void add_near_leads(const struct hunt *hunt, const struct continent *continent,
                           struct lead_list *leads) {
    const struct window around =
        hunt_window(hunt->search->x, hunt->search->y, NEAR_RADIUS, NEAR_SPACING);
    const int64_t half = patch_spacing(continent->patch) / 2;
    for (size_t i = 0; i < around.width * around.height; i++) {
        const int64_t x = window_column_x(&around, i % around.width),
                      y = window_row_y(&around, i / around.width);
        const struct window spot = hunt_window(x + half, y + half, 0, 1);
        const struct patch node =
            patch_overlap(patch_under(&spot, continent->patch.level), continent->patch);
        if (patch_size(node) > 0 &&
            inland_slope(continent, patch_index(continent->patch, node.column, node.row)) <
                2 * GENTLE_NODE_SLOPE)
            leads->items[leads->count++] = hunt_lead(hunt, x, y, SIDESTEP, NULL);
    }
}

static void visit_spawns(struct hunt *hunt, const struct continent *continent) {
    enum { NEAR_LEADS = (2 * NEAR_RADIUS + 1) * (2 * NEAR_RADIUS + 1) };
    const struct patch patch = continent->patch;
    const int64_t spacing = patch_spacing(patch);
    struct lead_list leads = {JOB_ARRAY(hunt->job, struct lead, patch_size(patch) + NEAR_LEADS), 0};
    double nearest = INFINITY;
    job_spend(hunt->job, 10 * patch_size(patch));
    for (size_t row = 0, node = 0; row < patch.height; row++)
        for (size_t column = 0; column < patch.width; column++, node++) {
            if (inland_slope(continent, node) >= GENTLE_NODE_SLOPE)
                continue;
            const struct lead lead =
                hunt_lead(hunt, continent->x + (int64_t)column * spacing,
                          continent->y + (int64_t)row * spacing, SIDESTEP, NULL);
            nearest = lead.distance < nearest ? lead.distance : nearest;
            if (lead.distance > 1.5 * NEAR_RADIUS * NEAR_SPACING)
                leads.items[leads.count++] = lead;
        }
    size_t kept = 0;
    for (size_t i = 0; i < leads.count; i++)
        if (leads.items[i].distance < nearest + NODE_LEAD_SPAN)
            leads.items[kept++] = leads.items[i];
    leads.count = kept;
    add_near_leads(hunt, continent, &leads);
    hunt_follow(hunt, leads, try_spot, NULL);
}

void find_spawn(struct job *job, const struct search *search, struct feature_list *found) {
    struct hunt hunt = hunt_start(job, search, found);
    hunt_continents(&hunt, visit_spawns);
}
