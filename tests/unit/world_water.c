#include "tests/unit/world.h"

#include "generators/base/text.h"
#include "server/memo_cache.h"

/* Gives the number of wet samples that have a dry one beside them. */
static size_t expect_water_held(const char *query, struct window window) {
    const float *elevation = world_field(query, "elevation", window),
                *water = world_field(query, "water", window);
    const float *surface = world_field(query, "surface", window);
    const uint32_t *biomes = world_biomes(query, window);
    size_t shores = 0;
    for (size_t row = 1; row + 1 < window.height; row++)
        for (size_t cell = row * window.width + 1; cell + 1 < (row + 1) * window.width; cell++) {
            EXPECT(fabsf(elevation[cell] + water[cell] - surface[cell]) < 0.002F &&
                       (water[cell] > 0) == (biomes[cell] <= RIVER),
                   "%s, sample %zu", window_query(window), cell);
            EXPECT(biomes[cell] == OCEAN ? surface[cell] == 0
                                         : water[cell] > 0 || elevation[cell] >= 0,
                   "%s, sample %zu", window_query(window), cell);
            for (size_t k = 0; water[cell] > 0 && k < 9; k++) {
                const size_t beside = cell + (k / 3 - 1) * window.width + k % 3 - 1;
                shores += water[beside] == 0;
                EXPECT(water[beside] > 0 || elevation[beside] >= surface[cell], "%s, sample %zu",
                       window_query(window), cell);
            }
        }
    return shores;
}

TEST_EACH(no_water_stands_above_the_dry_ground_beside_it, runner_sweep(4, 70)) {
    static const char *const kinds[] = {"biome:river", "biome:lake", "biome:ocean"};
    const struct setting setting = world_setting(_i);
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        json_t *found = world_find(setting.query, kinds[k], setting.land, 1);
        EXPECT(json_array_size(found) == 1, "%s", kinds[k]);
        const struct spot spot = anchor_of(json_at(found, "0"));
        size_t shores = 0;
        for (int64_t step = 1; step <= 1024; step *= runner_sweep(32, 4))
            shores +=
                expect_water_held(setting.query, window_around(spot, runner_sweep(100, 400), step));
        EXPECT(shores > 0, "%s", kinds[k]);
    }
}

/* By the even-odd rule; 0 within a few centimetres of an edge. */
static int side_of_shore(json_t *rings, double x, double y) {
    int side = 1;
    for (size_t r = 0; r < json_array_size(rings); r++) {
        json_t *ring = json_array_get(rings, r);
        double ax = coordinate(ring, 0, 0) - x, ay = coordinate(ring, 0, 1) - y;
        for (size_t i = 1; i < json_array_size(ring); i++) {
            const double bx = coordinate(ring, i, 0) - x, by = coordinate(ring, i, 1) - y;
            const double cross = ax * by - ay * bx;
            if (ax * bx + ay * by <= 0.01 && fabs(cross) < 0.03 * hypot(bx - ax, by - ay))
                return 0;
            side *= (ay > 0) != (by > 0) && (cross > 0) == (by > 0) ? -1 : 1;
            ax = bx, ay = by;
        }
    }
    return side;
}

static void expect_lake_matches(const char *query, json_t *lake, struct spot spot) {
    enum { SIDE = 12 };
    const struct window window = window_around(spot, SIDE, 1);
    const float *surface = world_field(query, "surface", window);
    const uint32_t *biomes = world_biomes(query, window);
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        const int side =
            side_of_shore(json_at(lake, "geometry.coordinates"), window_column_x(&window, i % SIDE),
                          window_row_y(&window, i / SIDE));
        EXPECT(side == 0 || (side < 0) == (biomes[i] == LAKE), "%s, %s, sample %zu",
               text_at(lake, "id"), window_query(window), i);
        EXPECT(biomes[i] != LAKE || surface[i] == (float)number_at(lake, "properties.level"), "%s",
               text_at(lake, "id"));
    }
}

static void expect_outlet(const char *query, json_t *lake) {
    const char *id = text_at(lake, "properties.outlet");
    json_t *rings = json_at(lake, "geometry.coordinates"), *outlet = NULL;
    for (size_t i = 0; !outlet && i < json_array_size(json_array_get(rings, 0)); i += 64) {
        const struct spot shore = {(int64_t)coordinate(json_array_get(rings, 0), i, 0),
                                   (int64_t)coordinate(json_array_get(rings, 0), i, 1)};
        outlet = json_object_get(
            by_id(world_features(query, "rivers", window_around(shore, 16, 64))), id);
    }
    EXPECT(outlet, "%s", id);
    json_t *line = json_at(outlet, "geometry.coordinates");
    EXPECT(coordinate(line, 0, 2) == number_at(lake, "properties.level") &&
               side_of_shore(rings, coordinate(line, 0, 0), coordinate(line, 0, 1)) < 0,
           "%s", id);
}

TEST_EACH(a_lake_is_level_fills_its_polygon_and_has_an_outlet, runner_sweep(3, 70)) {
    const struct setting setting = world_setting(_i);
    json_t *lakes = world_find(setting.query, "lake", setting.land, runner_sweep(1, 6));
    ck_assert(json_array_size(lakes) > 0);
    for (size_t k = 0; k < json_array_size(lakes); k++) {
        json_t *lake = json_array_get(lakes, k), *shore = json_at(lake, "geometry.coordinates.0");
        const struct spot anchor = anchor_of(lake);
        ck_assert(side_of_shore(json_at(lake, "geometry.coordinates"), anchor.x, anchor.y) < 0);
        expect_lake_matches(setting.query, lake, anchor);
        for (size_t i = 0; i < json_array_size(shore); i += json_array_size(shore) / 5)
            expect_lake_matches(
                setting.query, lake,
                (struct spot){(int64_t)coordinate(shore, i, 0), (int64_t)coordinate(shore, i, 1)});
        expect_outlet(setting.query, lake);
    }
}

static json_t *layers_from(const struct job_host *host, const char *query, struct window window) {
    const struct blob body =
        try_asking(host, format("/v1/world.json?%s&layers=all&%s", query, window_query(window)),
                   NULL)
            .body;
    return json_at(decode_json(body.bytes, body.size), "layers");
}

static void expect_quarter(json_t *whole, json_t *part, size_t quarter, size_t half,
                           json_t *unseen) {
    const char *name;
    json_t *layer;
    json_object_foreach (part, name, layer) {
        json_t *data = json_object_get(layer, "data"),
               *features = json_object_get(layer, "features");
        json_t *all = json_object_get(json_object_get(whole, name), data ? "data" : "features");
        for (size_t i = 0; i < json_array_size(data); i++) {
            const size_t row = quarter / 2 * half + i / half,
                         column = quarter % 2 * half + i % half;
            EXPECT(
                json_equal(json_array_get(data, i), json_array_get(all, row * 2 * half + column)),
                "%s, sample %zu", name, i);
        }
        for (size_t i = 0; i < json_array_size(features); i++) {
            json_t *feature = json_array_get(features, i);
            EXPECT(json_equal(feature, json_object_get(by_id(all), text_at(feature, "id"))), "%s",
                   text_at(feature, "id"));
            json_object_del(unseen, text_at(feature, "id"));
        }
    }
}

/* The quarters come from a cold store, the same when warm, none, and the first again. */
TEST_EACH(a_window_on_a_lake_shore_equals_its_quarters_whatever_is_cached, runner_sweep(3, 42)) {
    enum { HALF = 40 };
    const struct setting setting = world_setting(_i);
    json_t *lake = json_at(world_find(setting.query, "lake", setting.land, 1), "0");
    json_t *shore = json_at(lake, "geometry.coordinates.0");
    const int64_t step = (int64_t)1 << _i * 3 % 11;
    const struct window window = window_around(
        (struct spot){(int64_t)coordinate(shore, 0, 0), (int64_t)coordinate(shore, 0, 1)}, 2 * HALF,
        step);
    json_t *whole = layers_from(NULL, setting.query, window);
    json_t *unseen = by_id(json_at(whole, "rivers.features"));
    json_object_update(unseen, by_id(json_at(whole, "lakes.features")));
    ck_assert(json_object_get(unseen, text_at(lake, "id")));

    struct job_host hosts[] = {bare_host(), bare_host(), bare_host(), plain_host()};
    hosts[0].memos = hosts[1].memos = memo_cache_create(64 << 20);
    for (size_t quarter = 0; quarter < 4; quarter++) {
        const struct window part = {window_column_x(&window, quarter % 2 * HALF),
                                    window_row_y(&window, quarter / 2 * HALF), HALF, HALF, step};
        expect_quarter(whole, layers_from(&hosts[quarter], setting.query, part), quarter, HALF,
                       unseen);
    }
    ck_assert_uint_eq(json_object_size(unseen), 0);
    memo_cache_destroy(hosts[0].memos);
}

TEST(seeds_in_turn_stay_within_the_memo_store) {
    enum { LIMIT = 1 << 20 };
    struct job_host host = bare_host();
    host.memos = memo_cache_create(LIMIT);
    size_t most = 0, falls = 0;
    for (int seed = 0; seed < runner_sweep(25, 1000); seed++) {
        const size_t before = memo_cache_size(host.memos);
        ck_assert(!try_asking(&host,
                              format("/v1/world/point.json?continent_size=40000&seed=%d", seed),
                              NULL)
                       .failure.kind);
        most = size_maximum(most, memo_cache_size(host.memos));
        falls += memo_cache_size(host.memos) < before;
    }
    ck_assert(most <= LIMIT && most > LIMIT / 2 && falls > 0);
    memo_cache_destroy(host.memos);
}

struct edge {
    double x, y, east, south;
};

static bool straddles(struct edge a, struct edge b) {
    const double before = a.east * (b.y - a.y) - a.south * (b.x - a.x);
    return before * (before + a.east * b.south - a.south * b.east) < -1e-6;
}

TEST_EACH(no_shore_of_a_lake_crosses_another_or_itself, runner_sweep(1, 30)) {
    json_t *lakes = world_features(format("seed=%d&lake_density=4", _i), "lakes",
                                   window_around((struct spot){0, 0}, runner_sweep(100, 400), 512));
    ck_assert(json_array_size(lakes) > 0);
    for (size_t k = 0; k < json_array_size(lakes); k++) {
        json_t *rings = json_at(json_array_get(lakes, k), "geometry.coordinates"), *ring;
        size_t index, count = 0;
        json_array_foreach(rings, index, ring) count += json_array_size(ring);
        struct edge *edges = JOB_ARRAY(lasting_job(), struct edge, count), *next = edges;
        json_array_foreach(rings, index, ring) for (size_t i = 0; i + 1 < json_array_size(ring);
                                                    i++, next++) {
            const double x = coordinate(ring, i, 0), y = coordinate(ring, i, 1);
            *next =
                (struct edge){x, y, coordinate(ring, i + 1, 0) - x, coordinate(ring, i + 1, 1) - y};
            for (const struct edge *other = edges; other < next; other++)
                EXPECT(fabs(other->x - x) > 60 || !straddles(*next, *other) ||
                           !straddles(*other, *next),
                       "%g, %g", x, y);
        }
    }
}
