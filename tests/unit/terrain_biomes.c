/* What terrain promises of its biomes and its objects. */
#include "generators/land/terrain/ground.h"
#include "generators/land/terrain/terrain.h"
#include "tests/runner/ask.h"

#define BIOME(name, depth, deviation, more)                                                        \
    "{\"name\":\"" name "\",\"color\":\"888\",\"depth\":" #depth ",\"deviation\":" #deviation more \
    "}"
#define LEVEL_PAIR "&biomes=[" BIOME("low", 4, 0, "") "," BIOME("high", 100, 0, "") "]"

/* Both have regions of about 64 grains. */
static const char *const methods[] = {"regions=voronoi&cell_size=128&grain=2",
                                      "regions=stack&grain=2&stack=fuzzy,island,zoom,biomes,zoom,"
                                      "zoom,edge,zoom,edge,zoom,zoom,smooth"};

static const void *parameters_in(const char *query) {
    const struct outcome outcome = try_binding(format("/v1/terrain.json?%s", query), NULL);
    EXPECT(!outcome.failure.kind, "%s", outcome.failure.detail);
    return outcome.request.order.parameters;
}

static struct terrain_ground ground_of(const char *query, struct window window) {
    return terrain_ground_of(lasting_job(), parameters_in(query), 7, window, true);
}

static double share_of(const struct terrain_ground *ground, uint32_t id) {
    size_t count = 0;
    for (size_t i = 0; i < ground->region.samples.count; i++)
        count += samples_integer_at(&ground->region.samples, i) == id;
    return (double)count / (double)ground->region.samples.count;
}

/* Pairs of neighbouring samples, one with each id. */
static size_t count_contacts(const struct terrain_ground *ground, uint32_t a, uint32_t b) {
    size_t count = 0;
    for (size_t j = 1; j < ground->region.height; j++)
        for (size_t i = 1; i < ground->region.width; i++) {
            const uint32_t own = terrain_region_at(ground, i, j), other = own == a ? b : a;
            if (own == a || own == b)
                count += (terrain_region_at(ground, i - 1, j) == other) +
                         (terrain_region_at(ground, i, j - 1) == other);
        }
    return count;
}

static double steepest(const struct layer *field) {
    double most = 0;
    for (size_t j = 1; j < field->height; j++)
        for (size_t i = 1; i < field->width; i++) {
            const float *row = field_row(field, j);
            most = fmax(most, fmaxf(fabsf(row[i] - row[i - 1]),
                                    fabsf(row[i] - field_row(field, j - 1)[i])));
        }
    return most;
}

TEST_EACH(heights_blend_across_borders_and_are_a_biomes_own_within, 4) {
    const int64_t far = _i / 2 ? WINDOW_COORDINATE_LIMIT - 512 : -256;
    const struct window window = {far, -far, 512, 512, 1};
    const struct terrain_ground ground =
        ground_of(format("%s&blend=12" LEVEL_PAIR, methods[_i % 2]), window);
    ck_assert_uint_gt(count_contacts(&ground, 0, 1), 500);
    /* Roots rise by 8 under a bell of 26 m, which peaks at 15/16 of that, and squaring at most
     * multiplies their slope by 20. */
    ck_assert_double_lt(steepest(&ground.elevation), 8.0 / 26 * 15 / 16 * 20);
    size_t own[2] = {0};
    for (size_t i = 0; i < ground.elevation.samples.count; i++) {
        const uint32_t id = samples_integer_at(&ground.region.samples, i);
        const float height = field_row(&ground.elevation, 0)[i];
        own[id] += height == (id ? 100 : 4);
        EXPECT(height != (id ? 4 : 100), "sample %zu has the other's depth", i);
    }
    ck_assert(own[0] > 10000 && own[1] > 10000);
    const struct terrain_ground sheer =
        ground_of(format("%s&blend=0" LEVEL_PAIR, methods[_i % 2]), window);
    ck_assert_double_gt(steepest(&sheer.elevation), 20);
}

TEST_EACH(a_biome_has_its_mean_depth_and_its_deviation, 3) {
    const struct terrain_ground ground =
        ground_of(format("regions=stack&wavelength=96&octaves=3&fractal=%s&biomes=[" BIOME(
                             "a", -300, 50, "") "]",
                         (const char *[]){"fbm", "ridged", "billow"}[_i]),
                  (struct window){0, 0, 512, 512, 4});
    double sum = 0, squares = 0;
    const double count = (double)ground.elevation.samples.count;
    for (size_t i = 0; i < ground.elevation.samples.count; i++) {
        const double height = field_row(&ground.elevation, 0)[i];
        sum += height;
        squares += height * height;
    }
    ck_assert_double_eq_tol(sum / count, -300, 3);
    ck_assert_double_eq_tol(sqrt(squares / count - sum * sum / count / count), 50, 2.5);
}

TEST_EACH(biomes_share_the_ground_by_weight_however_far_the_view, 4) {
    const struct terrain_ground ground = ground_of(
        format("%s&biomes=[" BIOME("sea", -9, 0, ",\"weight\":3") "," BIOME(
                   "never", 9, 0, ",\"weight\":0") "," BIOME("rare", 9, 0,
                                                             "") "," BIOME("common", 9, 0,
                                                                           ",\"weight\":6") "]",
               methods[_i % 2]),
        (struct window){0, 0, 600, 600, _i / 2 ? 1 << 17 : 32});
    ck_assert_double_eq_tol(share_of(&ground, 0), 0.3, 0.03);
    ck_assert(share_of(&ground, 1) == 0);
    ck_assert_double_eq_tol(share_of(&ground, 2), 0.1, 0.03);
}

TEST_EACH(a_larger_step_agrees_with_step_1_in_the_large, 2) {
    const char *query = format("%s&blend=16" LEVEL_PAIR, methods[_i]);
    const struct terrain_ground fine = ground_of(query, (struct window){-400, -400, 800, 800, 1});
    const struct terrain_ground far = ground_of(query, (struct window){-400, -400, 200, 200, 4});
    double alike = 0, error = 0;
    for (size_t j = 0; j < 200; j++)
        for (size_t i = 0; i < 200; i++) {
            alike += terrain_region_at(&far, i, j) == terrain_region_at(&fine, 4 * i, 4 * j);
            error +=
                fabsf(field_row(&far.elevation, j)[i] - field_row(&fine.elevation, 4 * j)[4 * i]);
        }
    ck_assert_double_gt(alike / 40000, 0.92);
    ck_assert_double_lt(error / 40000, 4);
}

TEST_EACH(a_larger_step_is_little_more_work_for_each_sample, 2) {
    const void *terrain = parameters_in(_i ? "regions=stack" : "regions=voronoi");
    uint64_t first = 0;
    for (int64_t step = 1; step <= terrain_generator.max_step; step *= 2) {
        const uint64_t before = lasting_job()->work;
        terrain_ground_of(lasting_job(), terrain, 1, (struct window){0, 0, 256, 256, step}, true);
        const uint64_t work = lasting_job()->work - before;
        first = first ? first : work;
        EXPECT(work <= first + first / 4, "%d at step %d, and %d at 1", (int)work, (int)step,
               (int)first);
    }
}

TEST_EACH(an_edge_lies_between_its_biome_and_others, 2) {
    const struct terrain_ground ground =
        ground_of(format("%s&biomes=[" BIOME("a", 9, 0, ",\"edge\":\"rim\"") "," BIOME(
                             "rim", 9, 0, ",\"weight\":0") "," BIOME("b", 9, 0, "") "]",
                         methods[_i]),
                  (struct window){0, 0, 600, 600, 1});
    ck_assert_uint_gt(count_contacts(&ground, 0, 1), 1000);
    ck_assert_uint_gt(count_contacts(&ground, 1, 2), 1000);
    ck_assert_uint_eq(count_contacts(&ground, 0, 2), 0);
}

TEST_EACH(by_default_just_what_is_above_water_is_walkable, 2) {
    const struct terrain_ground ground =
        ground_of(_i ? "regions=stack" : "regions=voronoi", (struct window){0, 0, 400, 400, 64});
    for (size_t i = 0; i < ground.region.samples.count; i++) {
        const uint32_t id = samples_integer_at(&ground.region.samples, i);
        EXPECT((legend_find(&ground.region.legend, id)->walkable == WALKABLE_YES) ==
                   (field_row(&ground.elevation, 0)[i] >= 0),
               "%zu", i);
    }
}

/* With 200 biomes, neighbours seldom share one, so nearly every run of a row is one cell. */
TEST(unbent_cells_are_convex_and_as_many_as_their_size_says) {
    const char *table = "";
    for (int i = 0; i < 200; i++)
        table = format("%s%s" BIOME("%d", 1, 0, ""), table, i ? "," : "", i);
    const struct terrain_ground ground =
        ground_of(format("regions=voronoi&cell_size=64&grain=1&bend=0&blend=0&biomes=[%s]", table),
                  (struct window){-320, -320, 640, 640, 1});
    size_t borders = 0, dents = 0;
    for (size_t j = 0; j < 640; j++)
        for (size_t i = 8; i < 632; i++) {
            borders += terrain_region_at(&ground, i, j) != terrain_region_at(&ground, i + 1, j);
            dents += terrain_region_at(&ground, i - 8, j) == terrain_region_at(&ground, i + 8, j) &&
                     terrain_region_at(&ground, i - 8, j) != terrain_region_at(&ground, i, j);
        }
    /* A line crosses between 1 cell of a square lattice, and 4 / pi of random sites, for each size.
     */
    ck_assert_double_eq_tol((double)borders / 640 / (624.0 / 64), 1.14, 0.14);
    ck_assert_uint_lt(dents, 100);
}

static struct terrain_ground stacked(const char *stack, int grain, int side) {
    return ground_of(format("regions=stack&blend=0&stack=%s&grain=%d&biomes=[" BIOME(
                                "sea", -9, 0, "") "," BIOME("land", 9, 0, "") "]",
                            stack, grain),
                     (struct window){0, 0, (size_t)side, (size_t)side, 1});
}

TEST(a_zoom_keeps_the_old_cells_and_follows_the_majority_between_them) {
    const struct terrain_ground before = stacked("smooth", 1, 65);
    const struct terrain_ground after = stacked("smooth,zoom", 1, 128);
    for (size_t j = 0; j < 128; j++)
        for (size_t i = 0; i < 128; i++) {
            uint32_t land = 0;
            for (size_t k = 0; k < 4; k++)
                land += terrain_region_at(&before, (i + k % 2) / 2, (j + k / 2) / 2);
            EXPECT(land == 2 || terrain_region_at(&after, i, j) == (land > 2), "%zu, %zu", i, j);
        }
}

TEST(smoothing_shortens_coasts_and_islands_lengthen_them) {
    const struct terrain_ground plain = stacked("fuzzy,fuzzy", 1, 200);
    const struct terrain_ground smooth = stacked("fuzzy,fuzzy,smooth", 1, 200);
    const struct terrain_ground ragged = stacked("fuzzy,fuzzy,island", 1, 200);
    const double coast = (double)count_contacts(&plain, 0, 1);
    ck_assert_double_lt((double)count_contacts(&smooth, 0, 1), 0.9 * coast);
    ck_assert_double_gt((double)count_contacts(&ragged, 0, 1), 1.1 * coast);
    ck_assert_double_eq_tol(share_of(&ragged, 1), share_of(&plain, 1), 0.01);
}

#define SHORE                                                                                      \
    "seed=7&wavelength=60&curve=[[-1,-30],[1,30]]&object_spacing=3&layers=all&bands=["             \
    "{\"name\":\"low\",\"color\":\"888\",\"below\":3,\"objects\":["                                \
    "{\"name\":\"oak\",\"share\":0.5,\"radius\":2},"                                               \
    "{\"name\":\"reed\",\"share\":0.25,\"underwater\":true}]},"                                    \
    "{\"name\":\"high\",\"color\":\"888\",\"objects\":[{\"name\":\"tor\",\"share\":1}]}]"

TEST(objects_stand_apart_on_the_ground_of_their_own_region) {
    json_t *objects = json_at(ask_json("/v1/terrain.json?width=160&height=160&" SHORE),
                              "layers.objects.features");
    const struct terrain_ground ground = ground_of(SHORE, (struct window){0, 0, 161, 161, 1});
    double wet_reeds = 0, dry_reeds = 0, oaks = 0, tors = 0, (*places)[2] = calloc(9999, 16);
    for (size_t i = 0; i < json_array_size(objects); i++) {
        json_t *object = json_array_get(objects, i);
        const double x = places[i][0] = number_at(object, "geometry.coordinates.0");
        const double y = places[i][1] = number_at(object, "geometry.coordinates.1");
        const double z = number_at(object, "geometry.coordinates.2"), u = x - floor(x),
                     v = y - floor(y);
        const float *north = field_row(&ground.elevation, (size_t)y) + (size_t)x;
        EXPECT(fabs(z - (north[0] * (1 - u) + north[1] * u) * (1 - v) -
                    (north[161] * (1 - u) + north[162] * u) * v) < 0.006,
               "%g, %g", x, y);
        const char kind = *text_at(object, "properties.species");
        EXPECT((kind == 't') == terrain_region_at(&ground, (size_t)x, (size_t)y), "%g, %g", x, y);
        EXPECT(kind == 'r' || z >= 0, "%g, %g is under water", x, y);
        EXPECT(kind != 'o' || fabs(number_at(object, "properties.radius") - 1.6) < 0.401, "radius");
        *(kind == 't' ? &tors : kind == 'o' ? &oaks : z < 0 ? &wet_reeds : &dry_reeds) += 1;
        for (size_t k = 0; k < i; k++)
            EXPECT(hypot(places[k][0] - x, places[k][1] - y) > 2.999, "%g, %g", x, y);
    }
    free(places);
    ck_assert(wet_reeds > 50 && tors > 50);
    ck_assert_double_eq_tol(oaks / dry_reeds, 2, 0.5);
    ck_assert(
        json_equal(objects, json_at(ask_json("/v1/terrain.json?width=40&height=40&step=4&" SHORE),
                                    "layers.objects.features")));
}

TEST(a_map_has_objects_only_on_request) {
    const char *start = "/v1/terrain.png?width=32&height=32&curve=[[-1,50],[1,50]]";
    const struct image bare = ask_png(start), wooded = ask_png(format("%s&layers=all", start));
    size_t covered = 0;
    for (size_t i = 0; i < 1024; i++) {
        EXPECT(bare.pixels[i] == bare.pixels[0], "%zu", i);
        covered += wooded.pixels[i] != bare.pixels[i];
    }
    ck_assert_uint_gt(covered, 400);
}

#define ONE_BIOME(more) "{\"regions\":\"stack\",\"biomes\":[" BIOME("a", 1, 1, more) "]}"
#define ZOOMS "zoom,zoom,zoom,zoom,zoom,zoom,zoom,"

static const struct {
    const char *body, *parameter, *detail;
} mistakes[] = {
    {"{\"blend\":3}", "blend", "only when regions is voronoi or stack"},
    {"{\"regions\":\"stack\",\"sketch\":[\"#\"]}", "sketch", "only when regions is bands"},
    {"{\"regions\":\"stack\",\"stack\":\"zoom,zom\"}", "stack", "stack[1] must be"},
    {"{\"regions\":\"stack\",\"stack\":\"" ZOOMS ZOOMS ZOOMS "edge\"}", "stack",
     "stack[20] is one"},
    {ONE_BIOME(",\"weight\":0"), "biomes", "whose weight is above 0"},
    {ONE_BIOME(",\"edge\":\"b\""), "biomes", "biomes[0].edge is wrong: there is no biome \"b\""},
    {ONE_BIOME(",\"shore\":\"a\""), "biomes", "biomes[0] needs a shore whose depth is below 0"},
    {ONE_BIOME(",\"objects\":[{\"name\":\"x\"}]"), "biomes", "[0].objects[0] needs a member"},
    {ONE_BIOME(",\"objects\":[{\"name\":\"x\",\"share\":0.6},{\"name\":\"y\",\"share\":0.6}]"),
     "biomes", "biomes[0].objects has shares that add up to 1.2"},
    {ONE_BIOME(",\"objects\":[{\"name\":\"x\",\"share\":0},"
               "{\"name\":\"x\",\"share\":0,\"color\":\"f00\"}]"),
     "biomes", "gives \"x\" the color #ff0000"},
};

TEST_EACH(a_mistake_is_refused_with_its_place, COUNT_OF(mistakes)) {
    EXPECT_CONTAINS(expect_refusal("/v1/terrain.json", mistakes[_i].body, mistakes[_i].parameter),
                    mistakes[_i].detail);
}
