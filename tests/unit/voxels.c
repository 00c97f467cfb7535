/* The ground, soil and water of voxels, against what `world` serves. */
#include "tests/unit/voxels.h"

#include "generators/base/hash.h"
#include "generators/model/volume.h"

static struct sight sight_at(const char *query, struct spot spot, size_t side, int below,
                             int above) {
    struct sight sight = {query, .window = window_around(spot, side, 1)};
    sight.elevation = world_field(query, "elevation", sight.window);
    sight.surface = world_field(query, "surface", sight.window);
    float lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < side * side; i++) {
        lowest = fminf(lowest, sight.elevation[i]);
        highest = fmaxf(highest, sight.surface[i]);
    }
    sight.bottom = (int)lowest - below;
    sight.depth = (int)highest + above - sight.bottom;
    return sight;
}

struct sight sight_of(const char *query, const char *kind, size_t side, int below, int above) {
    json_t *found = world_find(query, kind, (struct spot){0}, 1);
    return sight_at(query, anchor_of(json_at(found, "0")), side, below, above);
}

static struct scene scene_of(const char *target) {
    const struct outcome outcome = try_binding(target, NULL);
    EXPECT(outcome.failure.kind == FAILURE_NONE, "%s", outcome.failure.detail);
    const struct job_host host = plain_host();
    return generate_with(&host, outcome.request.order);
}

struct scene sight_scene(const struct sight *sight, const char *more) {
    return scene_of(format("/v1/voxels.cbor?%s&%s&bottom=%d&depth=%d&%s", sight->query,
                           window_query(sight->window), sight->bottom, sight->depth, more));
}

const uint8_t *sight_blocks(const struct sight *sight, const char *more) {
    return sight_scene(sight, more).layers[0].samples.data;
}

int sight_ground(const struct sight *sight, size_t column) {
    const float elevation = sight->elevation[column], surface = sight->surface[column];
    return (int)(surface > elevation ? fminf(ceilf(elevation), ceilf(surface) - 1)
                                     : ceilf(elevation));
}

size_t sight_flood(const struct sight *sight, const uint8_t *blocks, size_t start, int first,
                   int last, bool corners, bool *marked) {
    const size_t width = sight->window.width, height = sight->window.height;
    const struct job_mark mark = job_mark(lasting_job());
    uint32_t *queue = JOB_ARRAY(lasting_job(), uint32_t, sight_area(sight) * sight->depth);
    size_t count = 0;
    marked[queue[count++] = start] = true;
    for (size_t next = 0; next < count; next++)
        for (int k = 0; k < 27; k++) {
            const int dx = k % 3 - 1, dy = k / 3 % 3 - 1, dz = k / 9 - 1;
            if (!corners && abs(dx) + abs(dy) + abs(dz) != 1)
                continue;
            const size_t x = queue[next] % width + dx, y = queue[next] / width % height + dy,
                         z = queue[next] / width / height + dz, cell = (z * height + y) * width + x;
            if (x < width && y < height && z < (size_t)sight->depth && !marked[cell] &&
                blocks[cell] >= first && blocks[cell] <= last)
                marked[queue[count++] = cell] = true;
        }
    job_rewind(lasting_job(), mark);
    return count;
}

static const char *const small_world = "seed=1&continent_size=45000&lake_density=4";

TEST_EACH(the_ground_and_the_water_end_where_the_world_has_them, runner_sweep(1, 12)) {
    static const char *const kinds[] = {"river", "biome:lake", "biome:beach", "peak"};
    const char *query = format("seed=%d&continent_size=45000&lake_density=4", 1 + _i);
    size_t wet[3] = {0};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        struct sight sight = sight_of(query, kinds[k], 96, 4, 4);
        const uint8_t *blocks = sight_blocks(&sight, "caves=0");
        const uint32_t *biomes = world_biomes(query, sight.window);
        for (size_t i = 0; i < sight_area(&sight); i++) {
            const int water = biomes[i] == RIVER ? BLOCK_RIVER_WATER : BLOCK_WATER;
            for (int level = sight.bottom; level < sight.bottom + sight.depth; level++) {
                const int block = blocks[sight_cell(&sight, i, level)];
                const bool solid = level < sight_ground(&sight, i);
                EXPECT((block >= BLOCK_STONE && block <= BLOCK_DIAMOND_ORE) == solid &&
                           (block == water) == (!solid && level < sight.surface[i]),
                       "%s: %d at level %d over %g", kinds[k], block, level, sight.elevation[i]);
            }
            EXPECT(fabsf(sight_ground(&sight, i) - sight.elevation[i]) < 1, "%zu", i);
            if (biomes[i] <= RIVER)
                wet[biomes[i]]++;
        }
    }
    ck_assert(wet[OCEAN] > 0 && wet[LAKE] > 0 && wet[RIVER] > 0);
}

TEST(a_larger_step_has_the_ground_that_the_world_has_at_that_step) {
    struct sight sight = {small_world, window_around((struct spot){0}, 40, 256), .bottom = -200,
                          .depth = 1000};
    sight.elevation = world_field(small_world, "elevation", sight.window);
    sight.surface = world_field(small_world, "surface", sight.window);
    const uint8_t *blocks = sight_blocks(&sight, "");
    for (size_t i = 0; i < sight_area(&sight); i++)
        for (int level = sight.bottom; level < sight.bottom + sight.depth; level++)
            EXPECT((blocks[sight_cell(&sight, i, level)] >= BLOCK_STONE) ==
                       (level < sight_ground(&sight, i)),
                   "level %d over %g", level, sight.elevation[i]);
}

static size_t draw_below(uint64_t *key, size_t count) {
    *key = hash_index(*key, 0);
    return *key % count;
}

static void expect_part_of(const struct sight *whole, const uint8_t *blocks, uint64_t key) {
    struct sight part = *whole;
    part.window.width = 1 + draw_below(&key, 24);
    part.window.height = 1 + draw_below(&key, 24);
    part.depth = 1 + (int)draw_below(&key, 40);
    const size_t west = draw_below(&key, whole->window.width - part.window.width + 1);
    const size_t north = draw_below(&key, whole->window.height - part.window.height + 1);
    part.window.x += west;
    part.window.y += north;
    part.bottom += (int)draw_below(&key, whole->depth - part.depth + 1);
    const uint8_t *own = sight_blocks(&part, "caves=2&ores=2");
    for (int level = part.bottom; level < part.bottom + part.depth; level++)
        for (size_t row = 0; row < part.window.height; row++)
            EXPECT(memcmp(own + sight_cell(&part, row * part.window.width, level),
                          blocks +
                              sight_cell(whole, (north + row) * whole->window.width + west, level),
                          part.window.width) == 0,
                   "%s, level %d", window_query(part.window), level);
}

TEST_EACH(a_box_of_any_shape_equals_its_part_of_a_larger_one, runner_sweep(2, 40)) {
    const char *query = format("seed=%d&continent_size=30000&temperature=28&moisture=0.85", _i);
    const int64_t far = _i % 2 * (WINDOW_COORDINATE_LIMIT - (1 << 24));
    json_t *found = world_find(query, "biome:rainforest", (struct spot){far, -far}, 1);
    const struct sight whole = sight_at(query, anchor_of(json_at(found, "0")), 150, 150, 50);
    const uint8_t *blocks = sight_blocks(&whole, "caves=2&ores=2");
    const size_t count = sight_area(&whole) * whole.depth;
    ck_assert(memchr(blocks, BLOCK_GOLD_ORE, count) && memchr(blocks, BLOCK_WOOD, count));
    for (uint64_t trial = 0; trial < 200; trial++)
        expect_part_of(&whole, blocks, hash_index(_i, trial));
}

/* The names of the six highest blocks of ground in the middle of the sight. */
static const char *profile(const char *query, const char *kind, const char *more) {
    const struct sight sight = sight_of(query, kind, 1, 8, 2);
    const struct layer volume = sight_scene(&sight, format("caves=0&ores=0&%s", more)).layers[0];
    const char *names = "";
    for (int level = sight_ground(&sight, 0) - 1, n = 0; n < 6; level--, n++)
        names = format(
            "%s %s", names,
            volume.legend.entries[samples_integer_at(&volume.samples, level - sight.bottom)].name);
    return names + 1;
}

TEST(soil_follows_the_table_then_the_name_of_the_biome_then_the_climate) {
    ck_assert_str_eq(profile(small_world, "biome:beach", ""), "sand sand sand sand stone stone");
    ck_assert_str_eq(profile(small_world, "biome:forest", ""), "grass dirt dirt dirt stone stone");
    const char *table =
        "soils=[{\"biome\":\"forest\",\"top\":\"mud\",\"below\":\"clay\",\"depth\":2}]";
    ck_assert_str_eq(profile(small_world, "biome:forest", table),
                     "mud clay stone stone stone stone");
    const char *own =
        format("%s&climate_variety=0&biomes=[{\"name\":\"ash\",\"color\":\"777\"}]", small_world);
    ck_assert_str_eq(profile(format("%s&temperature=-20", own), "spawn", ""),
                     "snow dirt dirt dirt stone stone");
    ck_assert_str_eq(profile(format("%s&moisture=0", own), "spawn", ""),
                     "sand sandstone sandstone sandstone stone stone");
    ck_assert_str_eq(profile(own, "spawn", "soils=[{\"biome\":\"Ash\",\"top\":\"gravel\"}]"),
                     "gravel dirt dirt dirt stone stone");
}

TEST(a_wrong_soil_is_refused_with_its_place) {
    static const char *const cases[][2] = {
        {"{\"biome\": \"forrest\", \"top\": \"mud\"}", "soils[1] cannot apply: there is no biome"},
        {"{\"biome\": \"forest\", \"top\": \"water\"}", "soils[1].top"},
        {"{\"biome\": \"forest\", \"top\": \"mud\", \"depth\": 0}", "soils[1].depth"},
        {"{\"biome\": \"forest\"}", "soils[1] needs a member \"top\""},
        {"{\"biome\": \"Lake\", \"top\": \"mud\"}", "soils[1] repeats"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *body =
            format("{\"soils\": [{\"biome\": \"lake\", \"top\": \"sand\"}, %s]}", cases[i][0]);
        EXPECT_CONTAINS(expect_refusal("/v1/voxels.json", body, "soils"), cases[i][1]);
    }
}

static double stat_of(const struct scene *scene, const char *name) {
    return value_member(&scene->stats, name)->number;
}

TEST(the_stats_count_what_the_volume_holds) {
    struct sight sight = sight_of(small_world, "biome:forest", 330, 30, 0);
    sight.depth -= (sight.depth - 30) / 2;
    const struct scene scene = sight_scene(&sight, "");
    const uint8_t *blocks = scene.layers[0].samples.data;
    double caves = 0, ores = 0, plants = 0, held = 0, lowest = INFINITY, highest = -INFINITY;
    for (size_t i = 0; i < sight_area(&sight); i++) {
        const int ground = sight_ground(&sight, i);
        lowest = fmin(lowest, ground);
        highest = fmax(highest, ground);
        for (int level = sight.bottom; level < sight.bottom + sight.depth; level++) {
            const int block = blocks[sight_cell(&sight, i, level)];
            caves += block == BLOCK_AIR && level < ground;
            ores += block >= BLOCK_COAL_ORE && block <= BLOCK_DIAMOND_ORE;
            plants += block > BLOCK_DIAMOND_ORE;
            held += level == ground - 1;
        }
    }
    ck_assert(caves > 0 && ores > 0 && plants > 0 && held > 0 && held < sight_area(&sight));
    ck_assert(stat_of(&scene, "cave_blocks") == caves && stat_of(&scene, "ore_blocks") == ores &&
              stat_of(&scene, "plant_blocks") == plants);
    ck_assert(stat_of(&scene, "lowest") == lowest && stat_of(&scene, "highest") == highest);
    ck_assert_double_eq_tol(stat_of(&scene, "surface"), held / sight_area(&sight), 1e-4);
}

TEST_EACH(the_default_bottom_puts_the_origin_halfway_up_in_every_window, runner_sweep(2, 20)) {
    const char *query = format("seed=%d&continent_size=45000", _i);
    const float surface = *world_field(query, "surface", (struct window){0, 0, 1, 1, 1});
    for (int x = 0; x <= 5000; x += 5000)
        ck_assert_int_eq(
            scene_of(format("/v1/voxels.cbor?%s&x=%d&width=2&height=2", query, x)).layers[0].bottom,
            (int)ceilf(surface) - 32);
}

TEST(the_picture_shows_the_highest_block_of_each_column) {
    const struct sight sight = sight_of(small_world, "biome:forest", 300, 30, 50);
    const struct layer top =
        volume_from_above(lasting_job(), sight_scene(&sight, "caves=2").layers);
    const struct image picture =
        ask_png(format("/v1/voxels.png?%s&%s&caves=2&colors=leaves:f00,stone:00f", small_world,
                       window_query(sight.window)));
    const uint8_t *blocks = sight_blocks(&sight, "caves=2"), *highest = top.samples.data;
    size_t leaves = 0, mouths = 0;
    for (size_t i = 0; i < sight_area(&sight); i++) {
        const bool mouth =
            blocks[sight_cell(&sight, i, sight_ground(&sight, i) - 1)] == BLOCK_AIR &&
            highest[i] <= BLOCK_DIAMOND_ORE;
        EXPECT((highest[i] == BLOCK_LEAVES) == !(picture.pixels[i] & 0x00ffff), "%zu", i);
        EXPECT((mouth || highest[i] == BLOCK_STONE) == !(picture.pixels[i] & 0xffff00), "%zu", i);
        leaves += highest[i] == BLOCK_LEAVES;
        mouths += mouth;
    }
    ck_assert(leaves > 0 && mouths > 0);
}

/* The contract suite has smaller bounds and defaults for it, but in the long tests. */
TEST(the_defaults_and_the_bounds_of_the_levels_give_whole_volumes) {
    ck_assert_uint_gt(ask("/v1/voxels.cbor").body.size, 256 * 256 * 64);
    const char *tall = "/v1/voxels.cbor?width=3&height=2&depth=4096";
    const struct samples rock = scene_of(format("%s&bottom=-9998", tall)).layers[0].samples,
                         sky = scene_of(format("%s&bottom=9999", tall)).layers[0].samples;
    ck_assert(rock.count == 6 * 4096 && sky.count == rock.count);
    ck_assert(memchr(rock.data, BLOCK_DIAMOND_ORE, rock.count) &&
              !memchr(rock.data, BLOCK_COAL_ORE, rock.count));
    for (size_t i = 0; i < sky.count; i++)
        EXPECT(samples_integer_at(&sky, i) == BLOCK_AIR, "%zu", i);
}

TEST(only_the_map_is_spared_the_limit_on_cells) {
    const char *query = "width=64&height=64&depth=4096";
    test_catalog()->cell_limit = 64 * 64 * 4096 - 1;
    ck_assert_int_eq(try_binding(format("/v1/voxels.png?%s", query), NULL).failure.kind,
                     FAILURE_NONE);
    static const char *const outputs[] = {"cbor?", "glb?", "png?style=indexed&"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        ck_assert_int_eq(
            try_binding(format("/v1/voxels.%s%s", outputs[i], query), NULL).failure.kind,
            FAILURE_OVER_BUDGET);
}
