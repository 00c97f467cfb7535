#include "tests/unit/world.h"

static const struct spot origin = {0, 0};

static double land_share(const float *elevation, size_t count) {
    size_t land = 0;
    for (size_t i = 0; i < count; i++)
        land += elevation[i] >= 0;
    return (double)land / count;
}

/* Near samples come from one window at step 1, and far ones each from its own. */
static double agreement(const char *query, struct window window, const float *coarse) {
    const size_t side = window.width, stride = window.step <= 8 ? 1 : runner_sweep(7, 1);
    const struct window ground = {window.x, window.y, side * window.step, side * window.step, 1};
    const float *fine = window.step <= 8 ? world_field(query, "elevation", ground) : NULL;
    size_t agreed = 0, count = 0;
    for (size_t i = 0; i < side * side; i += stride, count++) {
        const struct window point = {window_column_x(&window, i % side),
                                     window_row_y(&window, i / side), 1, 1, 1};
        const float truth = fine ? fine[(i / side * ground.width + i % side) * window.step]
                                 : *world_field(query, "elevation", point);
        agreed += (truth >= 0) == (coarse[i] >= 0);
    }
    return (double)agreed / count;
}

/* The windows lie off the lattices of their steps, which is the harder case. */
TEST_EACH(all_steps_to_512_agree_on_land_and_sea, runner_sweep(3, 63)) {
    enum { SIDE = 48 };
    const struct setting setting = world_setting(_i);
    const int64_t step = (int64_t)512 >> _i * 4 % 9;
    json_t *coasts = world_find(setting.query, "biome:ocean", setting.land, 1);
    struct window window = window_around(anchor_of(json_at(coasts, "0")), SIDE, step);
    for (int tries = 0;; tries++) {
        const float *elevation = world_field(setting.query, "elevation", window);
        const double land = land_share(elevation, SIDE * SIDE);
        if (land >= 0.3 && land <= 0.7) {
            const double agreed = agreement(setting.query, window, elevation);
            EXPECT(agreed >= 0.97, "%g in %s", agreed, window_query(window));
            return;
        }
        /* Toward whichever there is too little of. */
        double east = 0, south = 0;
        for (int row = 0; row < SIDE; row++)
            for (int column = 0; column < SIDE; column++)
                if ((elevation[row * SIDE + column] >= 0) == (land < 0.5)) {
                    east += column - (SIDE - 1) / 2.0;
                    south += row - (SIDE - 1) / 2.0;
                }
        window.x += (int64_t)(5 * step * east / (hypot(east, south) + 1));
        window.y += (int64_t)(5 * step * south / (hypot(east, south) + 1));
        if (tries % 15 == 14) { /* an inlet or an islet: try another coast */
            const struct spot inland = anchor_of(
                json_at(world_find(setting.query, "spawn",
                                   (struct spot){setting.land.x + 2000 * tries, setting.land.y}, 1),
                        "0"));
            window = window_around(
                anchor_of(json_at(world_find(setting.query, "biome:ocean", inland, 1), "0")), SIDE,
                step);
        }
        EXPECT(tries < 200, "no window is half land");
    }
}

/* A coast is measured along the samples' sides, which overstates a smooth one by 4 / pi. */
TEST_EACH(land_masses_differ_in_size_and_have_long_coasts, runner_sweep(1, 20)) {
    enum { SIDE = 512, LARGE = 2000 };
    const uint32_t *biomes = world_biomes(format("seed=%d", _i), window_around(origin, SIDE, 2048));
    static bool sea[SIDE * SIDE], cut[SIDE * SIDE];
    static int labels[SIDE * SIDE], areas[SIDE * SIDE], coasts[SIDE * SIDE];
    for (size_t i = 0; i < SIDE * SIDE; i++)
        sea[i] = biomes[i] == OCEAN;
    const int count = label_patches(sea, SIDE, labels);
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        const bool rim =
            i < SIDE || i >= SIDE * (SIDE - 1) || i % SIDE == 0 || i % SIDE == SIDE - 1;
        cut[labels[i]] |= rim;
        areas[labels[i]]++;
        coasts[labels[i]] += rim ? 0 : sea[i - 1] + sea[i + 1] + sea[i - SIDE] + sea[i + SIDE];
    }
    int smallest = SIDE * SIDE, largest = 0;
    for (int label = 1; label <= count; label++) {
        if (cut[label])
            continue;
        smallest = areas[label] < smallest ? areas[label] : smallest;
        largest = areas[label] > largest ? areas[label] : largest;
        const double ratio = coasts[label] * M_PI / 4 / (2 * sqrt(M_PI * areas[label]));
        EXPECT(areas[label] < LARGE || ratio >= 1.6, "%g for %d samples", ratio, areas[label]);
    }
    EXPECT(largest >= LARGE && largest >= 100 * smallest, "%d and %d", smallest, largest);
}

TEST_EACH(the_origin_is_on_land, runner_sweep(4, 40)) {
    static const char *const settings[] = {"", "preset=archipelago",
                                           "land=0.1&islands=0&continent_size=20000",
                                           "land=0.1&islands=1&continent_size=50000"};
    for (int seed = 10 * _i; seed < 10 * _i + 10; seed++) {
        const char *query = format("seed=%d&%s", seed, settings[_i % COUNT_OF(settings)]);
        EXPECT(land_share(
                   world_field(query, "elevation", window_around(origin, 3, _i % 4 ? 512 : 2048)),
                   9) > 0.5,
               "%s", query);
    }
}

TEST(the_share_of_land_is_the_one_asked_for) {
    for (int percent = 10; percent <= 65; percent += 11) {
        const struct window window = window_around(origin, 600, 1 << 15);
        const double share = land_share(
            world_field(format("land=%g", percent / 100.0), "elevation", window), 600 * 600);
        EXPECT(fabs(share - percent / 100.0) < 0.06, "%g for %d%%", share, percent);
    }
}

TEST(there_are_deeps_and_high_mountains_and_detail_to_a_metre) {
    json_t *stats = json_at(
        ask_json(
            "/v1/world.json?layers=elevation&x=-400000&y=-400000&width=400&height=400&step=2048"),
        "stats");
    ck_assert(number_at(stats, "lowest") < -3000 && number_at(stats, "highest") > 2000);
    const float *row = world_field("seed=0", "elevation", (struct window){0, 0, 200, 1, 1});
    int bends = 0;
    for (int i = 1; i < 199; i++)
        bends += fabsf(row[i - 1] - 2 * row[i] + row[i + 1]) > 0.025F;
    ck_assert_int_gt(bends, 20);
}

TEST(it_is_colder_higher_up) {
    const struct window window =
        window_around(anchor_of(json_at(world_find("seed=1", "peak", origin, 1), "0")), 64, 64);
    const float *surface = world_field("seed=1", "surface", window);
    const float *temperature = world_field("seed=1", "temperature", window);
    size_t low = 0, high = 0;
    for (size_t i = 0; i < 64 * 64; i++) {
        low = surface[i] < surface[low] ? i : low;
        high = surface[i] > surface[high] ? i : high;
    }
    const float rise = surface[high] - surface[low];
    ck_assert(rise > 200);
    ck_assert_float_eq_tol(temperature[low] - temperature[high], 0.0065F * rise, 1);
}

/* With no climate zones, only the mountains make a difference. */
TEST_EACH(the_lee_of_mountains_is_dry, 4) {
    enum { SIDE = 300, AWAY = 3 };
    static const char *const winds[] = {"west", "north", "east", "south"};
    static const int upwind[] = {-AWAY, -AWAY * SIDE, AWAY, AWAY * SIDE};
    const char *query = format("climate_variety=0&wind=%s", winds[_i]);
    const struct window window = window_around(origin, SIDE, 4096);
    const float *surface = world_field(query, "surface", window),
                *moisture = world_field(query, "moisture", window);
    double difference = 0, crests = 0;
    for (int i = AWAY * SIDE; i < SIDE * (SIDE - AWAY); i++)
        if (surface[i] > 1500) {
            difference += moisture[i + upwind[_i]] - moisture[i - upwind[_i]];
            crests++;
        }
    EXPECT(crests > 20 && difference / crests > 0.1, "%g over %g", difference / crests, crests);
}

static double mean_of(const char *query, const char *layer) {
    const float *values = world_field(query, layer, window_around(origin, 100, 8192));
    double sum = 0;
    for (size_t i = 0; i < 100 * 100; i++)
        sum += values[i];
    return sum / (100 * 100);
}

static size_t count_of(const char *query, const char *layer, int64_t step) {
    return json_array_size(world_features(format("continent_size=60000&%s", query), layer,
                                          window_around(origin, 400, step)));
}

TEST(the_settings_do_what_they_say) {
    ck_assert(mean_of("mountains=0.9", "surface") > 2 * mean_of("mountains=0.1", "surface"));
    ck_assert(mean_of("erosion=0.1", "surface") > 1.5 * mean_of("erosion=0.9", "surface"));
    ck_assert(mean_of("preset=frozen", "temperature") < 3 &&
              mean_of("preset=arid", "moisture") < 0.3);
    ck_assert(count_of("river_density=2", "rivers", 64) >
              2 * count_of("river_density=0.5", "rivers", 64));
    ck_assert(count_of("lake_density=0", "lakes", 256) == 0 &&
              count_of("lake_density=2", "lakes", 256) > 0);
}

/* Dips of the outline behind mountains, a plateau near the greatest height, and a crest by the sea.
 */
TEST_EACH(high_ground_has_no_deep_pits, 3) {
    static const char *const queries[] = {"seed=37", "seed=39&mountains=1&erosion=0", "seed=1"};
    static const struct spot spots[] = {{5440, -49728}, {46880, -25728}, {7680, 13504}};
    enum { SIDE = 500 };
    const float *surface = world_field(queries[_i], "surface", window_around(spots[_i], SIDE, 32));
    for (size_t i = SIDE; i < SIDE * (SIDE - 1); i++) {
        const float rim = fminf(fminf(surface[i - 1], surface[i + 1]),
                                fminf(surface[i - SIDE], surface[i + SIDE]));
        EXPECT(i % SIDE == 0 || i % SIDE == SIDE - 1 || surface[i] > rim - 40, "sample %zu", i);
    }
}
