#include "tests/unit/world.h"

#include "generators/base/text.h"

static json_t *line_of(json_t *reach) {
    return json_at(reach, "geometry.coordinates");
}

static bool ends_in(json_t *reach, const char *water) {
    return text_equal(text_at(reach, "properties.ends"), water);
}

static json_t *downstream_of(json_t *reaches, json_t *reach) {
    const char *id = json_string_value(json_at(reach, "properties.downstream"));
    return id ? json_object_get(reaches, id) : NULL;
}

static double distance_between(json_t *a, size_t i, json_t *b, size_t j) {
    return hypot(coordinate(a, i, 0) - coordinate(b, j, 0),
                 coordinate(a, i, 1) - coordinate(b, j, 1));
}

/* Every reach within 16 km of the nearest. */
static json_t *reaches_near(struct setting setting) {
    const struct spot river =
        anchor_of(json_at(world_find(setting.query, "river", setting.land, 1), "0"));
    return world_features(setting.query, "rivers", window_around(river, 500, 64));
}

TEST_EACH(reaches_are_short_only_fall_and_end_where_the_next_begins, runner_sweep(5, 42)) {
    json_t *reaches = by_id(reaches_near(world_setting(_i))), *reach;
    const char *id;
    json_object_foreach (reaches, id, reach) {
        json_t *line = line_of(reach), *next = downstream_of(reaches, reach);
        const size_t last = json_array_size(line) - 1;
        double length = 0;
        for (size_t i = 1; i <= last; i++) {
            EXPECT(coordinate(line, i, 2) <= coordinate(line, i - 1, 2), "%s, vertex %zu", id, i);
            length += distance_between(line, i, line, i - 1);
        }
        EXPECT(coordinate(line, 0, 2) - coordinate(line, last, 2) < 0.5 * length, "%s", id);
        EXPECT(length > 100 && length <= 2000, "%s is %g m long", id, length);
        EXPECT(number_at(reach, "properties.width") >= 4 && number_at(reach, "properties.flow") > 0,
               "%s", id);
        EXPECT(ends_in(reach, "river") == json_is_string(json_at(reach, "properties.downstream")),
               "%s", id);
        EXPECT(!ends_in(reach, "sea") || coordinate(line, last, 2) == 0, "%s", id);
        EXPECT(!next || json_equal(json_array_get(line, last), json_array_get(line_of(next), 0)),
               "%s", id);
        EXPECT(!next || number_at(next, "properties.flow") >= number_at(reach, "properties.flow"),
               "%s", id);
    }
}

static double turn(json_t *line, size_t i, json_t *other, size_t j) {
    const double x = coordinate(line, i, 0), y = coordinate(line, i, 1);
    return (coordinate(line, i + 1, 0) - x) * (coordinate(other, j, 1) - y) -
           (coordinate(line, i + 1, 1) - y) * (coordinate(other, j, 0) - x);
}

/* Two that run together into a confluence may cross in its shared water. */
static void expect_apart(json_t *first, json_t *second) {
    json_t *a = line_of(first), *b = line_of(second);
    const size_t a_last = json_array_size(a) - 1, b_last = json_array_size(b) - 1;
    const bool joining = distance_between(a, a_last, b, b_last) == 0 ||
                         distance_between(a, a_last, b, 0) == 0 ||
                         distance_between(a, 0, b, b_last) == 0;
    for (size_t i = 0; i < a_last; i++)
        for (size_t j = 0; j < b_last; j++) {
            const double gap = distance_between(a, i, b, j);
            j += gap > 150 ? (size_t)(gap - 100) / 50 : 0;
            if (gap > 150 || turn(a, i, b, j) * turn(a, i, b, j + 1) >= 0 ||
                turn(b, j, a, i) * turn(b, j, a, i + 1) >= 0)
                continue;
            EXPECT(joining && fabs(coordinate(a, i, 2) - coordinate(b, j, 2)) < 1,
                   "%s crosses %s at %zu, %zu", text_at(first, "id"), text_at(second, "id"), i, j);
        }
}

TEST_EACH(rivers_do_not_cross, runner_sweep(3, 42)) {
    json_t *reaches = reaches_near(world_setting(_i));
    const size_t count = json_array_size(reaches);
    struct spot *anchors = JOB_ARRAY(lasting_job(), struct spot, count);
    for (size_t i = 0; i < count; i++) {
        anchors[i] = anchor_of(json_array_get(reaches, i));
        for (size_t j = 0; j < i; j++)
            if (llabs(anchors[i].x - anchors[j].x) < 900 &&
                llabs(anchors[i].y - anchors[j].y) < 900)
                expect_apart(json_array_get(reaches, i), json_array_get(reaches, j));
    }
}

/* A sample lies up to 1.5 m from the vertex, and the surface slopes. */
static void expect_in_water(const char *query, json_t *reach, size_t vertex) {
    json_t *line = line_of(reach);
    const size_t last = json_array_size(line) - 1;
    const struct window window = {(int64_t)floor(coordinate(line, vertex, 0)),
                                  (int64_t)floor(coordinate(line, vertex, 1)), 2, 2, 1};
    json_t *layers = json_at(ask_json(format("/v1/world.json?%s&layers=water,surface,biome&%s",
                                             query, window_query(window))),
                             "layers");
    double slope = vertex == 0 || vertex == last ? 1 : 0; /* the next reach may be steeper */
    for (size_t i = 0; i < last; i++)
        slope = fmax(slope, (coordinate(line, i, 2) - coordinate(line, i + 1, 2)) /
                                distance_between(line, i, line, i + 1));
    for (int i = 0; i < 4; i++) {
        const double surface = number_at(layers, format("surface.data.%d", i));
        EXPECT(number_at(layers, format("water.data.%d", i)) > 0 &&
                   fabs(surface - coordinate(line, vertex, 2)) <= 0.03 + 1.5 * slope,
               "%s, vertex %zu: %g and %g", text_at(reach, "id"), vertex, surface,
               coordinate(line, vertex, 2));
    }
    EXPECT(vertex < last || ends_in(reach, "river") ||
               number_at(layers, "biome.data.0") == (ends_in(reach, "sea") ? OCEAN : LAKE),
           "%s", text_at(reach, "id"));
}

TEST_EACH(the_centre_line_lies_in_water_at_its_own_height, runner_sweep(5, 42)) {
    const struct setting setting = world_setting(_i);
    json_t *reaches = reaches_near(setting), *index = by_id(reaches);
    int left[3] = {runner_sweep(2, 8), runner_sweep(2, 8), runner_sweep(2, 8)};
    for (size_t i = 0; i < json_array_size(reaches); i++) {
        json_t *reach = json_array_get(reaches, i), *next = downstream_of(index, reach);
        const bool tributary =
            next && number_at(next, "properties.flow") > 2 * number_at(reach, "properties.flow");
        const int kind = !ends_in(reach, "river") ? 0 : tributary ? 1 : 2;
        for (size_t vertex = 0; left[kind] > 0 && vertex < json_array_size(line_of(reach));
             vertex += runner_sweep(4, 2))
            expect_in_water(setting.query, reach, vertex);
        left[kind]--;
    }
    ck_assert(json_array_size(reaches) > 0);
}

struct land_mass {
    struct window window;
    const int *labels;
    int label;
    double width;
};

static int label_at(const struct land_mass *mass, double x, double y) {
    const struct window window = mass->window;
    const int64_t i = llround((x - window.x) / window.step),
                  j = llround((y - window.y) / window.step);
    return i < 0 || j < 0 || i >= (int64_t)window.width || j >= (int64_t)window.height
               ? 0
               : mass->labels[j * window.width + i];
}

/* Its width is the longer side of its bounds. */
static struct land_mass home_continent(const char *query) {
    enum { SIDE = 300 };
    struct land_mass mass = {.window = window_around((struct spot){0, 0}, SIDE, 2048)};
    const uint32_t *biomes = world_biomes(query, mass.window);
    bool *sea = JOB_ARRAY(lasting_job(), bool, SIDE *SIDE);
    int *labels = JOB_ARRAY(lasting_job(), int, SIDE *SIDE);
    for (size_t i = 0; i < SIDE * SIDE; i++)
        sea[i] = biomes[i] == OCEAN;
    label_patches(sea, SIDE, labels);
    mass.labels = labels;
    mass.label = label_at(&mass, 0, 0);
    size_t west = SIDE, east = 0, north = SIDE, south = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++)
        if (labels[i] == mass.label) {
            west = size_minimum(west, i % SIDE), east = size_maximum(east, i % SIDE);
            north = size_minimum(north, i / SIDE), south = i / SIDE;
        }
    mass.width = 2048.0 * size_maximum(east - west, south - north);
    return mass;
}

/* In a straight line. A wide window has left out the brooks above the head. */
static double span_from_source(const char *query, json_t *head, json_t *mouth) {
    json_t *brooks =
               by_id(world_features(query, "rivers", window_around(anchor_of(head), 600, 64))),
           *brook;
    double span = 0;
    const char *id;
    json_object_foreach (brooks, id, brook)
        for (json_t *below = brook; below; below = downstream_of(brooks, below))
            if (text_equal(text_at(below, "id"), text_at(head, "id")))
                span = fmax(span, distance_between(line_of(brook), 0, line_of(mouth),
                                                   json_array_size(line_of(mouth)) - 1));
    return span;
}

/* A river is counted as ending at the first lake, though one leaves every lake. */
TEST_EACH(a_continent_drains_to_the_sea_by_long_rivers, runner_sweep(1, 40)) {
    const char *query = format("seed=%d", _i);
    const struct land_mass mass = home_continent(query);
    json_t *reaches = by_id(
               world_features(query, "rivers", window_around((struct spot){0, 0}, 1200, 512))),
           *reach;
    double to_sea = 0, to_lakes = 0, longest = 0;
    json_t *head = NULL, *mouth = NULL;
    const char *id;
    json_object_foreach (reaches, id, reach) {
        json_t *line = line_of(reach), *last = reach;
        if (label_at(&mass, coordinate(line, 0, 0), coordinate(line, 0, 1)) != mass.label)
            continue;
        for (size_t passed = 0; ends_in(last, "river"); passed++) {
            last = downstream_of(reaches, last);
            EXPECT(last && passed < json_object_size(reaches), "below %s", id);
        }
        if (distance_between(line, 0, line_of(last), 0) > longest) {
            longest = distance_between(line, 0, line_of(last), 0);
            head = reach;
            mouth = last;
        }
        to_sea += ends_in(reach, "sea") * number_at(reach, "properties.flow");
        to_lakes += ends_in(reach, "lake") * number_at(reach, "properties.flow");
    }
    EXPECT(to_sea > 1.5 * to_lakes, "%g and %g", to_sea, to_lakes);
    longest = span_from_source(query, head, mouth);
    EXPECT(longest >= mass.width / 4, "%g of %g", longest, mass.width);
}

TEST(a_larger_step_leaves_out_just_the_reaches_that_say_so) {
    const struct spot origin = {0, 0};
    json_t *all = world_features("seed=1", "rivers", window_around(origin, 512, 64));
    json_t *some = by_id(world_features("seed=1", "rivers", window_around(origin, 64, 512)));
    ck_assert(json_object_size(some) > 0 && json_object_size(some) < json_array_size(all));
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *reach = json_array_get(all, i), *same = json_object_get(some, text_at(reach, "id"));
        EXPECT(number_at(reach, "properties.max_step") >= 512 ? json_equal(reach, same) : !same,
               "%s", text_at(reach, "id"));
    }
}

/* The longest stretch below the reach that stays within 250 m of a straight line. */
static double straight_run(json_t *reaches, json_t *reach) {
    enum { MOST = 60 };
    double x[MOST], y[MOST], run = 0;
    json_t *first = line_of(reach);
    for (size_t last = 0; reach && last < MOST; last++, reach = downstream_of(reaches, reach)) {
        x[last] = coordinate(line_of(reach), 0, 0) - coordinate(first, 0, 0);
        y[last] = coordinate(line_of(reach), 0, 1) - coordinate(first, 0, 1);
        for (size_t i = 1; i < last; i++)
            if (fabs(x[i] * y[last] - y[i] * x[last]) > 250 * hypot(x[last], y[last]))
                return run;
        run = hypot(x[last], y[last]);
    }
    return run;
}

TEST_EACH(no_river_runs_straight_for_long, runner_sweep(1, 30)) {
    json_t *reaches = by_id(world_features(format("seed=%d", 7 + _i), "rivers",
                                           window_around((struct spot){0, 0}, 500, 512))),
           *reach;
    const char *id;
    ck_assert(json_object_size(reaches) > 500);
    json_object_foreach (reaches, id, reach)
        EXPECT(straight_run(reaches, reach) < 12000, "%s runs %g m", id,
               straight_run(reaches, reach));
}
