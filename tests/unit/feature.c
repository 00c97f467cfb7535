/* The geometry of features, and how results spell it. */
#include "api/encode/cbor.h"
#include "api/encode/json.h"
#include "api/geojson.h"
#include "generators/base/hash.h"
#include "tests/runner/ask.h"
#include "tests/runner/geometry.h"
#include "tests/runner/specimen.h"

#include <inttypes.h>

static struct feature shape(enum geometry_type type, const struct vertex *vertices, size_t count,
                            double width) {
    struct path *path = JOB_NEW(lasting_job(), struct path);
    *path = (struct path){job_copy(lasting_job(), vertices, count * sizeof *vertices), count};
    return (struct feature){"a", type, .paths = path, .path_count = 1, .width = width};
}

static struct buffer *written(struct feature feature,
                              void (*write)(struct buffer *, const struct value *)) {
    struct buffer *out = buffer_create(lasting_job());
    write(out, geojson_features(lasting_job(), &(struct feature_list){&feature, 1}).items);
    return out;
}

static json_t *as_json(struct feature feature) {
    const struct buffer *text = written(feature, json_write);
    return decode_json(text->bytes, text->size);
}

/* On a coarse grid, so that vertices and sides often fall on a window's edges and corners. */
static struct feature random_feature(uint64_t trial) {
    struct vertex vertices[5];
    for (size_t i = 0; i < COUNT_OF(vertices); i++)
        vertices[i] = (struct vertex){50 * (int32_t)(hash_index(trial, i) % 25) - 600,
                                      50 * (int32_t)(hash_index(~trial, i) % 25) - 600, 0};
    const enum geometry_type type = trial % 3;
    return shape(type, vertices, type == GEOMETRY_POINT ? 1 : 3 + trial / 3 % 3,
                 type == GEOMETRY_LINE ? (double)(trial / 9 % 4) : 0);
}

TEST(distance_agrees_with_a_client_that_reads_the_geojson) {
    for (uint64_t trial = 0; trial < 300; trial++) {
        struct feature feature = random_feature(trial);
        feature.x = trial % 2 ? WINDOW_COORDINATE_LIMIT : 0;
        json_t *document = as_json(feature);
        for (int64_t i = 0; i < 15 * 15; i++) {
            const int64_t x = feature.x + i % 15 - 7, y = i / 15 - 7;
            EXPECT(fabs(feature_distance(&feature, x, y) - geometry_distance(document, x, y)) <
                       1e-9,
                   "trial %d at %d", (int)trial, (int)i);
        }
    }
}

/* Probes a tenth apart leave nothing in the cell further than 0.071 from one. */
TEST(meeting_a_cell_agrees_with_probing_it) {
    size_t met = 0, missed = 0;
    for (uint64_t trial = 0; trial < 108; trial++) {
        const struct feature feature = random_feature(trial);
        json_t *document = as_json(feature);
        for (int i = 0; i < 12 * 12; i++) {
            const struct window cell = {i % 12 - 6, i / 12 - 6, 1, 1, 1};
            double least = INFINITY;
            for (int row = 0; row < 10; row++)
                for (int column = 0; column < 10; column++)
                    least = fmin(least, geometry_distance(document, cell.x + 0.05 + 0.1 * column,
                                                          cell.y + 0.05 + 0.1 * row));
            const bool meets = feature_meets(&feature, &cell);
            EXPECT(meets ? least < feature.width / 2 + 0.071 : least > feature.width / 2,
                   "trial %d, cell %d", (int)trial, i);
            *(meets ? &met : &missed) += 1;
        }
    }
    ck_assert(met > 1000 && missed > 1000);
}

TEST(a_feature_meets_a_window_just_if_it_meets_one_of_its_cells) {
    for (uint64_t trial = 0; trial < 20000; trial++) {
        struct feature feature = random_feature(trial % 2000);
        feature.y = trial % 2 ? -WINDOW_COORDINATE_LIMIT : 0;
        const uint64_t key = hash_mix(trial);
        const struct window whole = {(int64_t)(key % 14) - 8,
                                     feature.y + (int64_t)(key / 14 % 14) - 8, 2, 1, 2};
        bool any = false;
        for (int i = 0; i < 8; i++)
            any |= feature_meets(&feature,
                                 &(struct window){whole.x + i % 4, whole.y + i / 4, 1, 1, 1});
        EXPECT(feature_meets(&feature, &whole) == any, "trial %d", (int)trial);
    }
}

/* Against the square from (0, 0) to (10, 10). */
static const struct {
    struct vertex from, to;
    double width;
    bool meets;
} touches[] = {
    {{0, 0, 0}, {0, 0, 0}, 0, true},
    {{999, 999, 0}, {999, 999, 0}, 0, true},
    {{1000, 500, 0}, {1000, 500, 0}, 0, false},
    {{500, 1000, 0}, {500, 1000, 0}, 0, false},
    {{0, -500, 0}, {0, 1500, 0}, 0, true},
    {{1000, -500, 0}, {1000, 1500, 0}, 0, false},
    {{-100, 100, 0}, {100, -100, 0}, 0, true},
    {{900, -100, 0}, {1100, 100, 0}, 0, false},
    {{-100, 900, 0}, {100, 1100, 0}, 0, false},
    {{-500, -100, 0}, {1500, -100, 0}, 2, true},
    {{-500, -101, 0}, {1500, -101, 0}, 2, false},
    {{-500, 1100, 0}, {1500, 1100, 0}, 2, false},
    {{-500, 1099, 0}, {1500, 1099, 0}, 2, true},
    {{-900, -900, 0}, {-300, -400, 0}, 10, true},
    {{-900, -900, 0}, {-300, -401, 0}, 10, false},
    {{INT32_MIN, INT32_MIN, 0}, {INT32_MAX, INT32_MAX, 0}, 0, true},
    {{INT32_MIN, 0, 0}, {0, INT32_MAX, 0}, FEATURE_MOST_WIDTH, false},
};

TEST_EACH(a_window_holds_its_north_and_west_edges_only, COUNT_OF(touches)) {
    const struct feature line = shape(
        GEOMETRY_LINE, (struct vertex[]){touches[_i].from, touches[_i].to}, 2, touches[_i].width);
    ck_assert(feature_meets(&line, &(struct window){0, 0, 5, 5, 2}) == touches[_i].meets);
}

static struct feature square_with_hole(void) {
    static const struct vertex outline[] = {{0, 0, 0}, {0, 3000, 0}, {3000, 3000, 0}, {3000, 0, 0}};
    static const struct vertex hole[] = {
        {1000, 1000, 0}, {2000, 1000, 0}, {2000, 2000, 0}, {1000, 2000, 0}};
    static const struct path paths[] = {{outline, 4}, {hole, 4}};
    return (struct feature){"a", GEOMETRY_POLYGON, .paths = paths, .path_count = 2};
}

TEST(a_polygon_has_its_inside_but_not_its_holes) {
    const struct feature polygon = square_with_hole();
    ck_assert(feature_meets(&polygon, &(struct window){3, 3, 2, 2, 1}));
    ck_assert(!feature_meets(&polygon, &(struct window){11, 11, 9, 9, 1}));
    ck_assert(
        feature_meets(&polygon, &(struct window){-(1 << 30), -(1 << 30), 65536, 65536, 131072}));
    ck_assert(feature_distance(&polygon, 3, 3) == 0 && feature_distance(&polygon, 15, 13) == 3);
}

TEST(rings_are_closed_and_turned_the_right_way) {
    ck_assert_str_eq(json_text(json_at(as_json(square_with_hole()), "geometry.coordinates")),
                     "[[[0,0],[30,0],[30,30],[0,30],[0,0]],"
                     "[[10,10],[10,20],[20,20],[20,10],[10,10]]]");
}

TEST(a_feature_is_written_in_exact_decimals) {
    struct feature line =
        shape(GEOMETRY_LINE, (struct vertex[]){{1, -5, 0}, {-10, 100, -1234}}, 2, 2.504);
    line.x = -WINDOW_COORDINATE_LIMIT;
    line.has_heights = true;
    line.anchor = line.paths[0].vertices[1];
    line.properties = VALUE_OF_MEMBERS(lasting_job(), {"name", VALUE_OF_TEXT("Aa")});
    ck_assert_str_eq(
        buffer_text(written(line, json_write)),
        "{\"type\":\"Feature\",\"id\":\"a\",\"geometry\":{\"type\":\"LineString\","
        "\"coordinates\":[[-1099511627775.99,-0.05,0],[-1099511627776.1,1,-12.34]]},"
        "\"properties\":{\"name\":\"Aa\",\"anchor\":[-1099511627776.1,1],\"width\":2.5}}");
}

TEST(json_and_cbor_read_back_as_the_same_doubles_at_every_magnitude) {
    enum { COUNT = 2500 };
    struct vertex vertices[COUNT];
    for (int32_t i = 0; i < COUNT; i++)
        vertices[i] = (struct vertex){i - COUNT / 2, (int32_t)hash_mix(i) >> i % 31, 0};
    struct feature line = shape(GEOMETRY_LINE, vertices, COUNT, 0);
    for (int64_t power = 1; power < 10 * WINDOW_COORDINATE_LIMIT; power *= 10) {
        line.x = power < WINDOW_COORDINATE_LIMIT ? power : -WINDOW_COORDINATE_LIMIT;
        json_t *document = as_json(line), *path = json_at(document, "geometry.coordinates");
        const struct buffer *cbor = written(line, cbor_write);
        ck_assert(json_equal(document, decode_cbor(cbor->bytes, cbor->size, NULL)));
        for (size_t i = 0; i < COUNT; i++)
            EXPECT(llround(number_at(json_array_get(path, i), "0") * 100) ==
                           line.x * 100 + vertices[i].x &&
                       llround(number_at(json_array_get(path, i), "1") * 100) == vertices[i].y,
                   "vertex %zu from %" PRId64, i, line.x);
    }
}

TEST_EACH(writing_a_path_counts_its_vertices_as_work, 2) {
    enum { COUNT = 500000 };
    const struct path path = {job_allocate_zeroed(lasting_job(), COUNT, sizeof(struct vertex)),
                              COUNT};
    const size_t memory = lasting_job()->arena.charged;
    const struct buffer *out =
        written((struct feature){"a", GEOMETRY_LINE, .paths = &path, .path_count = 1},
                _i ? cbor_write : json_write);
    ck_assert_uint_ge(lasting_job()->work, COUNT);
    ck_assert_uint_lt(lasting_job()->arena.charged - memory, 2 * out->size);
}

static void use_specimen(void) {
    test_catalog_use((const struct generator *const[]){&specimen_generator, NULL});
}

TEST(a_layer_past_its_max_step_is_there_but_empty_and_not_generated) {
    use_specimen();
    ck_assert(number_at(ask_json("/v1/specimen.json?step=4"), "stats.wells") > 0);
    json_t *result = ask_json("/v1/specimen.json?step=8");
    ck_assert_str_eq(json_text(json_at(result, "layers.wells")),
                     "{\"kind\":\"features\",\"features\":[]}");
    ck_assert(number_at(result, "stats.wells") == 0);
    ck_assert_uint_gt(json_array_size(json_at(result, "layers.trails.features")), 0);
    json_t *descriptor = ask_json("/v1/generators/specimen");
    ck_assert(number_at(descriptor, "layers.4.max_step") == 4);
    ck_assert_ptr_null(json_object_get(json_at(descriptor, "layers.0"), "max_step"));
}

TEST(a_point_has_no_features) {
    use_specimen();
    ck_assert_uint_eq(json_object_size(json_at(ask_json("/v1/specimen/point.json"), "values")), 4);
    ck_assert(ask("/v1/specimen/point.json?layers=ponds,zone").request.order.layers ==
              BIT(SPECIMEN_ZONE));
    EXPECT_CONTAINS(expect_refusal("/v1/specimen/point.json?layers=ponds,wells", NULL, "layers"),
                    "features have no value at a point");
    expect_refusal("/v1/specimen.r32?layers=ponds", NULL, "layers");
}

TEST(the_digest_of_features_follows_all_that_is_served) {
    const struct feature base = shape(GEOMETRY_LINE, (struct vertex[]){{0, 0, 5}, {9, 9, 5}}, 2, 1);
    struct feature changed[8];
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        changed[i] = base;
    changed[0].id = "b";
    changed[1].type = GEOMETRY_POLYGON;
    changed[2].y = 1;
    changed[3].has_heights = true;
    changed[4].width = 2;
    changed[5].anchor.x = 9;
    changed[6].properties = VALUE_OF_MEMBERS(lasting_job(), {"rank", VALUE_OF_INTEGER(1)});
    changed[7].paths = shape(GEOMETRY_LINE, (struct vertex[]){{0, 0, 5}, {9, 8, 5}}, 2, 1).paths;
    const struct digest before = feature_digest(&base);
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        const struct digest after = feature_digest(&changed[i]);
        EXPECT(!digest_equal(&before, &after), "change %zu", i);
    }
}
