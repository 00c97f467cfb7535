/* The generator against brute force, and its tables. */
#include "tests/unit/voronoi.h"

#include "generators/base/text.h"
#include "generators/draw/picture.h"
#include "generators/land/voronoi/partition.h"
#include "generators/land/voronoi/voronoi.h"
#include "tests/runner/ask.h"

static const struct {
    const char *query;
    double power; /* 0 for the greater of the two offsets */
} metrics[] = {{"metric=euclidean", 2},
               {"metric=manhattan", 1},
               {"metric=chebyshev", 0},
               {"metric=minkowski&p=3", 3},
               {"metric=minkowski&p=1.5", 1.5}};

static struct scene scene_of(const char *query, uint64_t seed) {
    struct order order = try_binding(format("/v1/voronoi.json?%s", query), NULL).request.order;
    EXPECT(order.generator == &voronoi_generator && order.window.width > 0, "%s", query);
    order.seed = seed;
    const struct job_host host = plain_host();
    return generate_with(&host, order);
}

static double term(double offset, double power) {
    const double size = fabs(offset);
    return power == 1.5 ? size * sqrt(size)
           : power == 3 ? size * size * size
           : power == 2 ? size * size
                        : size;
}

static double cost_between(struct vertex a, struct vertex b, double power) {
    const double x = term(a.x - b.x, power), y = term(a.y - b.y, power);
    return power ? x + y : fmax(x, y);
}

static void expect_sample(const struct scene *scene, size_t index, struct vertex at, double power) {
    const struct feature_list sites = scene->layers[VORONOI_SITES].features;
    const uint32_t cell = samples_integer_at(&scene->layers[VORONOI_CELL].samples, index);
    const struct vertex own = sites.items[cell].anchor;
    const double cost = cost_between(own, at, power);
    /* Only a fractional power is rounded, and there we round otherwise. */
    const double doubt = power == floor(power) ? 0 : 1e-13 * cost;
    double second = INFINITY;
    for (size_t i = 0; i < sites.count; i++) {
        const struct vertex other = sites.items[i].anchor;
        const double rival = cost_between(other, at, power);
        const bool repeat = other.x == own.x && other.y == own.y;
        EXPECT(i < cell && (!doubt || repeat) ? rival > cost : rival >= cost - doubt,
               "sample %zu has site %u, not %zu", index, cell, i);
        second = !repeat && rival < second ? rival : second;
    }
    const struct layer *borders = &scene->layers[VORONOI_BORDERS];
    const double root = power ? 1 / power : 1, distance = pow(cost, root) / FEATURE_PARTS;
    const double gap = fmin(pow(second, root) / FEATURE_PARTS - distance, borders->maximum);
    EXPECT(fabs(field_row(&scene->layers[VORONOI_DISTANCE], 0)[index] - distance) < 0.0051 &&
               fabs(field_row(borders, 0)[index] - gap) < 0.0051,
           "sample %zu", index);
    const struct layer *biome = &scene->layers[VORONOI_BIOME];
    EXPECT(text_equal(legend_find(&biome->legend, samples_integer_at(&biome->samples, index))->name,
                      value_member(&sites.items[cell].properties, "biome")->text),
           "sample %zu", index);
}

static void expect_brute_force(const char *query, uint64_t seed, size_t metric, bool hex) {
    const struct scene scene = scene_of(
        format("%s&%s&grid=%s", query, metrics[metric].query, hex ? "hex" : "square"), seed);
    const struct window window = scene.order.window;
    for (size_t j = 0; j < window.height; j++)
        for (size_t i = 0; i < window.width; i++)
            expect_sample(&scene, j * window.width + i,
                          (struct vertex){100 * i + (hex && j % 2 ? 50 : 0), 100 * j, 0},
                          metrics[metric].power);
}

static const char *list_of(struct sites sites) {
    const char *list = "";
    for (size_t i = 0; i < sites.count; i++)
        list = format("%s,[%d,%d]", list, sites.items[i].x, sites.items[i].y);
    return format("[%s]", list + 1);
}

TEST_EACH(awkward_sites_give_what_brute_force_does, SITE_FAMILIES) {
    for (int seed = 0; seed < runner_sweep(6, 60); seed++) {
        const char *query = format("width=41&height=35&sites=%s",
                                   list_of(sites_of_family(_i, seed < 2 ? seed : seed + 2, 40)));
        for (size_t metric = 0; metric < COUNT_OF(metrics); metric++)
            expect_brute_force(query, 0, metric, seed % 3 == 2);
    }
}

TEST_EACH(placed_sites_give_what_brute_force_does, COUNT_OF(metrics)) {
    for (int seed = 0; seed < runner_sweep(1, 20); seed++) {
        expect_brute_force("width=331&height=9&count=60", seed, _i, false);
        expect_brute_force("width=7&height=331&count=60&placement=jittered", seed, _i, true);
        expect_brute_force("width=37&height=33&count=1500&relaxation=0", seed, _i, false);
    }
}

static double stat_of(const char *query, const char *name) {
    return number_at(ask_json(format("/v1/voronoi.json?layers=sites&%s", query)),
                     format("stats.%s", name));
}

/* The areas of random cells have a known spread, of 0.529 of their mean. */
TEST(relaxation_evens_out_the_cells) {
    ck_assert_double_eq_tol(stat_of("count=5000&relaxation=0", "area_spread"), 0.529, 0.03);
    ck_assert_double_lt(stat_of("", "area_spread"), 0.4);
    ck_assert_double_lt(stat_of("relaxation=20", "area_spread"), 0.22);
    ck_assert_double_eq(stat_of("count=64&placement=jittered&jitter=0", "area_spread"), 0);
}

TEST(given_sites_stay_put_unless_asked) {
    const char *query = "width=10&height=6&sites=[[1,0.5],[3.004,0.5]]";
    const struct vertex put = scene_of(query, 0).layers[VORONOI_SITES].features.items[1].anchor;
    ck_assert(put.x == 300 && put.y == 50);
    const struct scene relaxed = scene_of(format("%s&relaxation=1", query), 0);
    const struct vertex moved = relaxed.layers[VORONOI_DELAUNAY].graph.nodes[1].place;
    ck_assert(moved.x == 600 && moved.y == 300);
}

TEST_EACH(biomes_have_their_shares_and_hang_together, 4) {
    const struct scene scene = scene_of(
        "layers=delaunay&count=1000&biomes=[{\"name\":\"low\",\"color\":\"00f\",\"elevation\":0.3},"
        "{\"name\":\"high\",\"color\":\"0f0\"}]",
        _i);
    const struct graph *graph = &scene.layers[VORONOI_DELAUNAY].graph;
    size_t low = 0, mixed = 0;
    for (size_t i = 0; i < graph->node_count; i++)
        low += text_equal(graph->nodes[i].label, "low");
    for (const struct graph_edge *edge = graph->edges; edge < graph->edges + graph->edge_count;
         edge++)
        mixed += !text_equal(graph->nodes[edge->from].label, graph->nodes[edge->to].label);
    ck_assert_uint_eq(low, 300);
    /* By chance, 42% of the edges would join the two. */
    ck_assert_double_lt((double)mixed / graph->edge_count, 0.15);
}

TEST(a_mistake_gets_a_400_that_points_to_it) {
    static const char *const mistakes[][3] = {
        {"sites", "{'sites': [[1, 2], [3]]}", "sites[1] must be a pair"},
        {"sites", "{'sites': [[1, 2], [3, 4], [5, 1e5]]}", "sites[2]"},
        {"count", "{'sites': [[1, 2]], 'count': 7}", "sites is empty"},
        {"placement", "{'sites': [[1, 2]], 'placement': 'jittered'}", "sites is empty"},
        {"p", "{'p': 4}", "minkowski"},
        {"biomes", "{'biomes': [{'name': 'a', 'color': 'f00', 'moisture': 0.5}]}",
         "biomes[0] is the last"},
        {"biomes", "{'biomes': [{'name': 'a', 'color': 'f00'}, {'name': 'b', 'color': 'f00'}]}",
         "biomes[1] could get no cell"},
        {"tile_size", "{'grid': 'hex', 'tile_size': 15}", "must be even"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char *body = text_format(lasting_job(), "%s", mistakes[i][1]);
        for (char *quote; (quote = strchr(body, '\''));)
            *quote = '"';
        EXPECT_CONTAINS(expect_refusal("/v1/voronoi.tmj", body, mistakes[i][0]), mistakes[i][2]);
    }
}

/* Each pixel has the colour of the hexagon whose centre is nearest, once those are regular. */
TEST(a_hex_map_is_drawn_in_hexagons) {
    enum { WIDTH = 9, HEIGHT = 8, SCALE = 11 };
    const char *query = "grid=hex&width=9&height=8&layers=cell";
    const struct layer cells = scene_of(query, 0).layers[VORONOI_CELL];
    const struct order order = ask(format("/v1/voronoi.png?%s", query)).request.order;
    const struct canvas picture = picture_draw(lasting_job(), &order, PICTURE_MAP, SCALE);
    for (size_t y = SCALE; y < (HEIGHT - 1) * SCALE; y++)
        for (size_t x = SCALE; x < WIDTH * SCALE; x++) {
            double least = INFINITY, least_of_its_color = INFINITY;
            for (size_t i = 0; i < cells.samples.count; i++) {
                const size_t row = i / WIDTH;
                const double across = (x + 0.5) / SCALE - 0.5 - i % WIDTH - row % 2 * 0.5;
                const double down = (y + 0.5) / SCALE - 0.5 - row;
                const double distance = hypot(across, down * sqrt(3) / 2);
                least = fmin(least, distance);
                if (picture.pixels[y * picture.width + x] ==
                    cells.legend.entries[samples_integer_at(&cells.samples, i)].color)
                    least_of_its_color = fmin(least_of_its_color, distance);
            }
            EXPECT(least_of_its_color < least + 1e-9, "%zu, %zu", x, y);
        }
}
