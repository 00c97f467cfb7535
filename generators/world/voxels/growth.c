/* Each form is a rule that says what a column holds, given its offset from the plant's foot. A
 * window thus builds just its own part of a plant. */
#include "generators/world/voxels/growth.h"

#include "generators/base/hash.h"

enum { COLUMN_WORK = 30, LOBES = 5 };
enum { ROOT_DEPTH = 2 }; /* how far below its foot a plant reaches for ground that falls away */

#define RAGGEDNESS 0.9F    /* of an outline, in metres from the least to the most */
#define CROWN_SHARE 0.68F  /* of a broadleaf's height, at most */
#define TALLEST_CROWN 2.7F /* over its radius */
#define BARE_SHARE 0.2F    /* of a conifer's height */
#define TIER_NARROWING 0.6F
#define FROND_DROOP 0.45F /* of a palm's radius */

/* An ellipsoid of leaves, in metres from the foot. */
struct lobe {
    float x, y, z, radius, rise;
};

/* One column of one plant. Levels count from its foot. */
struct sprig {
    struct sink sink;
    size_t column;
    int32_t foot, lowest; /* the level of the foot, and the first that is free here */
    int32_t height;
    float radius;
    struct lobe lobes[LOBES]; /* of a broadleaf */
    int64_t dx, dy;
    float fray;     /* what a ragged outline adds to distances here; 0 at the foot */
    float distance; /* from the foot, with that */
};

static void put(const struct sprig *sprig, int32_t low, int32_t high, enum block_id block) {
    low = (int32_t)integer_maximum(sprig->foot + low, sprig->lowest);
    if (low < sprig->foot + high)
        sprig->sink.take(sprig->sink.context, sprig->column, low, sprig->foot + high, block);
}

static int32_t nearest(float value) {
    return (int32_t)kernel_round(value);
}

static void put_trunk(const struct sprig *sprig, int32_t height) {
    if (sprig->dx == 0 && sprig->dy == 0)
        put(sprig, -ROOT_DEPTH, height < 1 ? 1 : height, BLOCK_WOOD);
}

/* The height of a unit hemisphere at that distance from its middle; 0 beyond the radius. */
static float dome(float distance, float radius) {
    const float share = distance / radius;
    return sqrtf(kernel_maximum(1 - share * share, 0));
}

/* One at the top, and the others at uneven heights around the trunk. */
static void shape_lobes(struct sprig *sprig, uint64_t key) {
    const float height = (float)sprig->height, radius = sprig->radius;
    const float crown = kernel_minimum(TALLEST_CROWN * radius, CROWN_SHARE * height);
    sprig->lobes[0] = (struct lobe){0, 0, height - 0.38F * crown, 0.74F * radius, 0.38F * crown};
    const float turn = (float)hash_fraction(key);
    for (size_t i = 1; i < LOBES; i++) {
        const float angle = turn + (float)i / (LOBES - 1);
        const float rise = (float)hash_fraction(hash_index(key, i));
        sprig->lobes[i] = (struct lobe){
            0.5F * radius * kernel_wave(angle), 0.5F * radius * kernel_wave(angle + 0.25F),
            height - (0.8F - 0.3F * rise) * crown, 0.58F * radius, 0.26F * crown};
    }
}

static void grow_broadleaf(const struct sprig *sprig) {
    for (const struct lobe *lobe = sprig->lobes; lobe < sprig->lobes + LOBES; lobe++) {
        const float east = (float)sprig->dx - lobe->x, south = (float)sprig->dy - lobe->y;
        const float distance = sqrtf(east * east + south * south) + sprig->fray;
        if (distance >= lobe->radius)
            continue;
        const float rise = 0.5F + (lobe->rise - 0.5F) * dome(distance, lobe->radius);
        put(sprig, nearest(lobe->z - 0.8F * rise), nearest(lobe->z + rise), BLOCK_LEAVES);
    }
    put_trunk(sprig, nearest(sprig->lobes[0].z));
}

/* A cone in which every other level is narrower. */
static void grow_conifer(const struct sprig *sprig) {
    const int32_t first = 1 + nearest(BARE_SHARE * (float)(sprig->height - 1));
    for (int32_t level = first; level < sprig->height; level++) {
        const float cone =
            sprig->radius * (float)(sprig->height - level) / (float)(sprig->height - first);
        if (sprig->distance > cone + 0.5F)
            break;
        if (sprig->distance <= 0.5F + ((level - first) % 2 ? TIER_NARROWING * cone : cone))
            put(sprig, level, level + 1, BLOCK_PINE_LEAVES);
    }
    put_trunk(sprig, sprig->height - 2);
}

static int32_t frond_level(const struct sprig *sprig, float distance) {
    const float droop = FROND_DROOP * distance * distance / sprig->radius;
    return sprig->height - 1 - nearest(kernel_minimum(droop, 0.5F * (float)sprig->height));
}

/* Eight fronds, each of which hangs from the column before it. */
static void grow_palm(const struct sprig *sprig) {
    const float east = fabsf((float)sprig->dx), south = fabsf((float)sprig->dy);
    const float distance = sqrtf(east * east + south * south);
    const float before = kernel_maximum(distance - (east == south ? sqrtf(2) : 1), 0);
    if ((east == 0 || south == 0 || east == south) && distance <= sprig->radius)
        put(sprig, frond_level(sprig, distance), frond_level(sprig, before) + 1, BLOCK_PALM_LEAVES);
    put_trunk(sprig, sprig->height - 1);
}

static void grow_mound(const struct sprig *sprig, enum block_id block) {
    const float fullness = dome(sprig->distance, sprig->radius);
    if (fullness > 0)
        put(sprig, -ROOT_DEPTH, (int32_t)ceilf(fullness * (float)sprig->height - 0.3F), block);
}

static void grow(const struct sprig *sprig, enum plant_form form) {
    switch (form) {
    case PLANT_BROADLEAF:
        grow_broadleaf(sprig);
        break;
    case PLANT_CONIFER:
        grow_conifer(sprig);
        break;
    case PLANT_PALM:
        grow_palm(sprig);
        break;
    case PLANT_SHRUB:
        grow_mound(sprig, BLOCK_SHRUB_LEAVES);
        break;
    case PLANT_GRASS:
        if (sprig->fray <= 0)
            grow_mound(sprig, BLOCK_TALL_GRASS);
        break;
    case PLANT_ROCK:
        grow_mound(sprig, BLOCK_BOULDER);
        break;
    }
}

/* In columns from the window's first. */
struct foot {
    int64_t x, y;
};

static struct foot foot_of(const struct plant *plant, const struct window *window) {
    return (struct foot){integer_floor_divide(plant->x, FEATURE_PARTS) - window->x,
                         integer_floor_divide(plant->y, FEATURE_PARTS) - window->y};
}

void growth_root(struct plant *plant, const struct columns *columns, const float *elevations,
                 const struct window *around) {
    const struct foot sample = foot_of(plant, around);
    plant->ground = FEATURE_PARTS *
                    columns_height(elevations[(size_t)sample.y * around->width + (size_t)sample.x]);
    const struct window *window = &columns->window;
    const struct foot foot = foot_of(plant, window);
    if ((size_t)foot.x < window->width && (size_t)foot.y < window->height)
        columns->open_roof[(size_t)foot.y * window->width + (size_t)foot.x] = INT16_MIN;
}

static void place_sprig(struct sprig *sprig, uint64_t key, int64_t dx, int64_t dy) {
    sprig->dx = dx;
    sprig->dy = dy;
    const float luck = (float)hash_fraction(hash_position(key, dx, dy));
    sprig->fray = dx == 0 && dy == 0 ? 0 : RAGGEDNESS * (luck - 0.5F);
    sprig->distance = sqrtf((float)(dx * dx + dy * dy)) + sprig->fray;
}

void growth_build(struct job *job, const struct plant *plant, const struct columns *columns,
                  struct sink sink) {
    const struct window *window = &columns->window;
    const struct foot foot = foot_of(plant, window);
    const int64_t reach = growth_reach(plant->radius);
    struct sprig sprig = {
        sink, .foot = plant->ground / FEATURE_PARTS,
        .height = (int32_t)integer_maximum((plant->height + FEATURE_PARTS / 2) / FEATURE_PARTS, 1),
        .radius = kernel_maximum((float)plant->radius / FEATURE_PARTS, 0.5F)};
    const int64_t west = integer_maximum(foot.x - reach, 0),
                  east = integer_minimum(foot.x + reach + 1, (int64_t)window->width);
    const int64_t south = integer_minimum(foot.y + reach + 1, (int64_t)window->height);
    if (plant->form == PLANT_BROADLEAF)
        shape_lobes(&sprig, plant->key);
    for (int64_t y = integer_maximum(foot.y - reach, 0); y < south && west < east; y++) {
        job_spend(job, (uint64_t)(east - west) * (COLUMN_WORK + (uint64_t)sprig.height));
        for (int64_t x = west; x < east; x++) {
            sprig.column = (size_t)y * window->width + (size_t)x;
            sprig.lowest = columns->surface[sprig.column];
            place_sprig(&sprig, plant->key, x - foot.x, y - foot.y);
            grow(&sprig, plant->form);
        }
    }
}
