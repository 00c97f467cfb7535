#include "generators/nature/sand/sand.h"
#include "api/image.h"
#include "generators/base/hash.h"
#include "generators/nature/sand/materials.h"
#include "tests/runner/ask.h"

static struct layer run(const char *arguments, int iterations, uint64_t seed) {
    const struct job_host host = plain_host();
    const void *parameters =
        parameters_of(&sand_generator, format("%s&iterations=%d", arguments, iterations));
    return generate_with(&host, order_of(&sand_generator, parameters, seed, (struct window){0}))
        .layers[0];
}

static enum material at(const struct layer *cells, size_t x, size_t y) {
    return samples_integer_at(&cells->samples, y * cells->width + x);
}

struct spread {
    size_t count, top, bottom;
    double mean_x;
};

static struct spread spread_of(const struct layer *cells, enum material material) {
    struct spread spread = {.top = SIZE_MAX};
    for (size_t i = 0; i < cells->samples.count; i++)
        if (samples_integer_at(&cells->samples, i) == material) {
            spread.top = size_minimum(spread.top, spread.bottom = i / cells->width);
            spread.mean_x += ((double)(i % cells->width) - spread.mean_x) / ++spread.count;
        }
    return spread;
}

static const char *jumble(const char *characters, size_t width, size_t height, uint64_t key) {
    char *text = job_allocate_zeroed(lasting_job(), (width + 1) * height + 1, 1);
    for (size_t i = 0; i < (width + 1) * height; i++)
        text[i] =
            i % (width + 1) == width ? '/' : characters[hash_index(key, i) % strlen(characters)];
    return format("scene=%s", text);
}

static const size_t widths[] = {1, 2, 31, 63, 64, 65, 127, 128, 130};

TEST(matter_is_conserved_where_nothing_burns) {
    for (int trial = 0; trial < runner_sweep(54, 2700); trial++) {
        const bool burning = trial % 3 == 2;
        const char *scene = jumble(burning     ? "....swoWfS#"
                                   : trial % 3 ? "...sswwooSW#"
                                               : "..swoS",
                                   widths[trial / 3 % 9], 1 + hash_index(4, trial) % 40, trial);
        const struct layer start = run(scene, 0, trial),
                           end = run(scene, 1 + 7 * trial % 150, trial);
        for (enum material material = AIR; material < MATERIAL_COUNT; material++)
            EXPECT(spread_of(&start, material).count == spread_of(&end, material).count ||
                       (burning && material != SAND && material != WATER && material != STONE),
                   "trial %d, material %d", trial, material);
        for (size_t i = 0; !burning && i < start.samples.count; i++)
            if (at(&start, i, 0) == STONE || at(&start, i, 0) == WOOD)
                EXPECT(at(&end, i, 0) == at(&start, i, 0), "trial %d", trial);
    }
}

/* Every row but the highest is full. */
static void expect_level(const struct layer *cells, enum material liquid) {
    const struct spread spread = spread_of(cells, liquid);
    ck_assert_uint_gt(spread.count, 0);
    for (size_t i = (spread.top + 1) * cells->width; i < cells->samples.count; i++)
        EXPECT(at(cells, i, 0) == liquid || at(cells, i, 0) == STONE, "cell %zu, top %zu", i,
               spread.top);
}

TEST_EACH(a_wall_of_liquid_levels_over_a_wide_floor, 2) {
    const struct layer cells =
        run(format("scene=%c......./%c.......&width=400&height=60", "wo"[_i], "wo"[_i]), 500, 1);
    expect_level(&cells, _i ? OIL : WATER);
}

TEST(water_rises_to_its_level_beyond_a_bend) {
    const struct layer cells =
        run("scene=ww#.#../ww#.#../ww#.#../ww#.#../ww.....&width=140&height=100", 500, 2);
    expect_level(&cells, WATER);
    ck_assert_uint_lt(spread_of(&cells, WATER).top, 79);
}

struct shore {
    size_t highest_surface, lowest_air;
};

/* Turns the body of liquid at a cell to stone, and tells where it met the air. */
// NOLINTNEXTLINE(misc-no-recursion): the grids here are small
static void walk_body(const struct layer *cells, size_t x, size_t y, struct shore *shore) {
    if (x >= cells->width || y >= cells->height || at(cells, x, y) == STONE)
        return;
    if (at(cells, x, y) == AIR) {
        shore->lowest_air = size_maximum(shore->lowest_air, y);
        return;
    }
    if (y > 0 && at(cells, x, y - 1) == AIR)
        shore->highest_surface = size_minimum(shore->highest_surface, y);
    ((uint8_t *)cells->samples.data)[y * cells->width + x] = STONE;
    for (int i = 0; i < 4; i++)
        walk_body(cells, x + (i == 0) - (i == 1), y + (i == 2) - (i == 3), shore);
}

TEST(in_any_labyrinth_no_pool_stands_above_air_that_it_touches) {
    for (int trial = 0; trial < runner_sweep(10, 400); trial++) {
        const char *scene = jumble(trial % 2 ? "...ww##" : "..oo#", 18, 10, trial);
        const struct layer cells = run(format("%s&width=72&height=40", scene), 2000, trial);
        for (size_t i = 0; i < cells.samples.count; i++) {
            struct shore shore = {SIZE_MAX, 0};
            walk_body(&cells, i % cells.width, i / cells.width, &shore);
            EXPECT(shore.lowest_air <= shore.highest_surface, "trial %d, cell %zu", trial, i);
        }
    }
}

TEST(a_diagonal_wall_holds) {
    const struct layer cells = run("scene=#wsows#/.#wso#./..#w#../...#.../.......", 200, 3);
    for (size_t y = 0; y < 5; y++)
        for (size_t x = 0; x < 7; x++)
            EXPECT(at(&cells, x, y) == AIR || (x >= y && x + y <= 6), "%zu, %zu", x, y);
}

TEST(a_jumble_settles_by_weight) {
    static const enum material downward[] = {SMOKE, AIR, OIL, WATER, SAND};
    const struct layer cells = run(jumble("..swoS", 70, 90, 5), 1500, 5);
    for (size_t i = 2; i < COUNT_OF(downward); i++) /* smoke keeps drifting through the air */
        for (size_t x = 0; x < cells.width; x++)
            for (size_t y = 1; y < cells.height; y++)
                EXPECT(at(&cells, x, y - 1) != downward[i] || at(&cells, x, y) != downward[i - 1],
                       "%zu, %zu", x, y);
    ck_assert_uint_lt(spread_of(&cells, SMOKE).bottom, spread_of(&cells, OIL).top - 15);
    ck_assert_uint_le(spread_of(&cells, OIL).bottom, spread_of(&cells, WATER).top);
    ck_assert_uint_lt(spread_of(&cells, WATER).top, spread_of(&cells, SAND).top);
}

TEST(fire_spreads_through_its_fuel_and_burns_out) {
    const struct layer cells =
        run("scene=.......#./fWWWoo.#W/#########&width=90&height=30", 2500, 6);
    ck_assert_uint_eq(spread_of(&cells, FIRE).count, 0);
    ck_assert_uint_lt(spread_of(&cells, OIL).count, 35);   /* of 200: drops that touch no other */
    ck_assert_uint_eq(spread_of(&cells, WOOD).count, 100); /* behind the wall */
    ck_assert_uint_gt(spread_of(&cells, SMOKE).count, 0);
}

TEST(water_puts_fire_out) {
    const struct layer cells = run("scene=www/wfw/WWW", 100, 7);
    ck_assert_uint_eq(spread_of(&cells, FIRE).count, 0);
    ck_assert_uint_eq(spread_of(&cells, WOOD).count, 3);
}

/* By more than chance and a twentieth of a cell. The middle lies off the border between two strips,
 * where that border could favour a side. */
TEST_EACH(neither_side_is_favoured, 4) {
    static const struct {
        const char *scene;
        enum material material;
    } cases[] = {{"..s../..s../...../.....", SAND},
                 {"..w../..w../..#../.....", WATER},
                 {"...../..#../..S../..S..", SMOKE},
                 {"...../..f../WWWWW/WWWWW", WOOD}};
    const int trials = runner_sweep(60, 2000);
    double sum = 0, squares = 0;
    for (int seed = 0; seed < trials; seed++) {
        const struct layer cells =
            run(format("scene=%s&width=115&height=48", cases[_i].scene), 60, seed);
        const double lean = spread_of(&cells, cases[_i].material).mean_x - 57;
        sum += lean;
        squares += lean * lean;
    }
    EXPECT(fabs(sum) < 3.5 * sqrt(squares) + 0.05 * trials, "%g cells", sum / trials);
}

TEST(a_scene_keeps_its_size_and_comes_back_as_text_or_as_a_picture) {
    const char *rows = "aswo\nWfSt\n";
    const struct blob text = ask("/v1/sand.txt?iterations=0&scene=[\".s~o\",\"=^S%23\"]").body;
    ck_assert(text.size == strlen(rows) && memcmp(text.bytes, rows, text.size) == 0);
    const struct blob png = ask("/v1/sand.png?iterations=0&style=indexed&scene=aswo%0AWfSt").body;
    const char *body =
        format("{\"scene\": \"%s\"}", image_data_uri(lasting_job(), png.bytes, png.size));
    const struct blob again = try_asking(NULL, "/v1/sand.txt?iterations=0", body).body;
    ck_assert(again.size == text.size && memcmp(again.bytes, rows, text.size) == 0);
}

TEST(a_pixel_is_the_material_of_the_nearest_colour) {
    static const uint32_t pixels[] = {0x000000, 0xffffff, 0xffff0000, 0xffff00, 0x0000ff,
                                      0x800080, 0x8b4513, 0xff0000,   0xc0c0c0, 0x808080};
    static const uint8_t expected[] = {AIR, AIR, AIR, SAND, WATER, OIL, WOOD, FIRE, SMOKE, STONE};
    uint8_t ids[COUNT_OF(pixels)];
    const struct layer cells = {.width = sizeof ids, .height = 1, .samples = {.data = ids}};
    materials_read(lasting_job(), &(struct image_cells){sizeof ids, 1, pixels, false, NULL},
                   &cells);
    for (size_t i = 0; i < sizeof ids; i++)
        EXPECT(ids[i] == expected[i], "%06x is %d", pixels[i], ids[i]);
}

TEST(a_picture_counts_against_the_limit_of_cells_once_it_is_decoded) {
    const struct blob png = ask("/v1/sand.png?iterations=0&style=indexed&width=2048&height=1").body;
    const char *body =
        format("{\"scene\": \"%s\"}", image_data_uri(lasting_job(), png.bytes, png.size));
    EXPECT_CONTAINS(try_asking(NULL, "/v1/sand.png?height=16384&scale=4", body).failure.detail,
                    "8192 x 65536 is more than");
}

TEST(a_wrong_scene_is_refused_with_its_place) {
    EXPECT_CONTAINS(expect_refusal("/v1/sand.json", "{\"scene\": [\"..\", \".x\"]}", "scene"),
                    "scene[1] has \"x\" at character 2");
    expect_refusal("/v1/sand.json", "{\"scene\": [\"s\"], \"layout\": \"vessels\"}", "layout");
}
