#include "generators/continent/erosion.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"
#include "generators/continent/basins.h"

#include <math.h>
#include <string.h>

enum { FIRST_ROUNDS = 12, NODE_WORK = 15 };

#define STEEPEST_SLOPE 0.62F
#define STEEPEST_COAST 0.3F
#define LEAST_SLOPE 2e-4F
#define SOFT_CEILING 3000.F /* heights above it are squeezed under the limit */
#define LEAST_SEA_AREA 2e7F /* in square metres */

/* Sea that is cut off and small would be a pit in the land; it becomes land. */
static void fill_pools(struct job *job, const struct outline *outline, struct drainage *drainage) {
    enum { SEEN = NODE_DROWNED };
    const struct patch patch = drainage->patch;
    const float node_area = (float)(patch_spacing(patch) * patch_spacing(patch));
    uint8_t *labels = job_copy(job, drainage->kinds, patch_size(patch));
    for (uint32_t node = 0; node < patch_size(patch); node++) {
        if (labels[node] != NODE_SEA)
            continue;
        const size_t count = drainage_spread(drainage, labels, node, SEEN, drainage->order);
        bool enclosed = (float)count * node_area < LEAST_SEA_AREA;
        for (size_t i = 0; enclosed && i < count; i++)
            enclosed = outline->shore[drainage->order[i]] > EROSION_POOL_SHORE;
        for (size_t i = 0; enclosed && i < count * DRAINAGE_DIRECTIONS; i++)
            enclosed = labels[drainage_neighbour(drainage, drainage->order[i / DRAINAGE_DIRECTIONS],
                                                 i % DRAINAGE_DIRECTIONS)] != NODE_FOREIGN;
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
    return 0.25F + 4 * erosion * erosion + 1.5F * erosion;
}

float erosion_remainder(const struct geography *geography) {
    return 1 / (1 + 0.45F * erodibility(geography));
}

static float squeeze(float height) {
    const float room = GEOGRAPHY_HEIGHT_LIMIT - 200 - SOFT_CEILING, over = height - SOFT_CEILING;
    return over > 0 ? SOFT_CEILING + over * room / (over + room) : height;
}

/* A node settles where the pull of its uplift balances the cutting of its stream. */
static void erode(struct job *job, const struct geography *geography, struct landscape *landscape,
                  float *areas) {
    struct drainage *drainage = &landscape->drainage;
    const float spacing = (float)patch_spacing(drainage->patch);
    const float power = erodibility(geography) * spacing;
    drainage_route(job, drainage);
    job_spend(job, NODE_WORK * drainage->count);
    for (size_t node = 0; node < patch_size(drainage->patch); node++)
        areas[node] = 1;
    drainage_accumulate(drainage, areas);
    for (size_t i = 0; i < drainage->count; i++) {
        const uint32_t node = drainage->order[i];
        const float length = drainage_link_length(drainage, node);
        const float below = drainage->heights[drainage->receivers[node]];
        const float cutting = power * sqrtf(areas[node]) / length;
        const float rise = (squeeze(landscape->outline.uplift[node] * 0.7F) - below) / (1 + cutting);
        const float most = kernel_minimum(STEEPEST_SLOPE * length,
                                          STEEPEST_COAST * landscape->outline.shore[node] - below);
        drainage->heights[node] =
            below + kernel_maximum(kernel_minimum(rise, most), LEAST_SLOPE * length);
    }
}

/* The coarser level's heights, shaken so that small streams do not run side by side. */
static void inherit_heights(struct job *job, const struct drainage *parent,
                            struct landscape *landscape) {
    struct drainage *drainage = &landscape->drainage;
    const float *inherited = parent ? patch_refine(job, parent->heights, parent->patch, drainage->patch)
                                    : landscape->outline.uplift;
    memcpy(drainage->heights, inherited, patch_size(drainage->patch) * sizeof *inherited);
    patch_roughen(job, drainage->heights, drainage->patch,
                  (struct roughness){drainage->key, 0.035F, .scale = landscape->outline.uplift});
    for (size_t node = 0; node < patch_size(drainage->patch); node++)
        drainage->heights[node] =
            drainage->kinds[node] == NODE_LAND ? kernel_maximum(drainage->heights[node], 0.1F) : 0;
}

static struct landscape erode_level(struct job *job, const struct geography *geography,
                                    struct region region, struct patch patch) {
    const bool first = patch.level >= geography->outline_level;
    struct landscape parent, landscape;
    if (first) {
        landscape.outline = outline_sample(job, geography, patch);
    } else {
        parent = erode_level(job, geography, region, patch_parent(patch));
        landscape.outline = outline_refine(job, geography, &parent.outline, patch);
    }
    const uint64_t key = hash_position(hash_purpose(geography->seed, "drainage"), region.x, region.y);
    landscape.drainage = drainage_create(job, patch, key);

    const struct job_mark mark = job_mark(job);
    mark_land(&landscape.outline, region, &landscape.drainage);
    fill_pools(job, &landscape.outline, &landscape.drainage);
    inherit_heights(job, first ? NULL : &parent.drainage, &landscape);
    float *areas = patch_allocate(job, patch);
    const int rounds = first ? FIRST_ROUNDS : patch.level > GEOGRAPHY_SOLVED_LEVEL ? 3 : 2;
    for (int round = 0; round < rounds; round++)
        erode(job, geography, &landscape, areas);
    job_rewind(job, mark);
    return landscape;
}

struct landscape erosion_shape(struct job *job, const struct geography *geography,
                               struct region region, struct patch patch) {
    struct landscape landscape = erode_level(job, geography, region, patch);
    basins_drown_valleys(job, &landscape.outline, &landscape.drainage);
    basins_sink(job, geography, &landscape.outline, &landscape.drainage);
    drainage_route(job, &landscape.drainage);
    return landscape;
}
