/* Growth is that of the zone-of-influence model of Weiner and others (2001): mass gains with the
 * area that a tree wins, and loses with the square of the mass. For a size s, as a share of the
 * full radius, and a share f of its zone, that comes to ds/dt = pace * (f - s^4). */
#include "generators/nature/forest/stand.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/base/memo.h"
#include "generators/nature/forest/influence.h"

#include <math.h>
#include <string.h>

#define CELLS_A_RADIUS 4.0 /* of the smallest species, full-grown */
#define SEEDLING_SIZE 0.04F
#define VIGOUR_RANGE 0.2 /* from the slowest tree of a species to the fastest */
#define LEAST_CLAIM 1e-30F

/* A tree starves if it wins less of its zone than it needs. A yearly risk is one of these over its
 * age: where crowns widen steadily, a risk of 2 / age keeps them just as crowded. The most lies not
 * far above that, so that a stand thins along its line and yet the overtopped linger. */
#define NEED_OF_THE_INTOLERANT 0.45
#define NEED_OF_THE_TOLERANT 0.225
#define RISK_OF_SHORTFALL 8.0
#define MOST_RISK_OF_THE_INTOLERANT 3.75
#define MOST_RISK_OF_THE_TOLERANT 2.25
#define SEEDLING_GRACE 20.0 /* years that are added to the age */

/* Weibull's hazard with a shape of 5, at the median age and times that age: 5 ln 2. */
#define AGE_RISK 3.4657

enum { SOWING_SIDE = 32 * FEATURE_PARTS };
enum { YEAR_WORK = 50, TREE_WORK = 120, ZONE_CELL_WORK = 2, SEED_WORK = 20 };

struct plot {
    const struct forest_parameters *forest;
    const struct silvics *silvics;
    int32_t width, height; /* in FEATURE_PARTS */
    float cells_a_unit;
    struct influence influence;
    struct stand stand;
    size_t capacity;
};

static double cells_a_unit(const struct forest_parameters *forest) {
    const struct silvics *silvics = forest->species.parsed;
    return CELLS_A_RADIUS / silvics->least_radius;
}

static int32_t cells_along(const struct forest_parameters *forest, int64_t units) {
    return (int32_t)ceil((double)units * cells_a_unit(forest));
}

static uint64_t work_of_a_year(const struct forest_parameters *forest) {
    return YEAR_WORK + (uint64_t)cells_along(forest, forest->width) *
                           (uint64_t)cells_along(forest, forest->height);
}

uint64_t stand_least_work(const struct forest_parameters *forest) {
    return ((uint64_t)forest->years + 1) * work_of_a_year(forest);
}

static struct influence_zone zone_of(const struct plot *plot, const struct tree *tree) {
    const float cells_a_part = plot->cells_a_unit / FEATURE_PARTS;
    const float radius = (float)plot->silvics->table.items[tree->species].radius * tree->size;
    return (struct influence_zone){(float)tree->x * cells_a_part, (float)tree->y * cells_a_part,
                                   radius * plot->cells_a_unit};
}

static void add_seedling(struct job *job, struct plot *plot, struct tree seedling) {
    struct stand *stand = &plot->stand;
    if (stand->count == plot->capacity) {
        plot->capacity += plot->capacity / 2;
        stand->trees = memcpy(JOB_ARRAY(job, struct tree, plot->capacity), stand->trees,
                              stand->count * sizeof seedling);
    }
    const struct life *life = &plot->silvics->lives[seedling.species];
    const double vigour = 1 + VIGOUR_RANGE * (hash_fraction(hash_mix(seedling.key)) - 0.5);
    seedling.size = SEEDLING_SIZE;
    seedling.pace = (float)(vigour * life->growth / life->common.radius);
    stand->trees[stand->count++] = seedling;
}

/* Square by square, so that trees that are near in the plot are near in memory. */
static void sow_square(struct job *job, struct plot *plot, const struct glades *glades,
                       int32_t west, int32_t north, uint64_t key) {
    const struct taxa *table = &plot->silvics->table;
    const double width = (double)integer_minimum(SOWING_SIDE, plot->width - west);
    const double height = (double)integer_minimum(SOWING_SIDE, plot->height - north);
    const double hectares = width * height / (1e4 * FEATURE_PARTS * FEATURE_PARTS);
    const uint64_t count = (uint64_t)(plot->forest->density * hectares + hash_fraction(key));
    job_spend(job, (count + 1) * (SEED_WORK + GLADES_WORK + table->legend.count));
    for (uint64_t i = 0; i < count; i++) {
        struct tree seedling = {.key = hash_index(key, i)};
        seedling.x = west + (int32_t)(width * hash_fraction(hash_index(~seedling.key, 0)));
        seedling.y = north + (int32_t)(height * hash_fraction(hash_index(~seedling.key, 1)));
        seedling.species =
            (uint16_t)taxa_choose(table, taxa_all(table), hash_index(~seedling.key, 2));
        if (hash_fraction(hash_index(~seedling.key, 3)) <
            glades_share(glades, seedling.x, seedling.y))
            add_seedling(job, plot, seedling);
    }
}

static void sow(struct job *job, struct plot *plot, uint64_t seed) {
    const struct glades glades = glades_create(&plot->forest->glades, seed);
    const uint64_t key = hash_purpose(seed, "sowing");
    for (int32_t north = 0; north < plot->height; north += SOWING_SIDE)
        for (int32_t west = 0; west < plot->width; west += SOWING_SIDE)
            sow_square(job, plot, &glades, west, north, hash_position(key, west, north));
}

static float claim_of(const struct plot *plot, const struct tree *tree) {
    if (plot->forest->competition == COMPETITION_SYMMETRIC)
        return 1;
    const struct silvics *silvics = plot->silvics;
    const double stature =
        silvics->table.items[tree->species].height / silvics->most_height * tree->size;
    double claim = stature;
    for (int64_t power = 1; power < plot->forest->asymmetry; power++)
        claim *= stature;
    return claim > LEAST_CLAIM ? (float)claim : LEAST_CLAIM;
}

/* Lays every tree's claim, for the year to come, and measures the stand on the way. */
static void survey(struct job *job, const struct plot *plot, struct census *census) {
    job_spend(job, work_of_a_year(plot->forest));
    influence_clear(&plot->influence);
    double radii = 0, areas = 0, heights = 0, masses = 0, squares = 0;
    for (size_t i = 0; i < plot->stand.count; i++) {
        struct tree *tree = &plot->stand.trees[i];
        const struct influence_zone zone = zone_of(plot, tree);
        job_spend(job, TREE_WORK + ZONE_CELL_WORK * (uint64_t)(4 * zone.radius * zone.radius));
        tree->claim = claim_of(plot, tree);
        influence_claim(&plot->influence, zone, tree->claim);
        const double mass = tree_mass(plot->silvics, tree);
        const double radius = plot->silvics->table.items[tree->species].radius * tree->size;
        radii += radius;
        areas += radius * radius;
        heights += plot->silvics->table.items[tree->species].height * tree->size;
        masses += mass;
        squares += mass * mass;
    }
    const double count = (double)size_maximum(plot->stand.count, 1);
    census->trees = plot->stand.count;
    census->mean_radius = radii / count;
    census->mean_height = heights / count;
    census->mean_mass = masses / count;
    census->mass_variation = masses > 0 ? sqrt(fabs(squares * count / (masses * masses) - 1)) : 0;
    census->crowding = MATHS_PI * areas / (double)(plot->forest->width * plot->forest->height);
    influence_settle(&plot->influence);
}

/* Each distance up to the dispersal is as likely, so seeds lie thickest near their parent. */
static void drop_seed(struct job *job, struct plot *plot, const struct tree *parent, uint64_t key) {
    const double reach = plot->silvics->lives[parent->species].dispersal * FEATURE_PARTS;
    const double distance = reach * hash_fraction(hash_index(~key, 0));
    const double bearing = 2 * MATHS_PI * hash_fraction(hash_index(~key, 1));
    const struct tree seedling = {.key = key,
                                  .x = parent->x + (int32_t)(distance * maths_cos(bearing)),
                                  .y = parent->y + (int32_t)(distance * maths_sin(bearing)),
                                  .species = parent->species};
    job_spend(job, 3 * (uint64_t)SEED_WORK);
    if (seedling.x < 0 || seedling.x >= plot->width || seedling.y < 0 || seedling.y >= plot->height)
        return;
    const struct influence_zone zone = zone_of(plot, &seedling);
    float *cell = influence_cell(&plot->influence, zone.x, zone.y);
    if (*cell == 0) {
        *cell = 1; /* no zone has it, so this keeps out other seeds and changes no share */
        add_seedling(job, plot, seedling);
    }
}

static double starvation_risk(const struct life *life, double share, double age) {
    const double need =
        NEED_OF_THE_INTOLERANT + (NEED_OF_THE_TOLERANT - NEED_OF_THE_INTOLERANT) * life->tolerance;
    const double most = MOST_RISK_OF_THE_INTOLERANT +
                        (MOST_RISK_OF_THE_TOLERANT - MOST_RISK_OF_THE_INTOLERANT) * life->tolerance;
    return maths_clamp(RISK_OF_SHORTFALL * (1 - share / need), 0, most) / (age + SEEDLING_GRACE);
}

/* Returns false if it dies. `luck` decides all that happens to it this year. */
static bool live_a_year(struct job *job, struct plot *plot, struct tree *tree, uint64_t luck,
                        struct census *census) {
    const struct life *life = &plot->silvics->lives[tree->species];
    const float share = influence_share(&plot->influence, zone_of(plot, tree), tree->claim);
    const double span = ++tree->age / life->lifespan, fate = hash_fraction(luck);
    const double age_risk = AGE_RISK / life->lifespan * span * span * span * span;
    if (fate < age_risk + starvation_risk(life, share, tree->age)) {
        ++*(fate < age_risk ? &census->died_of_age : &census->died_of_crowding);
        return false;
    }
    const float area = tree->size * tree->size;
    /* A quick species would step past the size at which its share just feeds it. */
    const float grown = tree->size + tree->pace * (share - area * area);
    tree->size = kernel_maximum(kernel_minimum(grown, sqrtf(sqrtf(share))), tree->size);
    if (tree->age >= life->maturity) {
        const uint64_t seeds =
            (uint64_t)(plot->forest->fertility * area * share + hash_fraction(hash_mix(luck)));
        for (uint64_t i = 0; i < seeds; i++)
            drop_seed(job, plot, tree, hash_index(luck, i));
    }
    return true;
}

/* The survivors close ranks, and the year's seedlings follow them. */
static void pass_a_year(struct job *job, struct plot *plot, uint64_t key, struct census *census) {
    struct stand *stand = &plot->stand;
    const size_t elders = stand->count;
    size_t living = 0;
    for (size_t i = 0; i < elders; i++) {
        struct tree tree = stand->trees[i];
        if (live_a_year(job, plot, &tree, hash_mix(tree.key ^ key), census))
            stand->trees[living++] = tree;
    }
    census->born = stand->count - elders;
    memmove(stand->trees + living, stand->trees + elders, census->born * sizeof(struct tree));
    stand->count = living + census->born;
}

static struct stand grow(struct job *job, const struct forest_parameters *forest, uint64_t seed) {
    const double sown = forest->density * (double)(forest->width * forest->height) / 1e4;
    struct plot plot = {.forest = forest,
                        .silvics = forest->species.parsed,
                        .width = (int32_t)forest->width * FEATURE_PARTS,
                        .height = (int32_t)forest->height * FEATURE_PARTS,
                        .cells_a_unit = (float)cells_a_unit(forest),
                        .influence = influence_create(job, cells_along(forest, forest->width),
                                                      cells_along(forest, forest->height)),
                        .capacity = (size_t)(1.1 * sown) + 16};
    plot.stand.trees = JOB_ARRAY(job, struct tree, plot.capacity);
    struct census *history = job_allocate_zeroed(job, (size_t)forest->years + 1, sizeof *history);
    const uint64_t key = hash_purpose(seed, "years");
    sow(job, &plot, seed);
    history[0].born = plot.stand.count;
    survey(job, &plot, &history[0]);
    for (uint64_t year = 1; year <= (uint64_t)forest->years; year++) {
        pass_a_year(job, &plot, hash_index(key, year), &history[year]);
        survey(job, &plot, &history[year]);
    }
    plot.stand.history = history;
    return plot.stand;
}

struct commission {
    const struct forest_parameters *forest;
    uint64_t seed;
};

static const void *build(struct job *job, const void *context) {
    const struct commission *commission = context;
    const size_t rows = (size_t)commission->forest->years + 1;
    const struct job_mark mark = job_mark(job);
    struct stand stand = grow(job, commission->forest, commission->seed);
    stand.trees = job_keep(job, stand.trees, stand.count * sizeof *stand.trees);
    stand.history = job_keep(job, stand.history, rows * sizeof *stand.history);
    job_rewind(job, mark);
    return job_keep(job, &stand, sizeof stand);
}

const struct stand *stand_get(struct job *job, const struct forest_parameters *forest,
                              uint64_t seed) {
    struct digester digester;
    digester_start(&digester);
    digester_add_text(&digester, "stand");
    digester_add(&digester, &seed, sizeof seed);
    for (size_t i = 0; i < FOREST_PARAMETER_COUNT; i++)
        parameter_digest(&forest_parameter_rows[i], forest, &digester);
    const struct digest key = digester_finish(&digester);
    return memo_get(job, &key, build, &(struct commission){forest, seed});
}

struct plant stand_plant(const struct silvics *silvics, const struct tree *tree) {
    struct plant plant = taxa_plant(&silvics->table, tree->species, tree->size);
    plant.x = tree->x;
    plant.y = tree->y;
    plant.key = tree->key;
    return plant;
}
