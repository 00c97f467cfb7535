/* The caves and ores of voxels. */
#include "tests/unit/voxels.h"

static const char *world_of(int index) {
    return format("seed=%d&continent_size=45000&lake_density=4", 1 + index);
}

static bool is_water(int block) {
    return block == BLOCK_WATER || block == BLOCK_RIVER_WATER;
}

static bool *no_marks(const struct sight *sight) {
    return job_allocate_zeroed(lasting_job(), sight_area(sight), sight->depth);
}

/* Returns how many columns of water there were. */
static size_t expect_watertight(const struct sight *sight, const uint8_t *blocks) {
    const size_t width = sight->window.width;
    size_t wet = 0;
    for (size_t i = width + 1; i + width + 1 < sight_area(sight); i++) {
        const size_t beside[] = {i - 1, i + 1, i - width, i + width};
        for (int level = sight_ground(sight, i);
             (i + 1) % width > 1 && is_water(blocks[sight_cell(sight, i, level)]); level++) {
            wet += level == sight_ground(sight, i);
            EXPECT(blocks[sight_cell(sight, i, level - 1)] != BLOCK_AIR, "under %zu", i);
            /* A river falls in steps, so only open air may be beside water. */
            for (size_t k = 0; k < COUNT_OF(beside); k++)
                EXPECT(blocks[sight_cell(sight, beside[k], level)] != BLOCK_AIR ||
                           level >= sight_ground(sight, beside[k]),
                       "beside %zu", i);
        }
    }
    return wet;
}

TEST_EACH(no_cave_touches_water, runner_sweep(1, 20)) {
    static const char *const kinds[] = {"river", "biome:lake", "biome:beach"};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        const struct sight sight = sight_of(world_of(_i), kinds[k], 240, 4, 2);
        ck_assert_uint_gt(expect_watertight(&sight, sight_blocks(&sight, "caves=2")), 0);
    }
}

TEST_EACH(caves_only_remove_and_their_few_mouths_lead_far_down, runner_sweep(1, 20)) {
    const struct sight sight = sight_of(world_of(_i), "spawn", 400, 30, 1);
    const uint8_t *plain = sight_blocks(&sight, "caves=0");
    uint8_t *blocks = (uint8_t *)sight_blocks(&sight, "");
    size_t hollow = 0, underground = 0, open = 0, deep = 0;
    for (size_t i = 0; i < sight_area(&sight); i++)
        for (int level = sight.bottom; level < sight.bottom + sight.depth; level++) {
            const size_t cell = sight_cell(&sight, i, level);
            const bool below = level < sight_ground(&sight, i);
            EXPECT(blocks[cell] == plain[cell] || (below && blocks[cell] == BLOCK_AIR), "%zu", i);
            blocks[cell] = below ? blocks[cell] : BLOCK_COUNT; /* so that floods stay in caves */
            underground += below;
            hollow += blocks[cell] == BLOCK_AIR;
        }
    bool *reached = no_marks(&sight);
    for (size_t i = 0; i < sight_area(&sight); i++) {
        const size_t cell = sight_cell(&sight, i, sight_ground(&sight, i) - 1);
        open += blocks[cell] == BLOCK_AIR;
        if (blocks[cell] == BLOCK_AIR && !reached[cell])
            sight_flood(&sight, blocks, cell, BLOCK_AIR, BLOCK_AIR, false, reached);
    }
    for (size_t i = 0; i < sight_area(&sight); i++)
        deep += reached[sight_cell(&sight, i, sight_ground(&sight, i) - 20)];
    EXPECT(hollow > underground / 100 && hollow < underground / 15, "%zu of %zu", hollow,
           underground);
    EXPECT(open > 0 && open < sight_area(&sight) / 50 && deep > 0, "%zu and %zu", open, deep);
}

TEST(most_caves_are_one_network) {
    struct sight sight = sight_of(world_of(0), "spawn", 280, 260, 0);
    sight.depth = 250;
    const uint8_t *blocks = sight_blocks(&sight, "ores=0");
    bool *reached = no_marks(&sight);
    size_t largest = 0, all = 0;
    for (size_t cell = 0; cell < sight_area(&sight) * sight.depth; cell++)
        if (blocks[cell] == BLOCK_AIR && !reached[cell]) {
            const size_t size =
                sight_flood(&sight, blocks, cell, BLOCK_AIR, BLOCK_AIR, false, reached);
            largest = size_maximum(largest, size);
            all += size;
        }
    EXPECT(largest > all / 2, "%zu of %zu", largest, all);
}

TEST_EACH(ores_replace_stone_in_veins_within_their_depths, runner_sweep(1, 10)) {
    static const int depths[][2] = {{4, 320}, {8, 400}, {16, 9999}, {64, 9999}, {128, 9999}};
    const struct sight sight = sight_of(world_of(_i), "spawn", 80, 450, 0);
    const uint8_t *plain = sight_blocks(&sight, "ores=0"), *blocks = sight_blocks(&sight, "");
    bool *reached = no_marks(&sight);
    size_t counts[COUNT_OF(depths)] = {0}, veins[COUNT_OF(depths)] = {0};
    for (size_t cell = 0; cell < sight_area(&sight) * sight.depth; cell++) {
        if (blocks[cell] == plain[cell])
            continue;
        const size_t ore = blocks[cell] - BLOCK_COAL_ORE;
        const int depth = sight_ground(&sight, cell % sight_area(&sight)) - 1 - sight.bottom -
                          (int)(cell / sight_area(&sight));
        EXPECT(plain[cell] == BLOCK_STONE && ore < COUNT_OF(depths) && depth >= depths[ore][0] &&
                   depth <= depths[ore][1],
               "%d at a depth of %d", blocks[cell], depth);
        if (!reached[cell]) {
            counts[ore] +=
                sight_flood(&sight, blocks, cell, blocks[cell], blocks[cell], false, reached);
            veins[ore]++;
        }
    }
    for (size_t ore = 0; ore < COUNT_OF(depths); ore++)
        EXPECT(veins[ore] > 20 && counts[ore] > 4 * veins[ore], "%zu in %zu", counts[ore],
               veins[ore]);
    ck_assert(counts[2] > counts[3] && counts[3] > counts[4]);
}
