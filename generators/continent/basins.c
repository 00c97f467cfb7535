#include "generators/continent/basins.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"

#include <math.h>

enum { BOWL_LEVEL = 13 }; /* each square of this lattice may hold one */

#define DROWNED_SHARE 0.085F /* of the uplift, at the coast */
#define LONGEST_INLET 0.1F   /* of the pitch */
#define SMALLEST_BOWL 1900.F /* radii, in metres */
#define LARGEST_BOWL 7500.F
#define DRY_AROUND_HOME 1500.F
#define GREAT_RIVER_AREA 9e8F /* in square metres */
#define BOWLS_PER_SQUARE 0.13
#define BOWL_ELONGATION 1.7F
#define PLAIN_BOWL_DEPTH 22.F
#define BOWL_DEPTH_PER_UPLIFT 0.15F
#define LOWEST_BED 0.6F

static void drown(struct drainage *drainage, uint32_t node) {
    if (drainage->kinds[node] == NODE_LAND) {
        drainage->kinds[node] = NODE_DROWNED;
        drainage->heights[node] = 0;
    }
}

void basins_drown_valleys(struct job *job, const struct geography *geography,
                          const struct outline *outline, struct drainage *drainage) {
    const float longest = LONGEST_INLET * (float)geography->pitch;
    const uint32_t width = (uint32_t)drainage->patch.width;
    job_spend(job, drainage->count);
    for (size_t i = 0; i < drainage->count; i++) {
        const uint32_t node = drainage->order[i], receiver = drainage->receivers[node];
        if (!node_is_sea(drainage->kinds[receiver]) ||
            drainage->heights[node] >=
                DROWNED_SHARE * outline->uplift[node] * (1 - outline->shore[node] / longest))
            continue;
        drown(drainage, node);
        /* Two nodes that touch by a corner would be two ponds, so a third joins them. */
        const uint32_t above_or_below = receiver > node ? node + width : node - width;
        const uint32_t beside = node + receiver - above_or_below;
        if (beside + 1 == node || beside == node + 1)
            drown(drainage, drainage->heights[beside] < drainage->heights[above_or_below]
                                ? beside
                                : above_or_below);
    }
}

struct bowl {
    int64_t x, y;
    float radius;
    float east, south; /* a unit vector along its long axis */
};

static struct patch bowl_area(const struct drainage *drainage, struct bowl bowl) {
    const int64_t reach = (int64_t)bowl.radius;
    const struct window corners = {bowl.x - reach, bowl.y - reach, 2, 2,
                                   2 * reach + patch_spacing(drainage->patch)};
    return patch_overlap(patch_under(&corners, drainage->patch.level), drainage->patch);
}

/* A great river would soon fill a basin with silt. */
static bool on_great_river(const struct drainage *drainage, const float *areas, struct patch area) {
    for (size_t i = 0; i < patch_size(area); i++) {
        const size_t node = patch_index(drainage->patch, area.column + (int64_t)(i % area.width),
                                        area.row + (int64_t)(i / area.width));
        if (drainage->kinds[node] == NODE_LAND && areas[node] > GREAT_RIVER_AREA)
            return true;
    }
    return false;
}

static void sink_bowl(const struct outline *outline, struct drainage *drainage, struct bowl bowl) {
    const int64_t spacing = patch_spacing(drainage->patch);
    const struct patch area = bowl_area(drainage, bowl);
    for (int64_t row = area.row; row < area.row + (int64_t)area.height; row++)
        for (int64_t column = area.column; column < area.column + (int64_t)area.width; column++) {
            const size_t node = patch_index(drainage->patch, column, row);
            const float x = (float)(column * spacing - bowl.x) / bowl.radius;
            const float y = (float)(row * spacing - bowl.y) / bowl.radius;
            const float along = x * bowl.east + y * bowl.south;
            const float across = BOWL_ELONGATION * (y * bowl.east - x * bowl.south);
            const float within = kernel_maximum(1 - along * along - across * across, 0);
            const float depth = (PLAIN_BOWL_DEPTH + BOWL_DEPTH_PER_UPLIFT * outline->uplift[node]) *
                                within * within;
            const float height = drainage->heights[node];
            if (drainage->kinds[node] == NODE_LAND && height > LOWEST_BED)
                drainage->heights[node] = kernel_maximum(height - depth, LOWEST_BED);
        }
}

static struct bowl place_bowl(uint64_t dice, int64_t column, int64_t row) {
    const int64_t side = INT64_C(1) << BOWL_LEVEL;
    const float size = (float)hash_fraction(hash_index(dice, 0));
    const float turn = (float)hash_fraction(hash_index(dice, 1));
    return (struct bowl){column * side + (int64_t)(hash_index(dice, 2) % (uint64_t)side),
                         row * side + (int64_t)(hash_index(dice, 3) % (uint64_t)side),
                         kernel_mix(SMALLEST_BOWL, LARGEST_BOWL, size * size * size),
                         kernel_wave(turn + 0.25F), kernel_wave(turn)};
}

void basins_sink(struct job *job, const struct geography *geography, const struct outline *outline,
                 struct drainage *drainage) {
    const struct window window = patch_window(drainage->patch);
    const struct patch squares = patch_pad(patch_under(&window, BOWL_LEVEL), 1);
    const uint64_t key = hash_purpose(geography->seed, "bowls");
    float *areas = patch_allocate(job, drainage->patch);
    drainage_find_areas(drainage, areas);
    for (size_t square = 0; square < patch_size(squares); square++) {
        const int64_t column = squares.column + (int64_t)(square % squares.width);
        const int64_t row = squares.row + (int64_t)(square / squares.width);
        const uint64_t dice = hash_position(key, column, row);
        const struct bowl bowl = place_bowl(dice, column, row);
        const float x = (float)bowl.x, y = (float)bowl.y;
        if (hash_fraction(dice) < BOWLS_PER_SQUARE * geography->settings.lake_density &&
            sqrtf(x * x + y * y) > bowl.radius + DRY_AROUND_HOME &&
            !on_great_river(drainage, areas, bowl_area(drainage, bowl)))
            sink_bowl(outline, drainage, bowl);
    }
}
