/* The plants of voxels, against those that `world` lists. */
#include "tests/unit/voxels.h"

static const struct {
    const char *settings, *biome;
} places[] = {{"", "forest"},
              {"&temperature=4", "taiga"},
              {"&temperature=28&moisture=0.85", "rainforest"},
              {"&temperature=28&moisture=0.85", "beach"},
              {"&moisture=0.3", "shrubland"}};

static struct sight sight_of_place(int index) {
    const size_t place = index % COUNT_OF(places);
    return sight_of(format("seed=%zu&continent_size=30000%s", 1 + index / COUNT_OF(places),
                           places[place].settings),
                    format("biome:%s", places[place].biome), 120, 3, 60);
}

static bool is_plant(int block) {
    return block > BLOCK_DIAMOND_ORE;
}

/* Returns the column of its foot, or SIZE_MAX if that is outside. */
static size_t expect_standing(const struct sight *sight, const uint8_t *blocks, json_t *plant) {
    const struct spot foot = anchor_of(plant);
    const size_t x = foot.x - sight->window.x, y = foot.y - sight->window.y;
    if (x >= sight->window.width || y >= sight->window.height)
        return SIZE_MAX;
    const size_t column = y * sight->window.width + x;
    const int ground = sight_ground(sight, column);
    const int soil = blocks[sight_cell(sight, column, ground - 1)];
    EXPECT(soil >= BLOCK_STONE && !is_plant(soil), "%s stands on %d", json_text(plant), soil);
    const int height = (int)fmax(floor(number_at(plant, "properties.height") + 0.5), 1);
    for (int level = ground; level < ground + height; level++)
        EXPECT(is_plant(blocks[sight_cell(sight, column, level)]), "%s has a gap at %d",
               json_text(plant), level);
    return column;
}

TEST_EACH(each_plant_of_the_world_stands_at_its_height_and_there_is_no_other,
          runner_sweep(COUNT_OF(places), 8 * COUNT_OF(places))) {
    const struct sight sight = sight_of_place(_i);
    const size_t area = sight_area(&sight), width = sight.window.width;
    const uint8_t *blocks = sight_blocks(&sight, "caves=2");
    json_t *plants = world_features(sight.query, "plants", sight.window);
    bool *feet = job_allocate_zeroed(lasting_job(), area, sizeof(bool));
    bool *held = job_allocate_zeroed(lasting_job(), area, sight.depth);
    ck_assert_uint_gt(json_array_size(plants), 0);
    for (size_t i = 0; i < json_array_size(plants); i++) {
        const size_t column = expect_standing(&sight, blocks, json_array_get(plants, i));
        if (column == SIZE_MAX)
            continue;
        feet[column] = true;
        sight_flood(&sight, blocks, sight_cell(&sight, column, sight_ground(&sight, column)),
                    BLOCK_TALL_GRASS, BLOCK_WOOD, true, held);
    }
    for (size_t cell = 0; cell < area * sight.depth; cell++) {
        enum { RIM = 16 }; /* where plants from outside reach in */
        const size_t x = cell % width, y = cell % area / width;
        EXPECT(blocks[cell] != BLOCK_WOOD || feet[cell % area], "a trunk at %zu, %zu", x, y);
        EXPECT(!is_plant(blocks[cell]) || held[cell] || size_minimum(x, y) < RIM ||
                   size_maximum(x, y) >= width - RIM,
               "%d floats at %zu, %zu", blocks[cell], x, y);
    }
}

TEST(a_spawn_has_ground_below_and_air_above) {
    const char *query = "seed=1&continent_size=30000&temperature=28&moisture=0.85";
    json_t *found =
        json_at(ask_json(format("/v1/voxels/find.json?%s&kind=spawn&limit=12", query)), "found");
    ck_assert_uint_eq(json_array_size(found), 12);
    for (size_t i = 0; i < json_array_size(found); i++) {
        json_t *spawn = json_array_get(found, i);
        const struct sight sight = {query, window_around(anchor_of(spawn), 1, 1),
                                    .bottom = (int)number_at(spawn, "properties.level") - 1,
                                    .depth = 4};
        const uint8_t *blocks = sight_blocks(&sight, "");
        ck_assert(blocks[0] >= BLOCK_STONE && !is_plant(blocks[0]));
        ck_assert(blocks[1] == BLOCK_AIR && blocks[2] == BLOCK_AIR && blocks[3] == BLOCK_AIR);
    }
}
