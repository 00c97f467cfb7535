#include "tests/unit/world.h"

#include "generators/base/hash.h"
#include "generators/base/text.h"

static const struct spot origin = {0, 0};

static void expect_walkable(const char *query, struct spot spawn) {
    enum { SIDE = 81, MIDDLE = SIDE * SIDE / 2 };
    json_t *layers = json_at(ask_json(format("/v1/world.json?%s&%s", query,
                                             window_query(window_around(spawn, SIDE, 1)))),
                             "layers");
    json_t *elevation = json_at(layers, "elevation.data"), *water = json_at(layers, "water.data");
    json_t *biomes = json_at(layers, "biome.data"), *legend = json_at(layers, "biome.legend");
    bool blocked[SIDE * SIDE];
    int labels[SIDE * SIDE], reached = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        const double height = json_number_value(json_array_get(elevation, i));
        json_t *entry = json_array_get(legend, json_integer_value(json_array_get(biomes, i)));
        blocked[i] =
            json_number_value(json_array_get(water, i)) > 0 ||
            !json_is_true(json_object_get(entry, "walkable")) ||
            fabs(height - json_number_value(json_array_get(elevation, i - (i % SIDE > 0)))) > 0.7 ||
            fabs(height - json_number_value(json_array_get(elevation, i < SIDE ? i : i - SIDE))) >
                0.7;
    }
    label_patches(blocked, SIDE, labels);
    for (size_t i = 0; i < SIDE * SIDE; i++)
        reached += labels[i] == labels[MIDDLE];
    EXPECT(!blocked[MIDDLE] && reached > SIDE * SIDE / 3, "%" PRId64 ", %" PRId64, spawn.x,
           spawn.y);
}

TEST_EACH(every_spawn_is_dry_and_can_be_walked_away_from, runner_sweep(5, 70)) {
    const struct setting setting = world_setting(_i);
    const struct spot from = {setting.land.x + 30000, setting.land.y - 20000};
    json_t *spawns = world_find(setting.query, "spawn", from, 8);
    ck_assert_uint_eq(json_array_size(spawns), 8);
    for (size_t i = 0; i < 8; i++)
        expect_walkable(setting.query, anchor_of(json_array_get(spawns, i)));
}

TEST_EACH(land_is_reached_from_anywhere, runner_sweep(3, 150)) {
    const char *query = format(
        "seed=%d%s", _i,
        _i % 3 ? _i % 3 == 1 ? "&land=0.1&islands=0" : "&land=0.1&continent_size=20000" : "");
    const struct spot from = {(int64_t)hash_index(1, _i) >> 24, (int64_t)hash_index(2, _i) >> 24};
    ck_assert_uint_eq(json_array_size(world_find(query, "spawn", from, 1)), 1);
}

TEST_EACH(a_peak_is_the_top_of_its_mountain, runner_sweep(1, 20)) {
    const char *query = format("seed=%d", _i);
    json_t *peaks = world_find(query, "peak", origin, 3);
    ck_assert_uint_eq(json_array_size(peaks), 3);
    for (size_t k = 0; k < 3; k++) {
        json_t *peak = json_array_get(peaks, k);
        const float top = (float)number_at(peak, "properties.elevation");
        const float *near = world_field(query, "elevation", window_around(anchor_of(peak), 33, 1));
        const float *far = world_field(query, "elevation", window_around(anchor_of(peak), 33, 128));
        float lowest = top;
        for (size_t i = 0; i < 33 * 33; i++) {
            EXPECT(near[i] <= top && far[i] < top + 5, "%s", text_at(peak, "id"));
            lowest = fminf(lowest, far[i]);
        }
        EXPECT(near[33 * 33 / 2] == top && top - lowest > 150, "%s", text_at(peak, "id"));
    }
}

static double distance_to_vertices(json_t *vertices, struct spot from) {
    double least = INFINITY;
    for (size_t i = 0; i < json_array_size(vertices); i++)
        least = fmin(
            least, hypot(coordinate(vertices, i, 0) - from.x, coordinate(vertices, i, 1) - from.y));
    return least;
}

TEST_EACH(the_river_found_is_the_layers_own_and_the_nearest, runner_sweep(2, 28)) {
    struct setting setting = world_setting(_i);
    /* From a little way off the nearest: in a desert that may be very far. */
    setting.land = anchor_of(json_at(world_find(setting.query, "river", setting.land, 1), "0"));
    setting.land.x += 3000;
    json_t *found = json_at(world_find(setting.query, "river", setting.land, 1), "0"), *reach;
    const double distance =
        distance_to_vertices(json_at(found, "geometry.coordinates"), setting.land);
    json_t *reaches = by_id(world_features(
        setting.query, "rivers", window_around(setting.land, (size_t)distance / 32 + 20, 64)));
    ck_assert(json_equal(found, json_object_get(reaches, text_at(found, "id"))));
    const char *id;
    json_object_foreach (reaches, id, reach)
        EXPECT(distance_to_vertices(json_at(reach, "geometry.coordinates"), setting.land) >
                   distance - 15,
               "%s", id);
}

TEST_EACH(every_biome_can_be_found, runner_sweep(1, 12)) {
    const char *query = format("seed=%d%s", _i, _i ? "" : "&continent_size=50000");
    json_t *finds = json_at(ask_json("/v1/generators/world"), "finds");
    for (size_t i = 0; i < json_array_size(finds); i++) {
        const char *kind = json_string_value(json_array_get(finds, i)),
                   *name = text_after(kind, "biome:");
        json_t *found = world_find(query, kind, origin, 1);
        EXPECT(json_array_size(found) == 1, "%s", kind);
        const struct spot spot = anchor_of(json_at(found, "0"));
        if (name)
            ck_assert_str_eq(
                text_at(ask_json(format("/v1/world/point.json?%s&x=%" PRId64 "&y=%" PRId64, query,
                                        spot.x, spot.y)),
                        "values.biome"),
                name);
    }
}

TEST_EACH(what_is_found_from_the_limit_lies_within_it, runner_sweep(2, 12)) {
    const struct spot corner = {WINDOW_COORDINATE_LIMIT, -WINDOW_COORDINATE_LIMIT};
    json_t *spawns =
        world_find(format("seed=%d&continent_size=40000&land=0.6", _i), "spawn", corner, 5);
    ck_assert_uint_eq(json_array_size(spawns), 5);
    for (size_t i = 0; i < 5; i++) {
        const struct spot spawn = anchor_of(json_array_get(spawns, i));
        ck_assert(spawn.x <= corner.x && spawn.y >= corner.y);
    }
}
