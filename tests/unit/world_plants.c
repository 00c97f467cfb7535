#include "tests/unit/world.h"

#define SMALL "continent_size=30000"
#define GENTLE SMALL "&seed=1&mountains=0"
#define SPECIES(name, form, rest)                                                                  \
    "{\"name\":\"" name "\",\"form\":\"" form                                                      \
    "\",\"color\":\"#f0f\",\"height\":9,\"radius\":3" rest "}"

enum { CLIFF = 3 };

static const struct spot origin = {0, 0};

static const char *with_plants(const char *query, const char *rows) {
    return format("%s&%s", query, world_table("plants", format("[%s]", rows)));
}

static struct window window_at(const char *query, const char *kind, struct spot from, size_t side) {
    return window_around(anchor_of(json_at(world_find(query, kind, from, 1), "0")), side, 1);
}

static double axis_of(json_t *plant, size_t axis) {
    return json_number_value(json_array_get(json_at(plant, "geometry.coordinates"), axis));
}

static size_t sample_under(json_t *plant, struct window window) {
    return (size_t)(floor(axis_of(plant, 1)) - window.y) * window.width +
           (size_t)(floor(axis_of(plant, 0)) - window.x);
}

/* So many of the four samples around each plant, from its own, must not be cliffs. Returns how many
 * stand within three metres of water or a cliff. */
static size_t expect_footing(const char *query, struct window inner, size_t corners) {
    const struct window window = window_pad(inner, 3);
    const float *elevation = world_field(query, "elevation", window),
                *water = world_field(query, "water", window);
    const uint32_t *biomes = world_biomes(query, window);
    const size_t line = window.width;
    size_t index, near = 0;
    json_t *plants = world_features(query, "plants", inner), *plant;
    json_array_foreach(plants, index, plant) {
        const size_t at = sample_under(plant, window);
        float lowest = INFINITY, highest = -INFINITY;
        for (size_t k = 0; k < 4; k++) {
            const size_t corner = at + k / 2 * line + k % 2;
            EXPECT(water[corner] == 0 && (biomes[corner] > CLIFF || k >= corners), "%s",
                   json_text(plant));
            lowest = fminf(lowest, elevation[corner]);
            highest = fmaxf(highest, elevation[corner]);
        }
        EXPECT(hypotf(elevation[at + 1] - elevation[at], elevation[at + line] - elevation[at]) <
                   1.001,
               "%s", json_text(plant));
        EXPECT(axis_of(plant, 2) > lowest - 0.006 && axis_of(plant, 2) < highest + 0.006, "%s",
               json_text(plant));
        near += biomes[at - 3] <= CLIFF || biomes[at + 3] <= CLIFF ||
                biomes[at - 3 * line] <= CLIFF || biomes[at + 3 * line] <= CLIFF;
    }
    return near;
}

/* The weed takes nearly every site that it may, so it crowds up to each edge. The second table's
 * cliffs begin on slopes where it would still thrive. */
TEST_EACH(none_stands_in_water_or_on_a_cliff, runner_sweep(2, 42)) {
    static const char *const edges[] = {"biome:ocean", "biome:lake", "biome:river", "biome:cliff"};
    const int64_t far = (_i % 3 - 1) * (WINDOW_COORDINATE_LIMIT - (1 << 24));
    const char *query = format(SMALL "&mountains=1&lake_density=4&seed=%d", _i);
    const char *weedy = with_plants(query, SPECIES("weed", "shrub", ",\"density\":200"));
    const char *craggy = format(
        "%s&%s", weedy,
        world_table("biomes", "[{\"name\":\"cliff\",\"color\":\"#888\",\"min_slope\":0.5,"
                              "\"walkable\":false},{\"name\":\"land\",\"color\":\"#080\"}]"));
    size_t near = 0;
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        const struct window window = window_at(query, edges[i], (struct spot){far, -far}, 160);
        expect_footing(query, window, 4);
        near += expect_footing(weedy, window, 4) + expect_footing(craggy, window, 1);
    }
    ck_assert_uint_gt(near, 20);
}

TEST(they_are_five_metres_apart_and_the_same_at_step_2) {
    const char *query = with_plants(GENTLE, SPECIES("fir", "conifer", ",\"density\":200"));
    json_t *plants = world_features(query, "plants", window_around(origin, 300, 1));
    const size_t count = json_array_size(plants);
    ck_assert(count > 1000 && json_object_size(by_id(plants)) == count);
    double(*places)[2] = job_allocate(lasting_job(), count, sizeof *places);
    for (size_t i = 0; i < count; i++) {
        places[i][0] = axis_of(json_array_get(plants, i), 0);
        places[i][1] = axis_of(json_array_get(plants, i), 1);
        for (size_t k = 0; k < i; k++)
            EXPECT(hypot(places[i][0] - places[k][0], places[i][1] - places[k][1]) > 4.999,
                   "%zu and %zu", i, k);
    }
    ck_assert(json_equal(plants, world_features(query, "plants", window_around(origin, 150, 2))));
}

/* Groves are up to a kilometre wide, so this counts single hectares that lie far apart. */
TEST(a_hectare_has_as_many_as_the_table_says) {
    enum { PLOTS = 144 };
    const char *query =
        with_plants(GENTLE, SPECIES("fir", "conifer", ",\"density\":60") "," SPECIES(
                                "flint", "rock", ",\"density\":25"));
    double hectares = 0, firs = 0, flints = 0;
    for (int i = 0; i < PLOTS; i++) {
        const struct window plot = {(i % 12 - 6) * 700, (i / 12 - 6) * 700, 50, 50, 1};
        const float *water = world_field(query, "water", plot);
        for (size_t k = 0; k < 50 * 50; k++)
            hectares += (water[k] == 0) / 1e4;
        size_t index;
        json_t *plants = world_features(query, "plants", plot), *plant;
        json_array_foreach(plants, index, plant) *
            (strcmp(text_at(plant, "properties.species"), "fir") == 0 ? &firs : &flints) += 1;
    }
    EXPECT(fabs(firs / hectares / 60 - 1) < 0.15 && fabs(flints / hectares / 25 - 1) < 0.15,
           "%g and %g on %g", firs, flints, hectares);
}

static double median_of(const float *values, size_t count) {
    for (size_t i = 0;; i += 7) {
        REQUIRE(i < count);
        size_t below = 0;
        for (size_t k = 0; k < count; k += 31)
            below += values[k] < values[i];
        if (fabs(31.0 * below / count - 0.5) < 0.1)
            return values[i];
    }
}

TEST(each_species_keeps_to_its_biomes_its_limits_and_its_size) {
    const char *land = SMALL "&seed=1&mountains=1";
    const struct window window = window_at(land, "biome:cliff", origin, 400);
    const float *elevation = world_field(land, "elevation", window),
                *moisture = world_field(land, "moisture", window);
    const double high = median_of(elevation, 400 * 400), damp = median_of(moisture, 400 * 400);
    const char *table = world_table(
        "biomes", format("[{\"name\":\"top\",\"color\":\"#888\",\"min_elevation\":%.2f,"
                         "\"grows_like\":\"taiga\"},{\"name\":\"foot\",\"color\":\"#080\"}]",
                         high));
    const char *query = with_plants(
        format("%s&%s", land, table),
        format(SPECIES("a", "conifer", ",\"biomes\":{\"taiga\":60}") "," SPECIES(
                   "b", "rock",
                   ",\"biomes\":{\"Foot\":60}") "," SPECIES("c", "shrub",
                                                            ",\"density\":70,\"min_moisture\":%."
                                                            "4f") "," SPECIES("d", "grass",
                                                                              ",\"density\":70,"
                                                                              "\"max_moisture\":%."
                                                                              "4f"),
               damp, damp));
    size_t index, counts[4] = {0};
    json_t *plants = world_features(query, "plants", window), *plant;
    json_array_foreach(plants, index, plant) {
        const size_t at = sample_under(plant, window);
        const int species = *text_at(plant, "properties.species") - 'a';
        const bool allowed[] = {elevation[at] >= high, elevation[at] < high, moisture[at] >= damp,
                                moisture[at] < damp};
        const double radius = number_at(plant, "properties.radius"),
                     height = number_at(plant, "properties.height");
        EXPECT(allowed[species] && radius >= 1.79 && radius <= 3 && height >= 4.5 && height <= 9,
               "%s", json_text(plant));
        counts[species]++;
    }
    EXPECT(counts[0] > 9 && counts[1] > 9 && counts[2] > 9 && counts[3] > 9,
           "%zu, %zu, %zu and %zu", counts[0], counts[1], counts[2], counts[3]);
}

TEST(a_table_that_cannot_work_is_refused_with_its_place) {
    static const char *const cases[][2] = {
        {SPECIES("a", "rock", ""), "plants[0] grows nowhere"},
        {SPECIES("a", "bush", ",\"density\":1"), "plants[0].form"},
        {SPECIES("a", "rock", ",\"density\":201"), "plants[0].density"},
        {SPECIES("a", "rock", ",\"density\":1") "," SPECIES("A", "rock", ",\"density\":1"),
         "plants[1] repeats the name"},
        {SPECIES("a", "rock", ",\"biomes\":[\"forest\"]"), "plants[0].biomes must be an object"},
        {SPECIES("a", "rock", ",\"biomes\":{\"forest\":-1}"), "plants[0].biomes.forest"},
        {SPECIES("a", "rock", ",\"biomes\":{\"forest\":1,\"Forest\":2}"), "is given twice"},
        {SPECIES("a", "rock", ",\"biomes\":{\"forrest\":1}"), "\"forest\""},
        {SPECIES("a", "rock", ",\"biomes\":{\"lake\":1}"), "plants[0].biomes.lake is water"},
        {SPECIES("a", "rock", ",\"biomes\":{\"cliff\":1}"), "plants[0].biomes.cliff is too steep"},
        {SPECIES("a", "rock", ",\"density\":1,\"min_slope\":1"), "plants[0] can never apply"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_CONTAINS(
            expect_refusal("/v1/world.json", format("{\"plants\":[%s]}", cases[i][0]), "plants"),
            cases[i][1]);
}

static struct image map_of(const char *query, struct window window, int scale) {
    return ask_png(format("/v1/world.png?%s&%s&scale=%d", query, window_query(window), scale));
}

static int channel_of(uint32_t pixel, int index) {
    return (int)(pixel >> 8 * index & 255);
}

TEST(the_near_map_has_a_crown_on_each_plant_and_none_elsewhere) {
    enum { SIDE = 200, REACH = 7 };
    const char *query = with_plants(GENTLE, SPECIES("plum", "broadleaf", ",\"density\":70"));
    const struct window window = window_around(origin, SIDE, 1);
    const uint32_t *planted = map_of(query, window, 1).pixels,
                   *bare = map_of(GENTLE "&plants=[]", window, 1).pixels;
    static bool reached[SIDE * SIDE];
    size_t index;
    json_t *plants = world_features(query, "plants", window_pad(window, REACH)), *plant;
    json_array_foreach(plants, index, plant) {
        const int x = (int)lround(axis_of(plant, 0) - window.x),
                  y = (int)lround(axis_of(plant, 1) - window.y);
        for (int j = fmax(y - REACH, 0); j <= y + REACH && j < SIDE; j++)
            for (int i = fmax(x - REACH, 0); i <= x + REACH && i < SIDE; i++) {
                const uint32_t pixel = planted[j * SIDE + i];
                reached[j * SIDE + i] = true;
                EXPECT(i != x || j != y || channel_of(pixel, 0) > channel_of(pixel, 1) + 60, "%s",
                       json_text(plant));
            }
    }
    ck_assert_uint_gt(json_array_size(plants), 20);
    for (size_t i = 0; i < SIDE * SIDE; i++)
        EXPECT(reached[i] || planted[i] == bare[i], "pixel %zu", i);
    const char *rest = format("%s&layers=elevation,water,biome,rivers,lakes", query);
    ck_assert_mem_eq(map_of(rest, window, 1).pixels, bare, sizeof *bare * SIDE * SIDE);
}

/* Of one channel, over one of `across` by `across` squares. */
static double mean_in(struct image image, size_t across, size_t square, int channel) {
    const size_t side = image.width / across;
    double sum = 0;
    for (size_t j = 0; j < side; j++)
        for (size_t i = 0; i < side; i++)
            sum += channel_of(image.pixels[(square / across * side + j) * image.width +
                                           square % across * side + i],
                              channel);
    return sum / (side * side);
}

/* Both in all and place by place, so that no wood moves or changes colour as one zooms in. */
TEST_EACH(the_cover_looks_as_the_crowns_do_from_afar, runner_sweep(2, 5)) {
    static const char *const kinds[] = {"biome:forest", "biome:grassland", "biome:taiga",
                                        "biome:rainforest", "biome:shrubland"};
    enum { ACROSS = 12, SQUARES = ACROSS * ACROSS };
    const struct spot spot = anchor_of(json_at(world_find(SMALL, kinds[_i], origin, 1), "0"));
    const struct spot middle = {spot.x / 4 * 4, spot.y / 4 * 4};
    const struct image crowns = map_of(SMALL, window_around(middle, 384, 2), 1),
                       cover = map_of(SMALL, window_around(middle, 192, 4), 1),
                       bare = map_of(SMALL "&plants=[]", window_around(middle, 192, 4), 1);
    for (int channel = 0; channel < 3; channel++) {
        double missed = 0, made = 0;
        for (size_t i = 0; i < SQUARES; i++) {
            const double near = mean_in(crowns, ACROSS, i, channel);
            missed += fabs(mean_in(cover, ACROSS, i, channel) - near) / SQUARES;
            made += fabs(mean_in(bare, ACROSS, i, channel) - near) / SQUARES;
        }
        EXPECT(missed < 4 && missed < made / 2, "%g of %g in channel %d", missed, made, channel);
    }
}

/* The widest crowns with the longest shadows, cut at places that suit no lattice. */
TEST(a_part_of_the_map_equals_the_whole_at_any_step_and_scale) {
    static const int views[][2] = {{1, 1}, {1, 3}, {2, 1}, {4, 1}, {4, 2}, {16, 3}, {128, 1}};
    const char *query = with_plants(
        GENTLE, "{\"name\":\"giant\",\"form\":\"broadleaf\",\"color\":\"#080\",\"height\":80,"
                "\"radius\":12,\"density\":12}," SPECIES("b", "palm",
                                                         ",\"density\":40,\"min_slope\":0.02"));
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        const int step = views[i][0], scale = views[i][1];
        const struct image whole = map_of(query, window_around(origin, 120, step), scale);
        for (int cut = 21; cut < 25; cut++) {
            const struct image part = map_of(
                query, (struct window){(cut - 60) * step, (cut - 59) * step, 61, 62, step}, scale);
            for (size_t j = 0; j < part.height; j++)
                EXPECT(memcmp(part.pixels + j * part.width,
                              whole.pixels + ((cut + 1) * scale + j) * whole.width + cut * scale,
                              part.width * sizeof *part.pixels) == 0,
                       "step %d, scale %d, cut %d, row %zu", step, scale, cut, j);
        }
    }
}
