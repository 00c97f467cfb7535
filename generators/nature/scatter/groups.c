/* Linked groups. The trees are one set of Poisson-disk points, far apart, and their companions a
 * second. A companion joins the nearest tree, and is dropped if that is too near or too far. So no
 * two are within the radius: neither two trees, nor two companions, nor one of each. */
#include "generators/nature/scatter/planting.h"

#include "generators/base/hash.h"

#include <math.h>

#define TREE_SPACING 1.7 /* in groups' radii */

/* The ring of shrubs gives way to that of grass between these shares of the way from the nearest
 * that a companion can be to the furthest. */
#define LAST_OF_SHRUBS_ALONE 0.3
#define FIRST_OF_GRASS_ALONE 0.7

enum { SEARCH_WORK = 40 };

struct group {
    struct plant tree;
    const char *id; /* NULL if the habitat does not keep it */
    taxon_set companions;
};

/* The groups by the cells of their Poisson grid, of which each holds at most one. */
struct grove {
    int64_t radius, reach, side; /* between any two plants, of a group, and of a cell */
    int64_t column, row, width, height;
    const struct group **cells;
};

static void add_member(struct planting *planting, const struct group *group, struct plant plant) {
    planting->groups[planting->count] = group->id;
    planting->plants[planting->count++] = plant;
}

static struct group found_group(struct job *job, const struct planting *planting,
                                struct poisson_point point) {
    const struct community *community = planting->community;
    const size_t entry = taxa_choose(&community->table, community->tiers[TIER_TREE],
                                     hash_index(point.key, DRAW_SPECIES));
    struct group group = {.tree = planting_plant(planting, point.x, point.y, point.key, entry)};
    if (planting_keeps(job, planting, point.x, point.y, point.key))
        group.id = plant_id(job, &group.tree);
    for (size_t i = 0; i < community->table.legend.count; i++)
        group.companions |= (community->hosts[i] >> entry & 1) << i;
    return group;
}

static int64_t distance_squared(const struct plant *tree, struct poisson_point point) {
    return (tree->x - point.x) * (tree->x - point.x) + (tree->y - point.y) * (tree->y - point.y);
}

/* Of two that are as near, the first by row and column, which is the same one in every box. */
static const struct group *nearest_group(const struct grove *grove, struct poisson_point point) {
    const struct poisson_box around =
        poisson_box_grow((struct poisson_box){point.x, point.y, point.x, point.y}, grove->reach);
    const int64_t west = integer_floor_divide(around.west, grove->side) - grove->column;
    const int64_t east = integer_floor_divide(around.east, grove->side) - grove->column;
    const int64_t north = integer_floor_divide(around.north, grove->side) - grove->row;
    const int64_t south = integer_floor_divide(around.south, grove->side) - grove->row;
    const struct group *nearest = NULL;
    int64_t least = grove->reach * grove->reach;
    for (int64_t j = north; j <= south; j++)
        for (int64_t i = west; i <= east; i++) {
            const struct group *group = grove->cells[j * grove->width + i];
            if (group && distance_squared(&group->tree, point) < least) {
                least = distance_squared(&group->tree, point);
                nearest = group;
            }
        }
    return least < grove->radius * grove->radius ? NULL : nearest;
}

/* A companion shares its tree's luck, so that a thin habitat has fewer groups, not ragged ones. */
static void add_companion(struct job *job, struct planting *planting, const struct grove *grove,
                          struct poisson_point point) {
    job_spend(job, SEARCH_WORK);
    const struct group *group = nearest_group(grove, point);
    if (!group || !group->id || !planting_keeps(job, planting, point.x, point.y, group->tree.key))
        return;
    const double out =
        (sqrt((double)distance_squared(&group->tree, point)) - (double)grove->radius) /
        (double)(grove->reach - grove->radius);
    const double border = LAST_OF_SHRUBS_ALONE + (FIRST_OF_GRASS_ALONE - LAST_OF_SHRUBS_ALONE) *
                                                     hash_fraction(hash_index(point.key, DRAW_OWN));
    const taxon_set shrubs = planting->community->tiers[TIER_SHRUB] & group->companions;
    const taxon_set grass = planting->community->tiers[TIER_GRASS] & group->companions;
    const taxon_set among = shrubs && (out < border || !grass) ? shrubs : grass;
    if (among)
        add_member(planting, group,
                   planting_plant(planting, point.x, point.y, point.key,
                                  taxa_choose(&planting->community->table, among,
                                              hash_index(point.key, DRAW_SPECIES))));
}

/* With no groups yet, for trees that are `spacing` apart within the box. */
static struct grove grove_create(struct job *job, int64_t spacing, struct poisson_box box) {
    struct grove grove = {.side = (spacing + 1) / 2};
    grove.column = integer_floor_divide(box.west, grove.side);
    grove.row = integer_floor_divide(box.north, grove.side);
    grove.width = integer_floor_divide(box.east, grove.side) + 1 - grove.column;
    grove.height = integer_floor_divide(box.south, grove.side) + 1 - grove.row;
    grove.cells = (const struct group **)job_allocate_zeroed(
        job, (size_t)grove.height, (size_t)grove.width * sizeof(const struct group *));
    return grove;
}

void planting_add_groups(struct job *job, struct planting *planting) {
    const struct scatter_parameters *scatter = planting->scatter;
    const int64_t radius = planting_length(scatter->radius);
    const int64_t reach = planting_length(scatter->group_radius);
    const int64_t spacing =
        integer_maximum(radius, planting_length(TREE_SPACING * scatter->group_radius));
    const struct poisson_box box = poisson_box_grow(planting->box, reach);
    const struct poisson_points trees =
        poisson_scatter(job, hash_purpose(planting->seed, "groups"), spacing, box);
    const struct poisson_points others =
        poisson_scatter(job, hash_purpose(planting->seed, "points"), radius, planting->box);
    planting->plants = JOB_ARRAY(job, struct plant, trees.count + others.count);
    planting->groups = JOB_ARRAY(job, const char *, trees.count + others.count);

    struct grove grove = grove_create(job, spacing, box);
    grove.radius = radius;
    grove.reach = reach;
    struct group *groups = JOB_ARRAY(job, struct group, trees.count);
    for (size_t i = 0; i < trees.count; i++) {
        const struct poisson_point point = trees.items[i];
        groups[i] = found_group(job, planting, point);
        grove.cells[(point.row - grove.row) * grove.width + point.column - grove.column] =
            &groups[i];
        if (groups[i].id && poisson_box_holds(planting->box, point.x, point.y))
            add_member(planting, &groups[i], groups[i].tree);
    }
    for (size_t i = 0; i < others.count; i++)
        add_companion(job, planting, &grove, others.items[i]);
}
