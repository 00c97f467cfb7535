#include "tests/unit/world.h"

#define SMALL "continent_size=40000"

static const char *table_query(const char *table) {
    return format(SMALL "&%s", world_table("biomes", table));
}

TEST(the_default_table_has_twelve_kinds_of_land_in_use) {
    const struct window window = window_around((struct spot){0, 0}, 400, 16384);
    const uint32_t *biomes = world_biomes("seed=2", window);
    bool seen[256] = {0};
    int kinds = 0;
    for (size_t i = 0; i < 400 * 400; i++) {
        kinds += biomes[i] > RIVER && !seen[biomes[i]];
        seen[biomes[i]] = true;
    }
    ck_assert_int_ge(kinds, 12);
    json_t *legend =
        json_at(ask_json("/v1/world.json?width=1&height=1&step=8192"), "layers.biome.legend");
    for (size_t i = 0; i < json_array_size(legend); i++)
        ck_assert(json_is_boolean(json_at(json_array_get(legend, i), "walkable")));
    ck_assert_str_eq(text_at(legend, "2.name"), "river");
    ck_assert(json_is_false(json_at(legend, "0.walkable")));
}

TEST(land_takes_the_first_row_whose_limits_its_served_values_meet) {
    const char *query =
        table_query("[{\"name\":\"high\",\"color\":\"#fff\",\"min_elevation\":150,\"max_"
                    "elevation\":300,\"id\":200},"
                    "{\"name\":\"Ocean\",\"color\":\"#00f\",\"id\":99},"
                    "{\"name\":\"cold and "
                    "wet\",\"color\":\"#0f0\",\"max_temperature\":13.5,\"min_moisture\":0.55},"
                    "{\"name\":\"rest\",\"color\":\"#888\"}]");
    const struct window window = window_around((struct spot){0, 0}, 300, 512);
    const float *elevation = world_field(query, "elevation", window),
                *water = world_field(query, "water", window);
    const float *temperature = world_field(query, "temperature", window),
                *moisture = world_field(query, "moisture", window);
    const uint32_t *biomes = world_biomes(query, window);
    size_t counts[256] = {0};
    for (size_t i = 0; i < 300 * 300; i++) {
        const uint32_t land = elevation[i] >= 150 && elevation[i] < 300        ? 200
                              : temperature[i] < 13.5F && moisture[i] >= 0.55F ? 4
                                                                               : 5;
        EXPECT(water[i] > 0 ? biomes[i] == 99 || biomes[i] == LAKE || biomes[i] == RIVER
                            : biomes[i] == land,
               "sample %zu", i);
        counts[biomes[i]]++;
    }
    ck_assert(counts[200] && counts[99] && counts[4] && counts[5]);
}

TEST(a_table_that_cannot_work_is_refused_with_its_place) {
#define ROW(name, rest) "{\"name\":\"" name "\",\"color\":\"#123\"" rest "}"
    static const char *const cases[][2] = {
        {ROW("a", ",\"min_slope\":1"), "biomes[0] is the last row"},
        {ROW("a", "") "," ROW("b", ""), "biomes[1] can never apply"},
        {ROW("a", ",\"min_moisture\":0.5,\"max_moisture\":0.5") "," ROW("b", ""),
         "max_moisture is not above"},
        {ROW("a", ",\"min_slope\":1") "," ROW("A", ""), "repeats the name"},
        {ROW("a", ",\"id\":1"), "which \"lake\" has too"},
        {ROW("river", ",\"max_slope\":1") "," ROW("a", ""), "biomes[0] is water"},
        {ROW("ocean", ""), "needs a row for land"},
        {ROW("a", ",\"max_temprature\":1"), "max_temperature"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_CONTAINS(
            expect_refusal("/v1/world.json", format("{\"biomes\":[%s]}", cases[i][0]), "biomes"),
            cases[i][1]);
}

TEST(two_spellings_of_a_table_are_one_request) {
    ck_assert(same_key(
        format("/v1/world.json?%s",
               table_query("[{\"name\":\"a\",\"color\":\"F00\",\"id\":3,\"walkable\":true}]")),
        format("/v1/world.json?%s", table_query("[{\"color\":\"#ff0000\",\"name\":\"a\"}]"))));
}

TEST(where_nothing_is_walkable_there_is_no_spawn) {
    const char *query = table_query("[{\"name\":\"lava\",\"color\":\"#f00\",\"walkable\":false}]");
    ck_assert_uint_eq(json_array_size(world_find(query, "spawn", (struct spot){0, 0}, 1)), 0);
}
