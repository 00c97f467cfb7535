/* Strokes, fills, and the default painter's pictures of several layers. */
#include "generators/draw/fill.h"
#include "generators/draw/picture.h"
#include "generators/draw/stroke.h"
#include "tests/runner/ask.h"
#include "tests/runner/geometry.h"
#include "tests/runner/specimen.h"

#include <inttypes.h>
#include <png.h>

enum { SIDE = 64 };

/* A pixel is a unit, and the centre of pixel (i, j) is the position (i, j). */
static struct coverage blank(void) {
    static const struct picture picture = {.window = {0, 0, SIDE, SIDE, 1},
                                           .scale = 1,
                                           .pixel_size = 1,
                                           .canvas = {.width = SIDE, .height = SIDE}};
    return coverage_create(lasting_job(), &picture);
}

static void stroke(struct coverage coverage, struct path path, double width) {
    stroke_cover(lasting_job(), &coverage,
                 &(struct feature){"", GEOMETRY_LINE, .paths = &path, .path_count = 1}, width);
}

static void fill(struct coverage coverage, const struct path *rings, size_t count) {
    fill_cover(lasting_job(), &coverage,
               &(struct feature){"", GEOMETRY_POLYGON, .paths = rings, .path_count = count});
}

static double area_of(struct coverage coverage) {
    double area = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++)
        area += coverage.shares[i] / 255.0;
    return area;
}

TEST(a_stroke_has_its_true_width_and_a_thin_one_fades) {
    static const double widths[][2] = {{0, 0.5}, {0.5, 0.75}, {1, 1}, {2.5, 2.5}, {9, 9}};
    const struct path across = {(struct vertex[]){{-10000, 937, 0}, {20000, 6937, 0}}, 2};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        const struct coverage coverage = blank();
        stroke(coverage, across, widths[i][0]);
        ck_assert_double_eq_tol(area_of(coverage) / (SIDE * hypot(1, 0.2)), widths[i][1], 0.02);
    }
}

TEST(joints_and_meetings_are_no_darker_than_a_straight_stroke) {
    const struct vertex vertices[] = {
        {500, 530, 0}, {2000, 1530, 0}, {3500, 2530, 0}, {5000, 3530, 0}};
    const struct coverage whole = blank(), pieces = blank();
    stroke(whole, (struct path){(struct vertex[]){vertices[0], vertices[3]}, 2}, 0.4);
    stroke(pieces, (struct path){vertices, 3}, 0.4);
    stroke(pieces, (struct path){vertices + 1, 3}, 0.4);
    for (size_t i = 0; i < SIDE * SIDE; i++)
        EXPECT(abs(whole.shares[i] - pieces.shares[i]) <= 1, "pixel %zu", i);
}

TEST(a_fill_has_its_area_with_soft_edges_and_without_its_hole) {
    const struct path rings[] = {
        {(struct vertex[]){{310, 420, 0}, {5910, 1420, 0}, {2310, 6020, 0}}, 3},
        {(struct vertex[]){{2000, 2000, 0}, {3000, 2000, 0}, {3000, 3000, 0}, {2000, 3000, 0}}, 4}};
    const struct coverage coverage = blank();
    fill(coverage, rings, 2);
    ck_assert_double_eq_tol(area_of(coverage), (56 * 56 - 10 * 20) / 2.0 - 100, 1);
    const uint8_t *row = coverage.shares + 25 * SIDE;
    ck_assert(row[19] == 255 && row[20] == 128 && row[21] == 0 && row[30] == 128 && row[60] == 0);
}

TEST(polygons_that_share_an_edge_leave_no_seam) {
    const struct vertex corners[] = {
        {-900, -700, 0}, {9000, -700, 0}, {9000, 8000, 0}, {-900, 8000, 0}, {-900, -700, 0}};
    const struct coverage coverage = blank();
    fill(coverage, &(struct path){corners, 3}, 1);
    ck_assert_double_lt(area_of(coverage), 0.6 * SIDE * SIDE);
    fill(coverage, &(struct path){corners + 2, 3}, 1);
    ck_assert_double_eq(area_of(coverage), SIDE * SIDE);
}

static struct image picture_of(const char *query) {
    test_catalog_use((const struct generator *const[]){&specimen_generator, NULL});
    return ask_png(format("/v1/specimen.png?%s", query));
}

static uint32_t alpha_of(uint32_t pixel) {
    return pixel & 255;
}

static double distance_to_nearest(json_t *features, double x, double y) {
    double least = INFINITY;
    for (size_t i = 0; i < json_array_size(features); i++)
        least = fmin(least, geometry_distance(json_array_get(features, i), x, y));
    return least;
}

TEST_EACH(a_line_lies_where_its_data_says_and_is_sharp_at_any_scale, 3) {
    const int scale = 1 + 3 * _i, step = _i == 1 ? 2 : 1;
    const struct image image = picture_of(
        format("layers=trails&x=-31&y=5&width=40&height=40&scale=%d&step=%d", scale, step));
    json_t *trails =
        json_at(ask_json("/v1/specimen.json?layers=trails&x=-60&y=-20&width=130&height=130"),
                "layers.trails.features");
    ck_assert(image.color_type == PNG_COLOR_TYPE_RGB_ALPHA && image.width == 40U * scale);
    const double pixel_size = (double)step / scale;
    size_t soft = 0;
    for (size_t row = 0; row < image.height; row++)
        for (size_t column = 0; column < image.width; column++) {
            const double distance =
                distance_to_nearest(trails, -31 + (column + 0.5) * pixel_size - step / 2.0,
                                    5 + (row + 0.5) * pixel_size - step / 2.0);
            const double share = fmin(fmax((1.5 - distance) / pixel_size + 0.5, 0), 1);
            const uint32_t pixel = image.pixels[row * image.width + column];
            EXPECT(fabs(alpha_of(pixel) - 255 * share) < 0.51, "%zu, %zu", column, row);
            EXPECT(!alpha_of(pixel) || pixel >> 8 == SPECIMEN_TRAIL_COLOR, "%08x", pixel);
            soft += share > 0 && share < 1;
        }
    ck_assert_uint_gt(soft, 20);
}

TEST(points_lie_over_lines_and_lines_over_polygons) {
    const char *view = "width=400&height=400&layers";
    const struct image all = picture_of(format("%s=wells,trails,ponds", view));
    const struct image wells = picture_of(format("%s=wells", view));
    const struct image trails = picture_of(format("%s=trails", view));
    const struct image ponds = picture_of(format("%s=ponds", view));
    size_t over_lines = 0, over_polygons = 0;
    for (size_t i = 0; i < 400 * 400; i++) {
        const double well = alpha_of(wells.pixels[i]) / 255.0;
        const double trail = alpha_of(trails.pixels[i]) / 255.0 * (1 - well);
        const double pond = alpha_of(ponds.pixels[i]) / 255.0 * (1 - well - trail);
        const double red = well * (SPECIMEN_WELL_COLOR >> 16) +
                           trail * (SPECIMEN_TRAIL_COLOR >> 16) +
                           pond * (SPECIMEN_POND_COLOR >> 16);
        const double alpha = alpha_of(all.pixels[i]) / 255.0;
        EXPECT(fabs(alpha - (well + trail + pond)) < 0.005 &&
                   fabs((all.pixels[i] >> 24) * alpha - red) < 2,
               "pixel %zu", i);
        over_lines += well == 1 && alpha_of(trails.pixels[i]) == 255;
        over_polygons += trail == 1 && alpha_of(ponds.pixels[i]) == 255;
    }
    ck_assert(over_lines > 0 && over_polygons > 0);
}

TEST_EACH(a_field_is_clear_in_just_the_cells_at_its_minimum, 2) {
    const size_t scale = _i ? 4 : 1;
    const char *view = format("width=90&height=90&scale=%zu&layers", scale);
    const struct image water = picture_of(format("%s=depth", view));
    const struct image zones = picture_of(format("%s=zone", view));
    const struct image both = picture_of(format("%s=depth,zone", view));
    json_t *depths = json_at(ask_json("/v1/specimen.json?width=90&height=90"), "layers.depth.data");
    ck_assert(both.color_type == PNG_COLOR_TYPE_RGB);
    size_t wet_count = 0;
    for (size_t i = 0; i < water.width * water.height; i++) {
        const size_t cell = i / water.width / scale * 90 + i % water.width / scale;
        const bool wet = json_number_value(json_array_get(depths, cell)) > 0;
        EXPECT(wet ? (water.pixels[i] & 0xffff) == 0xffff : water.pixels[i] == 0, "pixel %zu", i);
        EXPECT(both.pixels[i] == (wet ? water.pixels[i] >> 8 : zones.pixels[i]), "pixel %zu", i);
        wet_count += wet;
    }
    ck_assert(wet_count > 0 && wet_count < water.width * water.height);
}

TEST(the_base_is_a_tilemap_shaded_by_heights_or_a_field_in_its_own_colours) {
    const struct image flat = picture_of("layers=zone"), shaded = picture_of("layers=zone,height");
    const struct image unshaded = picture_of("layers=zone,warmth");
    const struct image warmth = picture_of("layers=warmth");
    json_t *values = json_at(ask_json("/v1/specimen.json"), "layers.warmth.data");
    size_t lit = 0, dimmed = 0;
    for (size_t i = 0; i < 256 * 256; i++) {
        const double red = (json_number_value(json_array_get(values, i)) + 60) / 120 * 255;
        EXPECT(fabs(warmth.pixels[i] / 65536.0 - red) < 0.51, "pixel %zu", i);
        EXPECT(unshaded.pixels[i] == flat.pixels[i], "pixel %zu", i);
        lit += shaded.pixels[i] >> 16 > (flat.pixels[i] >> 16) + 4;
        dimmed += (shaded.pixels[i] >> 16) + 4 < flat.pixels[i] >> 16;
    }
    ck_assert(lit > 5000 && dimmed > 5000);
}

/* Strips of five samples have many edges, just outside of which lie dots and thin strokes. */
TEST_EACH(strips_equal_one_picture_at_the_origin_and_at_the_limit, 12) {
    static const int views[][2] = {{1, 1}, {1, 3}, {4, 1}, {16, 2}};
    const int64_t step = views[_i % 4][0], scale = views[_i % 4][1];
    const int64_t start = (_i / 4 - 1) * (WINDOW_COORDINATE_LIMIT - 2000) - 37;
    const char *view = format("layers=depth,wells,trails,ponds&breadth=0.3&step=%d&scale=%d",
                              (int)step, (int)scale);
    const char *place = "%s&x=%" PRId64 "&y=%" PRId64 "&width=%d&height=%d";
    const struct image whole = picture_of(format(place, view, start, start, 100, 100));
    for (int64_t i = 0; i < 40; i++) {
        const int64_t column = i % 2 ? i / 2 * 5 : 0, row = i % 2 ? 0 : i / 2 * 5;
        const struct image strip =
            picture_of(format(place, view, start + column * step, start + row * step,
                              i % 2 ? 5 : 100, i % 2 ? 100 : 5));
        for (size_t j = 0; j < strip.height; j++)
            EXPECT(memcmp(strip.pixels + j * strip.width,
                          whole.pixels + (row * scale + j) * whole.width + column * scale,
                          strip.width * sizeof(uint32_t)) == 0,
                   "strip %d, row %zu", (int)i, j);
    }
}

static void paint_nothing_generated(struct job *job, struct picture *picture) {
    (void)job;
    const struct window window = picture->window;
    ck_assert(window.x == -7 && window.y == 9 && window.width == 5 && picture->scale == 3);
    ck_assert(picture->scene->order.seed == 42 &&
              picture->scene->layers[SPECIMEN_ZONE].legend.count == 3);
    for (size_t i = 0; i < picture->canvas.width * picture->canvas.height; i++)
        picture->canvas.pixels[i] = (uint32_t)i;
}

TEST(a_painter_that_reads_nothing_has_nothing_generated) {
    struct generator generator = specimen_generator;
    generator.generate = NULL;
    generator.painter = (struct painter){paint_nothing_generated, .shows = 1, .margin = 2};
    const struct order order =
        order_of(&generator, parameters_of(&generator, ""), 42, (struct window){-7, 9, 5, 4, 2});
    const struct canvas canvas = picture_draw(lasting_job(), &order, PICTURE_MAP, 3);
    ck_assert(canvas.width == 15 && canvas.height == 12 && canvas.pixels[179] == 179);
}
