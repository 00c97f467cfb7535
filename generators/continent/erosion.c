#include "generators/continent/erosion.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"
#include "generators/continent/basins.h"

#include <math.h>
#include <string.h>

enum { GATED_ROUNDS = 5, FIRST_ROUNDS = 2, RIM = 4, NODE_WORK = 15 };

/* Slopes. */
#define LEAST_SLOPE 2e-4F
#define STEEPEST_SLOPE 0.56F

/* In metres, or square metres. */
#define HIGHEST 3850.F        /* which leaves room for the crests of finer levels */
#define HILLSLOPE_AREA 1.2e6F /* less than this makes no channel on a plain */
#define HILL_UPLIFT 400.F     /* at which half as much does */
#define NARROWEST_PLAIN 200.F
#define MOUNTAIN_UPLIFT 1200.F /* at which flood plains are half as wide */
#define LEAST_SEA_AREA 2e7F

#define UPLIFT_BOOST 4.F
#define PLAIN_PER_ROOT 0.075F /* of the area that the river drains */
#define PLAIN_RISE 0.06F      /* of what the ground would otherwise rise */
#define DRIFT 1.5F            /* in nodes */
#define GATE_WIDTH 0.15       /* in pitches */
#define OPEN_GATES 0.07

/* Sea that is cut off and small would be a pit in the land; it becomes land. */
static void fill_pools(struct job *job, const struct outline *outline, struct drainage *drainage) {
    enum { SEEN = NODE_DROWNED, OPEN = NODE_FOREIGN };
    const struct patch patch = drainage->patch;
    const float node_area = (float)(patch_spacing(patch) * patch_spacing(patch));
    uint8_t *labels = JOB_ARRAY(job, uint8_t, patch_size(patch));
    for (size_t node = 0; node < patch_size(patch); node++)
        labels[node] = outline->shore[node] > EROSION_POOL_SHORE ? drainage->kinds[node] : OPEN;
    for (uint32_t node = 0; node < patch_size(patch); node++) {
        if (labels[node] != NODE_SEA)
            continue;
        const size_t count = drainage_spread(drainage, labels, node, SEEN, drainage->order);
        bool enclosed = (float)count * node_area < LEAST_SEA_AREA;
        for (size_t i = 0; enclosed && i < count * DRAINAGE_DIRECTIONS; i++)
            enclosed = labels[drainage_neighbour(drainage, drainage->order[i / DRAINAGE_DIRECTIONS],
                                                 i % DRAINAGE_DIRECTIONS)] != OPEN;
        for (size_t i = 0; enclosed && i < count; i++)
            drainage->kinds[drainage->order[i]] = NODE_LAND;
    }
}

static void mark_land(const struct outline *outline, struct region region,
                      struct drainage *drainage) {
    const struct patch patch = outline->patch;
    memset(drainage->kinds, NODE_FOREIGN, patch_size(patch));
    for (size_t j = 1; j + 1 < patch.height; j++)
        for (size_t i = 1, node = j * patch.width + 1; i + 1 < patch.width; i++, node++)
            if (outline->shore[node] <= 0)
                drainage->kinds[node] = NODE_SEA;
            else if (region_equal(region, outline_owner(outline, patch.column + (int64_t)i,
                                                        patch.row + (int64_t)j)))
                drainage->kinds[node] = NODE_LAND;
}

static float erodibility(const struct geography *geography) {
    const float erosion = (float)geography->settings.erosion;
    return 4 + 32 * erosion * erosion + 8 * erosion;
}

float erosion_remainder(const struct geography *geography) {
    return 1 / (0.6F + 0.09F * erodibility(geography));
}

/* The slope at which the cutting of a stream balances the pull of the uplift. It tends to the
 * steepest that ground will stand, and to nothing at the highest. */
static float settled_slope(float uplift, float below, float length, float cutting) {
    const float lift = kernel_maximum(UPLIFT_BOOST * uplift - below, 0);
    const float slope = lift / (length + cutting) * (1 - below / HIGHEST);
    return slope / sqrtf(1 + slope * slope / (STEEPEST_SLOPE * STEEPEST_SLOPE));
}

/* One round. Beside a large river the ground hardly rises: that is its flood plain. */
static void erode(struct job *job, const struct geography *geography, struct landscape *landscape,
                  float *areas) {
    struct drainage *drainage = &landscape->drainage;
    const float power = erodibility(geography);
    drainage_route(job, drainage);
    job_spend(job, NODE_WORK * drainage->count);
    drainage_find_areas(drainage, areas);
    /* Each node's area is read once, and then holds how far its plain goes on. */
    float *plains = areas;
    for (size_t i = 0; i < drainage->count; i++) {
        const uint32_t node = drainage->order[i], receiver = drainage->receivers[node];
        const float length = drainage_link_length(drainage, node);
        const float below = drainage->heights[receiver], uplift = landscape->outline.uplift[node];
        const float root = sqrtf(areas[node] + HILLSLOPE_AREA / (1 + uplift / HILL_UPLIFT));
        const float plain = drainage->kinds[receiver] == NODE_LAND ? plains[receiver] : 0;
        const float rise = kernel_maximum(length - plain, PLAIN_RISE * length) *
                           settled_slope(uplift, below, length, power * root);
        const float most =
            kernel_minimum(EROSION_STEEPEST_COAST * landscape->outline.shore[node], HIGHEST) -
            below;
        drainage->heights[node] =
            below + kernel_maximum(kernel_minimum(rise, most), LEAST_SLOPE * length);
        const float own_plain =
            root * PLAIN_PER_ROOT / (1 + uplift / MOUNTAIN_UPLIFT) - NARROWEST_PLAIN;
        plains[node] = kernel_maximum(kernel_maximum(own_plain, plain - length), 0);
    }
}

/* The coarser level's heights, pushed about: its valleys run along its lattice, and must wind. */
static void inherit_heights(struct job *job, const struct drainage *parent,
                            struct drainage *drainage) {
    const struct patch patch = drainage->patch;
    const float *inherited = patch_refine(job, parent->heights, parent->patch, patch);
    const float *east = patch_smooth_noise(job, patch, hash_index(drainage->key, 0), DRIFT);
    const float *south = patch_smooth_noise(job, patch, hash_index(drainage->key, 1), DRIFT);
    for (size_t j = 0, node = 0; j < patch.height; j++)
        for (size_t i = 0; i < patch.width; i++, node++) {
            drainage->heights[node] = 0;
            if (drainage->kinds[node] != NODE_LAND)
                continue;
            const float x = kernel_clamp((float)i + east[node], 0, (float)patch.width - 1.5F);
            const float y = kernel_clamp((float)j + south[node], 0, (float)patch.height - 1.5F);
            const int32_t column = (int32_t)x, row = (int32_t)y;
            const float *above = inherited + (size_t)row * patch.width + column,
                        *below = above + patch.width;
            drainage->heights[node] =
                kernel_mix(kernel_mix(above[0], above[1], x - (float)column),
                           kernel_mix(below[0], below[1], x - (float)column), y - (float)row);
        }
}

/* Shaken, so that small streams do not run side by side. */
static void start_heights(struct job *job, const struct drainage *parent,
                          struct landscape *landscape) {
    struct drainage *drainage = &landscape->drainage;
    if (parent)
        inherit_heights(job, parent, drainage);
    else
        memcpy(drainage->heights, landscape->outline.uplift,
               patch_size(drainage->patch) * sizeof(float));
    patch_roughen(
        job, drainage->heights, drainage->patch,
        (struct roughness){drainage->key, parent ? 0.1F : 0.5F, .scale = drainage->heights});
    for (size_t node = 0; node < patch_size(drainage->patch); node++)
        drainage->heights[node] =
            drainage->kinds[node] == NODE_LAND ? kernel_maximum(drainage->heights[node], 0.1F) : 0;
}

/* Left alone, all water takes the shortest way to the sea, and no river is long. So at first only a
 * few stretches of coast are open. The great basins that drain to them outlast the opening of the
 * rest. */
static void erode_through_gates(struct job *job, const struct geography *geography,
                                struct landscape *landscape, float *areas) {
    struct drainage *drainage = &landscape->drainage;
    const struct patch patch = drainage->patch;
    const int64_t gate = (int64_t)(GATE_WIDTH * geography->pitch) >> patch.level;
    uint8_t *const open = drainage->kinds;
    drainage->kinds = job_copy(job, open, patch_size(patch));
    for (size_t node = 0; node < patch_size(patch); node++) {
        const uint64_t dice = hash_position(
            drainage->key, integer_floor_divide(patch.column + (int64_t)(node % patch.width), gate),
            integer_floor_divide(patch.row + (int64_t)(node / patch.width), gate));
        if (open[node] == NODE_SEA && hash_fraction(dice) >= OPEN_GATES)
            drainage->kinds[node] = NODE_FOREIGN;
    }
    for (int round = 0; round < GATED_ROUNDS; round++)
        erode(job, geography, landscape, areas);
    drainage->kinds = open;
}

/* The same whichever level is wanted in the end, and with a rim so wide that each holds the parent
 * of the next. */
static struct patch frame_land(struct patch land, int level) {
    const size_t ratio = (size_t)1 << (land.level - level);
    return patch_pad((struct patch){land.column * (int64_t)ratio, land.row * (int64_t)ratio,
                                    (land.width - 1) * ratio + 1, (land.height - 1) * ratio + 1,
                                    level},
                     RIM);
}

static struct landscape erode_level(struct job *job, const struct geography *geography,
                                    struct region region, struct patch land, int level) {
    const struct patch patch = frame_land(land, level);
    const bool first = patch.level >= geography->outline_level;
    struct landscape parent, landscape;
    if (first) {
        landscape.outline = outline_sample(job, geography, patch);
    } else {
        parent = erode_level(job, geography, region, land, level + 1);
        landscape.outline = outline_refine(job, geography, &parent.outline, patch);
    }
    const uint64_t key =
        hash_position(hash_purpose(geography->seed, "drainage"), region.x, region.y);
    landscape.drainage = drainage_create(job, patch, key);

    const struct job_mark mark = job_mark(job);
    mark_land(&landscape.outline, region, &landscape.drainage);
    fill_pools(job, &landscape.outline, &landscape.drainage);
    start_heights(job, first ? NULL : &parent.drainage, &landscape);
    float *areas = patch_allocate(job, patch);
    if (first)
        erode_through_gates(job, geography, &landscape, areas);
    const int rounds = first ? FIRST_ROUNDS : level <= GEOGRAPHY_SOLVED_LEVEL + 1 ? 1 : 3;
    for (int round = 0; round < rounds; round++)
        erode(job, geography, &landscape, areas);
    job_rewind(job, mark);
    return landscape;
}

struct landscape erosion_shape(struct job *job, const struct geography *geography,
                               struct region region, struct patch land, int level) {
    struct landscape landscape = erode_level(job, geography, region, land, level);
    basins_drown_valleys(job, geography, &landscape.outline, &landscape.drainage);
    basins_sink(job, geography, &landscape.outline, &landscape.drainage);
    drainage_route(job, &landscape.drainage);
    return landscape;
}
