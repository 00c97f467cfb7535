/* scatter, as a client sees it. */
#include "api/encode/png.h"
#include "api/image.h"
#include "generators/base/text.h"
#include "tests/runner/ask.h"
#include "tests/runner/geometry.h"

#include <inttypes.h>

struct point {
    double x, y;
    const char *id, *species;
    json_t *properties;
};

struct points {
    struct point *items;
    size_t count;
};

static json_t *result_of(const char *target, const char *body) {
    const struct outcome outcome = try_asking(NULL, target, body);
    EXPECT(!outcome.failure.kind, "%s: %s", target, outcome.failure.detail);
    return decode_json(outcome.body.bytes, outcome.body.size);
}

static void add_points(struct points *points, json_t *result) {
    json_t *feature;
    size_t i;
    json_array_foreach(json_at(result, "layers.points.features"), i, feature) {
        json_t *place = json_object_get(json_object_get(feature, "geometry"), "coordinates");
        json_t *properties = json_object_get(feature, "properties");
        points->items = job_grow(lasting_job(), points->items, points->count, sizeof(struct point));
        points->items[points->count++] =
            (struct point){json_number_value(json_array_get(place, 0)),
                           json_number_value(json_array_get(place, 1)),
                           json_string_value(json_object_get(feature, "id")),
                           json_string_value(json_object_get(properties, "species")), properties};
    }
}

static struct points points_of(const char *query, const char *body) {
    struct points points = {0};
    add_points(&points, result_of(format("/v1/scatter.json?%s", query), body));
    return points;
}

static double gap(struct point a, struct point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static double share_of(struct points points, const char *species) {
    size_t count = 0;
    for (size_t i = 0; i < points.count; i++)
        count += text_equal(points.items[i].species, species);
    return (double)count / points.count;
}

/* Expects `some` to be just those of `all` that `stays` is true of, and both kinds to occur. */
static void expect_just(struct points some, struct points all, bool (*stays)(struct point)) {
    size_t next = 0;
    for (size_t i = 0; i < all.count; i++) {
        const bool kept = next < some.count && text_equal(some.items[next].id, all.items[i].id);
        EXPECT(kept == stays(all.items[i]), "%.2f, %.2f", all.items[i].x, all.items[i].y);
        next += kept;
    }
    ck_assert(next == some.count && next > 20 && next < all.count - 20);
}

static const struct {
    const char *query;
    double radius;
} spaced[] = {{"", 6},
              {"radius=0.5", 0.5},
              {"radius=2.345&pattern=noise&wavelength=20", 2.345},
              {"preset=savanna", 4},
              {"radius=5&group_radius=9", 5},
              {"radius=7&group_radius=7.5", 7}};

TEST_EACH(no_two_are_within_the_radius_across_chunks, COUNT_OF(spaced) * runner_sweep(2, 40)) {
    const double radius = spaced[_i % COUNT_OF(spaced)].radius;
    const int seed = _i / COUNT_OF(spaced), size = (int)(6 * radius);
    const int64_t first = seed % 2 ? WINDOW_COORDINATE_LIMIT / size - 6 : -3;
    struct points all = {0};
    for (int i = 0; i < 36; i++)
        add_points(&all, ask_json(format("/v1/scatter/chunks/%" PRId64 "/%" PRId64
                                         ".json?size=%d&seed=%d&%s",
                                         first + i % 6, first + i / 6, size, seed,
                                         spaced[_i % COUNT_OF(spaced)].query)));
    double least = INFINITY;
    for (size_t i = 0; i < all.count; i++)
        for (size_t k = 0; k < i; k++)
            least = fmin(least, gap(all.items[i], all.items[k]));
    ck_assert_double_gt(least, radius);
    ck_assert_double_lt(least, radius * 1.05);
}

TEST_EACH(species_come_in_proportion_to_their_weights, 2) {
    const struct points points = points_of(
        _i ? "method=clusters&density=800&cluster_size=2" : "radius=2.6",
        "{\"species\": [{\"name\": \"a\", \"weight\": 6}, {\"name\": \"b\", \"weight\": 0},"
        "{\"name\": \"c\", \"weight\": 3}, {\"name\": \"d\"}]}");
    ck_assert_double_eq_tol(share_of(points, "a"), 0.6, 0.025);
    ck_assert_double_eq(share_of(points, "b"), 0);
    ck_assert_double_eq_tol(share_of(points, "c"), 0.3, 0.025);
}

TEST_EACH(clusters_reach_the_target_density, runner_sweep(3, 60)) {
    const double density = (double[]){3, 100, 2500}[_i % 3];
    const int side = (int)(100 * sqrt(40000 / density)) / 4;
    json_t *result = ask_json(format("/v1/scatter.json?method=clusters&density=%g&seed=%d&step=4"
                                     "&width=%d&height=%d&layers=points",
                                     density, _i, side / 3, side / 3));
    const double hectares = pow(number_at(result, "window.width") * 4, 2) / 1e4;
    const double count = json_array_size(json_at(result, "layers.points.features"));
    ck_assert_double_eq_tol(count / hectares / density, 1, 0.1);
    ck_assert_double_eq_tol(number_at(result, "stats.density"), count / hectares, 0.001);
    ck_assert_double_eq(number_at(result, "stats.count"), count);
}

/* The clusters are hundreds of deviations apart, so a point's neighbours are its cluster. */
TEST(a_cluster_is_normal_and_a_pure_one_has_one_species) {
    const struct points all = points_of("method=clusters&density=20&cluster_size=1000&spread=2"
                                        "&purity=1&width=1500&height=1500",
                                        NULL);
    const struct point first = all.items[all.count / 2];
    struct point centre = {0};
    double count = 0, within[3] = {0};
    for (size_t i = 0; i < all.count; i++)
        if (gap(all.items[i], first) < 20) {
            EXPECT(text_equal(all.items[i].species, first.species), "%s", all.items[i].species);
            centre.x += (all.items[i].x - centre.x) / ++count;
            centre.y += (all.items[i].y - centre.y) / count;
        }
    for (size_t i = 0; i < all.count; i++)
        for (int k = 0; k < 3 && gap(all.items[i], first) < 20; k++)
            within[k] += (fabs(all.items[i].x - centre.x) < k + 1) +
                         (fabs(all.items[i].y - centre.y) < k + 1);
    ck_assert(count >= 500 && count <= 1500);
    for (int k = 0; k < 3; k++)
        ck_assert_double_eq_tol(within[k] / (2 * count), erf((k + 1) / (2 * M_SQRT2)), 0.04);
}

static bool heads_a_group(struct point point) {
    return text_equal(json_string_value(json_object_get(point.properties, "group")), point.id);
}

static struct point nearest_tree(struct points all, struct point point) {
    struct point nearest = {.x = INFINITY};
    for (size_t i = 0; i < all.count; i++)
        if (gap(all.items[i], point) < gap(nearest, point) && heads_a_group(all.items[i]))
            nearest = all.items[i];
    return nearest;
}

TEST(a_group_is_a_tree_with_its_own_shrubs_and_then_grass) {
    const struct points all = points_of("preset=savanna&width=200&height=200", NULL);
    double distances[2] = {0}, counts[2] = {0};
    for (const struct point *point = all.items; point < all.items + all.count; point++) {
        const char *species = point->species;
        EXPECT(heads_a_group(*point) ==
                   (text_equal(species, "acacia") || text_equal(species, "baobab")),
               "%s", species);
        if (heads_a_group(*point) || fmax(fabs(point->x - 100), fabs(point->y - 100)) > 80)
            continue;
        const struct point tree = nearest_tree(all, *point);
        ck_assert_str_eq(text_at(point->properties, "group"), tree.id);
        ck_assert_double_le(gap(tree, *point), 20.01);
        if (text_equal(species, "thornbush") || text_equal(species, "caper"))
            ck_assert_str_eq(tree.species, *species == 't' ? "acacia" : "baobab");
        const bool grass = text_equal(species, "red oat grass");
        distances[grass] += gap(tree, *point);
        counts[grass]++;
    }
    ck_assert_double_lt(distances[0] / counts[0], 0.65 * distances[1] / counts[1]);
}

TEST_EACH(clearings_take_the_share_that_is_asked, 3) {
    const char *view = "/v1/scatter.json?layers=density&width=200&height=200&step=4";
    const double clearings = 0.2 + 0.3 * _i, all = number_at(ask_json(view), "stats.count");
    json_t *some = ask_json(format("%s&pattern=noise&wavelength=30&clearings=%g", view, clearings));
    ck_assert_double_eq_tol(number_at(some, "stats.count") / all, 1 - clearings, 0.02);
}

TEST(points_stand_where_the_density_layer_says) {
    json_t *result =
        ask_json("/v1/scatter.json?layers=all&radius=3&pattern=noise&wavelength=90&softness=1");
    json_t *shares = json_at(result, "layers.density.data");
    struct points all = points_of("radius=3", NULL), some = {0};
    add_points(&some, result);
    double expected[4] = {0}, found[4] = {0};
    for (size_t i = 0; i < all.count + some.count; i++) {
        const struct point point = i < all.count ? all.items[i] : some.items[i - all.count];
        const double share =
            json_number_value(json_array_get(shares, (int)point.y * 256 + (int)point.x));
        (i < all.count ? expected : found)[(int)(share * 3.99)] += i < all.count ? share : 1;
    }
    for (int i = 0; i < 4; i++)
        ck_assert_double_eq_tol(found[i], expected[i], 3 * sqrt(expected[i]));
}

static bool is_on_white(struct point point) {
    const double x = point.x - 30, y = point.y - 10;
    return x >= 0 && x < 150 && y >= 0 && y < 200 && ((int)(x / 50) + (int)(y / 100)) % 2 == 0;
}

static bool is_on_repeated_white(struct point point) {
    return (point.x < 0) == (point.y < -128 || (point.y >= 0 && point.y < 128));
}

TEST(an_image_is_stretched_over_the_area_or_else_repeats) {
    const struct points all = points_of("", NULL);
    expect_just(points_of("area=30,10,150,200", "{\"image\": [\"#.9\", \"0#.\"]}"), all,
                is_on_white);

    struct buffer *png = buffer_create(lasting_job());
    png_write_canvas(
        png, (struct canvas){3, 2, (uint32_t[]){0xffffff, 0, 0xffffff, 0xffffffff, 0xffffff, 0},
                             .transparent = true});
    expect_just(points_of("area=30,10,150,200",
                          format("{\"image\": \"%s\"}",
                                 image_data_uri(lasting_job(), png->bytes, png->size))),
                all, is_on_white);

    const char *across = "x=-128&y=-256&height=512";
    expect_just(points_of(across, "{\"image\": [\".#\", \"#.\"]}"), points_of(across, NULL),
                is_on_repeated_white);
    ck_assert_double_eq_tol((double)points_of("", "{\"image\": [\"3\"]}").count / all.count,
                            1 / 3.0, 0.05);
}

#define ROAD "[[-20,30],[90,104],[95,20],[276,196]]"
#define MOAT                                                                                       \
    "[[[24,150],[120,140],[70,190],[124,248],[16,240],[24,150]],"                                  \
    "[[30,170],[55,170],[55,230],[30,230],[30,170]]]"
#define FIELD "[[[176,24],[232,24],[232,68],[176,68],[176,24]]]"
#define SHAPE(type, coordinates) "{\"type\":\"" type "\",\"coordinates\":" coordinates "}"
#define FEATURE(type, coordinates, properties)                                                     \
    "{\"type\":\"Feature\",\"properties\":" properties ",\"geometry\":" SHAPE(type, coordinates) "}"

static bool is_outside_the_zones(struct point point) {
    static const char text[] =
        "[" FEATURE("Point", "[190,200]", "30") "," FEATURE("LineString", ROAD, "7") "," FEATURE(
            "Polygon", MOAT, "0") "," FEATURE("Polygon", FIELD, "5") "]";
    static json_t *zones;
    zones = zones ? zones : decode_json(text, strlen(text));
    json_t *zone;
    size_t i;
    json_array_foreach(
        zones, i, zone) if (geometry_distance(zone, point.x, point.y) <=
                            json_number_value(json_object_get(zone, "properties"))) return false;
    return true;
}

TEST_EACH(zones_take_away_just_the_points_in_them, 4) {
    const char *plain =
        "[{\"x\":190,\"y\":200,\"radius\":30},{\"line\":" ROAD ",\"width\":14},"
        "{\"polygon\":" MOAT "},{\"x\":176,\"y\":24,\"width\":56,\"height\":44,\"margin\":5}]";
    const char *geojson =
        "{\"type\":\"FeatureCollection\",\"features\":[" FEATURE("MultiPoint", "[[190,200]]", "{\"radius\":30}") "," FEATURE(
            "LineString", ROAD,
            "{\"width\":10,\"margin\":2}") "," FEATURE("MultiPolygon", "[" MOAT "]",
                                                       "null") "," FEATURE("Polygon", FIELD,
                                                                           "{\"margin\":5}") "]}";
    const char *query = _i / 2 ? "method=clusters&density=400" : "radius=4";
    expect_just(points_of(query, format("{\"exclude\": %s}", _i % 2 ? geojson : plain)),
                points_of(query, NULL), is_outside_the_zones);
}

TEST(no_member_of_a_group_stands_in_a_zone) {
    const struct points some =
        points_of("preset=savanna", "{\"exclude\": [{\"x\": 128, \"y\": 128, \"radius\": 50}]}");
    double least = INFINITY;
    for (size_t i = 0; i < some.count; i++)
        least = fmin(least, gap(some.items[i], (struct point){.x = 128, .y = 128}));
    ck_assert(least > 50 && least < 52);
}

/* Our own GeoJSON is in degrees, so a round trip checks the projection far from the origin. */
TEST(zones_may_be_in_longitude_and_latitude) {
    const char *view = "x=3000000&y=-7000000&width=60&height=60";
    json_t *zones = ask_json(format("/v1/scatter.geojson?%s", view));
    json_t *feature;
    size_t i;
    json_array_foreach(json_at(zones, "features"), i, feature)
        json_object_set_new(json_at(feature, "properties"), "radius", json_real(0.02));
    for (size_t k = json_array_size(json_at(zones, "features")); k-- > 10;)
        json_array_remove(json_at(zones, "features"), k);
    json_object_set_new(zones, "crs", json_string("wgs84"));
    ck_assert_uint_eq(points_of(view, format("{\"exclude\": %s}", json_text(zones))).count,
                      points_of(view, NULL).count - 10);
}

TEST(a_table_has_one_key_however_it_is_spelt) {
    ck_assert(same_key("/v1/"
                       "scatter.json?species=[{\"name\":\"a\",\"form\":\"Palm\",\"color\":\"F00\","
                       "\"weight\":\"2\"}]",
                       "/v1/"
                       "scatter.json?species=[{\"weight\":2.0,\"color\":\"%23ff0000\",\"form\":"
                       "\"palm\",\"name\":\"a\"}]"));
    ck_assert(same_key("/v1/scatter.json?species=[{\"name\":\"a\"}]&ground=A9B972",
                       "/v1/scatter.json?species=[{\"name\":\"a\",\"weight\":1,\"radius\":5}]"));
    ck_assert(same_key("/v1/scatter.json?exclude={\"x\":\"5\",\"y\":1,\"radius\":2,\"margin\":0}",
                       "/v1/scatter.json?exclude=[{\"radius\":2,\"x\":5,\"y\":1}]"));
}

/* With ' for ". */
static const struct {
    const char *parameter, *value, *says;
} mistakes[] = {
    {"species", "[{'name':'a'},{'name':'a'}]", "species[1] repeats"},
    {"species", "[{'name':'a','wieght':2}]", "the nearest is \"weight\""},
    {"species", "[{'name':'a'},{'name':'b','form':'tree'}]", "species[1].form must be"},
    {"species", "[{'name':'a','color':'greenish'}]", "species[0]"},
    {"species", "[{'name':'a','weight':0}]", "a weight above 0"},
    {"species", "[{'name':'oak'},{'name':'b','form':'shrub','with':['oak','oka']}]",
     "species[1].with[1]"},
    {"species", "[{'name':'oak'},{'name':'elm','with':['oak']}]", "species[1].with is for shrubs"},
    {"image", "['##','#x']", "image[1] has \"x\""},
    {"area", "[0,0,10]", "x, y, width and height"},
    {"area", "[0,0,10,-4]", "area[3]"},
    {"ground", "'mud'", "ground"},
    {"group_radius", "6", "more than the radius of 6"},
    {"species", "[{'name':'oak'},{'name':'Oak'}]", "species[1] repeats"},
    {"exclude", "[{'line':[[0,0],[9,9]],'width':0}]", "exclude[0] covers no ground"},
    {"exclude", "{'type':'MultiPoint','radius':3,'coordinates':[[2.1,4],[2.2,4]]}", "longitude"},
    {"exclude", "{'type':'Point','coordinates':[1,2],'crs':{'properties':{'name':'EPSG:3857'}}}",
     "exclude.crs.properties.name is"},
    {"exclude", "[{'x':1,'y':2}]", "exclude[0] must be a circle"},
    {"exclude", "[{'polygon':[[0,0],[9,9]]}]", "exclude[0].polygon must be 3 or more"},
    {"exclude", "[{'line':[[0,0],[9,'a']],'width':2}]", "exclude[0].line[1][1]"},
    {"exclude", "[{'line':[[0,0],[2e7,0]],'width':2}]", "exclude[0].line[1] must lie within"},
    {"exclude", "{'type':'Circle'}", "exclude.type must be"},
    {"exclude", "{'type':'FeatureCollection','features':[3]}", "exclude.features[0] must be"},
    {"exclude", "{'type':'Point','coordinates':[1,2]}", "give a \"radius\""},
    {"exclude", "{'type':'Polygon','coordinates':[[[2.1,4],[2.2,4],[2.2,4.1]]]}", "longitude"},
};

TEST_EACH(a_mistake_is_refused_with_its_place, COUNT_OF(mistakes)) {
    char *body = (char *)format("{'%s': %s}", mistakes[_i].parameter, mistakes[_i].value);
    for (char *quote = body; (quote = strchr(quote, '\''));)
        *quote = '"';
    EXPECT_CONTAINS(expect_refusal("/v1/scatter.json", body, mistakes[_i].parameter),
                    mistakes[_i].says);
}
