/* What heightmap promises: of its roughness, its erosion, its islands and its side view. */
#include "generators/land/heightmap/heightmap.h"
#include "generators/land/heightmap/parameters.h"
#include "generators/land/heightmap/talus.h"
#include "tests/runner/ask.h"

static const char *const methods[] = {"midpoint", "diamond-square", "divide-and-perturb"};

static const struct layer *layers_of(const char *query) {
    const struct outcome outcome =
        try_binding(format("/v1/heightmap.json?layers=all&%s", query), NULL);
    EXPECT(!outcome.failure.kind, "%s", outcome.failure.detail);
    const struct job_host host = plain_host();
    return generate_with(&host, outcome.request.order).layers;
}

static double at(const struct layer *field, size_t column, size_t row) {
    return field_row(field, row)[column];
}

static int64_t centimetres_in(const struct layer *field) {
    int64_t sum = 0;
    for (size_t i = 0; i < field->samples.count; i++)
        sum += llround(100.0 * field_row(field, 0)[i]);
    return sum;
}

/* The mean square of second differences along the rows. First differences would not do: they stop
 * telling surfaces apart as those near smoothness. */
static double bending(const struct layer *field, size_t lag) {
    double sum = 0;
    for (size_t j = 0; j < field->height; j++)
        for (size_t i = lag; i + lag < field->width; i++) {
            const double bend = at(field, i - lag, j) - 2 * at(field, i, j) + at(field, i + lag, j);
            sum += bend * bend;
        }
    return sum / (double)(field->height * (field->width - 2 * lag));
}

TEST_EACH(the_measured_roughness_is_the_one_asked_for, 2 * COUNT_OF(methods)) {
    for (int tenths = 0; tenths <= 8; tenths += 2) {
        const struct layer *ground =
            layers_of(format("method=%s&roughness=%g&levels=10&%s", methods[_i / 2], tenths / 10.0,
                             _i % 2 ? "view=side&width=16385&height=100&rise=1"
                                    : "width=1500&height=96&relief=9000"));
        const double hurst = log2(bending(ground, 64) / bending(ground, 16)) / 4;
        ck_assert_double_eq_tol(1 - hurst, tenths / 10.0, 0.08);
    }
}

/* How far the nodes of the last halving lie from the mean that the method gives them, at most. */
static double last_displacement(const struct layer *ground, bool with_centres) {
    double most = 0;
    for (size_t j = 2; j + 1 < ground->height; j += 2)
        for (size_t i = 1; i + 1 < ground->width; i += 2) {
            const double ends = (at(ground, i - 1, j) + at(ground, i + 1, j)) / 2;
            const double centres = (at(ground, i, j - 1) + at(ground, i, j + 1)) / 2;
            most =
                fmax(most, fabs(at(ground, i, j) - (with_centres ? (ends + centres) / 2 : ends)));
        }
    return most;
}

TEST(a_midpoint_follows_its_ends_and_in_diamond_square_the_centres_too) {
    const char *query = "width=129&height=129&relief=9000&method=";
    const struct layer *midpoint = layers_of(format("%smidpoint", query));
    const struct layer *diamond = layers_of(format("%sdiamond-square", query));
    ck_assert_double_lt(last_displacement(midpoint, false),
                        0.8 * last_displacement(midpoint, true));
    ck_assert_double_lt(last_displacement(diamond, true), 0.8 * last_displacement(diamond, false));
}

/* The ground is stretched to its relief, so the two differ by a scale and a shift. */
TEST_EACH(a_map_of_any_size_is_a_corner_of_a_larger_one, COUNT_OF(methods)) {
    const char *query = format("relief=9000&sea=0&levels=5&method=%s", methods[_i]);
    const struct layer *whole = layers_of(format("%s&width=100&height=90", query));
    for (size_t width = 1; width < 70; width++) {
        const size_t height = 2 + width * 37 % 67;
        const struct layer *part =
            layers_of(format("%s&width=%zu&height=%zu", query, width, height));
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < width * height; i++) {
            low = fmin(low, at(whole, i % width, i / width));
            high = fmax(high, at(whole, i % width, i / width));
        }
        for (size_t i = 0; i < width * height; i++)
            EXPECT(fabs(low + (high - low) * at(part, i % width, i / width) / 9000 -
                        at(whole, i % width, i / width)) < 0.03,
                   "%zu of %zu x %zu", i, width, height);
    }
}

static const char *const grounds[] = {
    "width=131&height=77",
    "width=90&height=90&island=true&sea=0.1&levels=5",
    "width=67&height=70&relief=10000&roughness=1&sea=0",
    "width=70&height=67&relief=1&roughness=0.7&levels=1&sea=0",
    "width=1&height=300&relief=900",
    "width=2&height=2&sea=0",
    "view=side&width=400&height=60&levels=4&rise=1",
};

TEST_EACH(erosion_moves_material_and_keeps_it_to_the_centimetre, COUNT_OF(grounds)) {
    static const char *const erosions[] = {"hydraulic", "hydraulic&rain=16", "thermal&talus=5",
                                           "both&talus=1"};
    for (int seed = 0; seed < runner_sweep(2, 200); seed++) {
        const struct layer *fresh = layers_of(format("%s&seed=%d", grounds[_i], seed));
        for (size_t k = 0; k < COUNT_OF(erosions); k++) {
            const char *query = format("%s&seed=%d&erosion=%s", grounds[_i], seed, erosions[k]);
            const struct layer *worn = layers_of(query);
            EXPECT(centimetres_in(worn) == centimetres_in(fresh), "%s", query);
            double most = 0;
            for (size_t i = 0; i < worn->samples.count; i++) {
                const double change = field_row(worn, 0)[i] - field_row(fresh, 0)[i];
                EXPECT(fabs(field_row(&worn[HEIGHTMAP_DEPOSIT], 0)[i] - change) < 0.004, "%s",
                       query);
                most = fmax(most, change);
            }
            EXPECT(most > 0, "%s", query);
        }
    }
}

TEST(the_stats_count_the_material_and_what_was_moved) {
    const char *query = "width=60&height=50&sea=0&erosion=both";
    const struct layer *layers = layers_of(query);
    double laid = 0;
    for (size_t i = 0; i < layers->samples.count; i++)
        laid += fmax(field_row(&layers[HEIGHTMAP_DEPOSIT], 0)[i], 0);
    json_t *stats = json_at(ask_json(format("/v1/heightmap.json?%s", query)), "stats");
    ck_assert(llround(100 * number_at(stats, "material")) == centimetres_in(layers));
    ck_assert_double_eq_tol(number_at(stats, "deposited"), laid, 0.01);
    ck_assert_double_eq_tol(number_at(stats, "eroded"), laid, 0.01);
}

enum { METRE = 100000 };

/* It falls from the middle by `slope`, down to the floor. */
static struct tray cone_of(size_t side, double top, double slope) {
    const struct tray tray = {JOB_ARRAY(lasting_job(), int32_t, side * side),
                              side,
                              side,
                              METRE / TRAY_CENTIMETRES,
                              (int32_t)(top * METRE),
                              0};
    const double middle = (double)(side - 1) / 2;
    for (size_t j = 0; j < side; j++)
        for (size_t i = 0; i < side; i++)
            tray_row(&tray, j)[i] =
                (int32_t)(METRE * fmax(top - slope * hypot(i - middle, j - middle), 0));
    return tray;
}

TEST(a_spire_crumbles_into_a_round_cone_at_the_angle_of_repose) {
    const struct tray tray = cone_of(61, 60, 8);
    talus_slide(lasting_job(), &tray, talus_slope(&tray, 35), 1, 1000);
    /* Steps of 5 and of 15 cells, along the grid and aslant. */
    static const int ways[][2] = {{5, 0}, {0, -5}, {4, 3}, {-3, 4}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const double fall = tray_row(&tray, 30 + ways[i][1])[30 + ways[i][0]] -
                            tray_row(&tray, 30 + 3 * ways[i][1])[30 + 3 * ways[i][0]];
        ck_assert_double_eq_tol(atan(fall / METRE / 10) * 180 / M_PI, 35, 0.5);
    }
}

/* How strongly the slopes favour that many directions, evenly spaced: from 0 to 1. */
static double bias(const struct layer *ground, int directions) {
    double sum = 0, all = 0;
    for (size_t j = 1; j + 1 < ground->height; j++)
        for (size_t i = 1; i + 1 < ground->width; i++) {
            const double east = at(ground, i + 1, j) - at(ground, i - 1, j);
            const double south = at(ground, i, j + 1) - at(ground, i, j - 1);
            sum += hypot(east, south) * cos(directions * atan2(south, east));
            all += hypot(east, south);
        }
    return fabs(sum / all);
}

TEST(valleys_favour_no_direction_of_the_grid) {
    for (int seed = 0; seed < runner_sweep(2, 40); seed++) {
        const struct layer *ground = layers_of(format(
            "width=300&height=300&levels=7&island=true&sea=0.1&erosion=hydraulic&rain=2&seed=%d",
            seed));
        EXPECT(bias(ground, 4) < 0.11 && bias(ground, 8) < 0.05, "seed %d: %g, %g", seed,
               bias(ground, 4), bias(ground, 8));
    }
}

static size_t count_pits(const struct layer *ground) {
    size_t pits = 0;
    for (size_t j = 1; j + 1 < ground->height; j++)
        for (size_t i = 1; i + 1 < ground->width; i++) {
            size_t higher = 0;
            for (size_t k = 0; k < 9; k++)
                higher += at(ground, i + k % 3 - 1, j + k / 3 - 1) > at(ground, i, j);
            pits += higher == 8;
        }
    return pits;
}

TEST(rain_drains_the_pits_and_carries_the_heights_to_the_lowlands) {
    const char *query = "width=150&height=150&sea=0&roughness=0.3&relief=900";
    const struct layer *fresh = layers_of(query);
    double last = 0;
    for (int rain = 1; rain <= 4; rain *= 2) {
        const struct layer *worn = layers_of(format("%s&erosion=hydraulic&rain=%d", query, rain));
        ck_assert_uint_lt(count_pits(worn), count_pits(fresh) / 3);
        double descent = 0;
        for (size_t i = 0; i < worn->samples.count; i++)
            descent -= field_row(&worn[HEIGHTMAP_DEPOSIT], 0)[i] * field_row(fresh, 0)[i];
        ck_assert_double_gt(descent, last);
        last = descent;
    }
}

TEST_EACH(an_island_has_sea_all_round_it, COUNT_OF(methods)) {
    for (int seed = 0; seed < runner_sweep(4, 300); seed++) {
        const struct layer *ground =
            layers_of(format("island=true&width=90&height=61&levels=5&method=%s&seed=%d&erosion=%s",
                             methods[_i], seed, seed % 2 ? "both" : "none"));
        size_t land = 0;
        for (size_t j = 0; j < 61; j++)
            for (size_t i = 0; i < 90; i++) {
                land += at(ground, i, j) >= 0;
                EXPECT(at(ground, i, j) < 0 || (i % 89 && j % 60), "seed %d: %zu, %zu", seed, i, j);
            }
        EXPECT(land > 90 * 61 / 25, "seed %d", seed);
    }
}

static double mean_step(const char *arguments) {
    const struct layer *ground = layers_of(arguments);
    double sum = 0;
    for (size_t j = 0; j < ground->height; j++)
        for (size_t i = 1; i < ground->width; i++)
            sum += fabs(at(ground, i, j) - at(ground, i - 1, j));
    return sum / ground->samples.count;
}

TEST(by_default_slopes_are_gentle_at_any_size_and_grow_with_roughness) {
    for (int side = 33; side < 600; side = 2 * side - 1) {
        const char *size = format("width=%d&height=%d", side, side);
        const double usual = mean_step(size);
        EXPECT(usual > 0.2 && usual < 0.5, "%s: %g", size, usual);
        EXPECT(mean_step(format("%s&roughness=0.6", size)) > 1.2 * usual, "%s", size);
    }
}

TEST(from_the_side_all_under_the_profile_is_solid_and_water_is_level) {
    const struct layer *layers =
        layers_of("view=side&width=300&height=80&levels=6&rise=0.5&sea=0.4");
    const struct layer *tiles = &layers[HEIGHTMAP_TILES];
    const struct path *profile = layers[HEIGHTMAP_PROFILE].features.items->paths;
    ck_assert_uint_eq(profile->count, 300);
    /* The ground spans rows 20 to 60, and 16 of those 40 are under the sea. */
    const double sea_level = 44;
    for (size_t i = 0; i < 300; i++) {
        const double surface = profile->vertices[i].y / 100.0;
        ck_assert_double_eq_tol(surface, sea_level - at(layers, i, 0), 0.006);
        for (size_t j = 0; j < 80; j++) {
            const char *name =
                legend_find(&tiles->legend, samples_integer_at(&tiles->samples, j * 300 + i))->name;
            const bool open = j + 0.5 < surface;
            EXPECT(!strcmp(name, "sky") == (open && j < sea_level), "%zu, %zu", i, j);
            EXPECT(!strcmp(name, "water") == (open && j >= sea_level), "%zu, %zu", i, j);
        }
    }
}

TEST(from_above_a_tile_is_walkable_unless_it_is_under_water_or_steep) {
    const struct layer *ground = layers_of("width=120&height=120&relief=100");
    const struct layer *tiles = &ground[HEIGHTMAP_TILES];
    size_t walkable = 0;
    for (size_t j = 1; j < 119; j++)
        for (size_t i = 1; i < 119; i++) {
            const double slope = hypot(at(ground, i + 1, j) - at(ground, i - 1, j),
                                       at(ground, i, j + 1) - at(ground, i, j - 1)) /
                                 2;
            const bool stated =
                legend_find(&tiles->legend, samples_integer_at(&tiles->samples, j * 120 + i))
                    ->walkable == WALKABLE_YES;
            EXPECT(stated == (at(ground, i, j) >= 0 && slope < 1) || fabs(slope - 1) < 1e-4,
                   "%zu, %zu", i, j);
            walkable += stated;
        }
    ck_assert(walkable > 1000 && walkable < 12000);
}
