#include "generators/land/noise/noise.h"
#include "tests/runner/runner.h"

enum { SIDE = 192, SAMPLES = SIDE * SIDE };

static const char *const smooth_types[] = {"type=perlin", "type=simplex", "type=value",
                                           "type=worley", "type=perlin-reference"};

static const float *sample(const char *arguments, struct window window) {
    const struct job_host host = plain_host();
    const void *parameters = parameters_of(&noise_generator, arguments);
    return generate_with(&host, order_of(&noise_generator, parameters, 7, window))
        .layers[0]
        .samples.data;
}

static const float *square_at(const char *arguments, int64_t x, int64_t y) {
    return sample(arguments, (struct window){x, y, SIDE, SIDE, 1});
}

static double mean(const float *values) {
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        sum += values[i];
    return sum / SAMPLES;
}

static double covariance(const float *a, const float *b) {
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        sum += (double)a[i] * b[i];
    return sum / SAMPLES - mean(a) * mean(b);
}

static double correlation(const float *a, const float *b) {
    return covariance(a, b) / sqrt(covariance(a, a) * covariance(b, b));
}

static double largest_difference(const float *a, const float *b) {
    double largest = 0;
    for (size_t i = 0; i < SAMPLES; i++)
        largest = fmax(largest, fabs((double)a[i] - b[i]));
    return largest;
}

TEST(the_reference_noise_has_perlins_own_value) {
    const char *arguments = "type=perlin-reference&slice=700&wavelength=100&octaves=1";
    ck_assert(*sample(arguments, (struct window){314, 4200, 1, 1, 1}) == 0.136920F);
    ck_assert(*sample(arguments, (struct window){314 - 25600, 4200, 1, 1, 1}) == 0.136920F);
    ck_assert(*sample(arguments, (struct window){300, -4200, 1, 1, 1}) == 0);
}

/* A lost bit of precision shows as steps; a wrong corner or a wrong name, as a jump. */
TEST_EACH(noise_is_as_smooth_and_as_strong_far_away_as_at_the_origin, 2 * COUNT_OF(smooth_types)) {
    const char *arguments =
        format("%s&wavelength=24.3&octaves=1&slice=5&warp=%d", smooth_types[_i / 2], _i % 2 * 6);
    const int64_t places[] = {-SIDE / 2, WINDOW_COORDINATE_LIMIT - 1, -WINDOW_COORDINATE_LIMIT,
                              (int64_t)(0x1p30 * 24.3) - SIDE / 2};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const int64_t at = places[i];
        const float *here = square_at(arguments, at, at), *east = square_at(arguments, at + 1, at);
        const double deviation = sqrt(covariance(here, here));
        EXPECT(deviation > 0.17 && deviation < 0.55, "%s, place %zu: %g", arguments, i, deviation);
        EXPECT(largest_difference(here, east) < 0.4, "%s, place %zu", arguments, i);
        EXPECT(largest_difference(here, square_at(arguments, at, at + 1)) < 0.4, "%s", arguments);
        size_t level = 0;
        for (size_t k = 0; k < SAMPLES; k++)
            level += here[k] == east[k];
        EXPECT(level < SAMPLES / 200, "%s, place %zu: %zu", arguments, i, level);
    }
}

TEST_EACH(noise_does_not_repeat_at_powers_of_two, 3) {
    const char *arguments = (const char *[]){"type=white", "wavelength=1&octaves=1",
                                             "type=value&wavelength=2&octaves=1"}[_i];
    const float *origin = square_at(arguments, 0, 0);
    for (int bits = 8; bits <= 40; bits++) {
        EXPECT(fabs(correlation(origin, square_at(arguments, INT64_C(1) << bits, 0))) < 0.06,
               "2^%d", bits);
        EXPECT(fabs(correlation(origin, square_at(arguments, 0, INT64_C(1) << bits))) < 0.06,
               "2^%d", bits);
    }
}

TEST(white_noise_is_uniform_and_has_no_neighbours) {
    const float *white = square_at("type=white", -99, -99);
    ck_assert_double_eq_tol(mean(white), 0, 0.015);
    ck_assert_double_eq_tol(covariance(white, white), 1.0 / 3, 0.01);
    ck_assert_double_eq_tol(correlation(white, square_at("type=white", -98, -99)), 0, 0.025);
    ck_assert_double_eq_tol(correlation(white, square_at("type=white", -99, -98)), 0, 0.025);
}

TEST_EACH(slices_change_smoothly_and_then_wholly, COUNT_OF(smooth_types)) {
    const char *arguments = format("%s&wavelength=8&octaves=1", smooth_types[_i]);
    const float *first = square_at(format("%s&slice=-9", arguments), 0, 0), *previous = first;
    for (int quarter = -35; quarter <= 36; quarter++) {
        const float *next = square_at(format("%s&slice=%g", arguments, quarter / 4.0), 0, 0);
        const double change = largest_difference(previous, next);
        EXPECT(change > 0 && change < 0.25, "%s at %g: %g", arguments, quarter / 4.0, change);
        previous = next;
    }
    ck_assert_double_lt(fabs(correlation(first, previous)), 0.2);
}

TEST_EACH(a_period_repeats_exactly_and_leaves_no_seam, 2 * COUNT_OF(smooth_types)) {
    const char *arguments = format("%s&period=150&wavelength=40&octaves=2&lacunarity=1.7&warp=%d",
                                   smooth_types[_i / 2], _i % 2 * 9);
    const float *origin = square_at(arguments, 0, 0);
    ck_assert_mem_eq(origin, square_at(arguments, -150, 150 * INT64_C(7000000000)),
                     sizeof(float[SAMPLES]));
    ck_assert_double_lt(largest_difference(origin, square_at(arguments, 1, 0)), 0.3);
    ck_assert_double_lt(largest_difference(origin, square_at(arguments, 0, 1)), 0.3);
    ck_assert_double_gt(largest_difference(origin, square_at(arguments, 75, 0)), 0.3);
}

TEST_EACH(white_noise_and_stripes_take_a_period_too, 2) {
    const char *arguments = _i ? "type=white&period=100" : "preset=marble&period=100";
    ck_assert_mem_eq(square_at(arguments, 0, 0), square_at(arguments, 300, -100),
                     sizeof(float[SAMPLES]));
}

TEST_EACH(the_separable_kernel_agrees_with_the_general_one, 4) {
    const char *arguments =
        format("type=%s&wavelength=13.7&slice=%d", _i % 2 ? "value" : "perlin", _i / 2);
    ck_assert_double_lt(largest_difference(square_at(arguments, -70, -70),
                                           square_at(format("%s&warp=1e-12", arguments), -70, -70)),
                        2e-6);
}

TEST(ridges_and_billows_are_the_noise_folded) {
    const float *plain = square_at("octaves=1", 0, 0);
    const float *ridged = square_at("octaves=1&fractal=ridged", 0, 0);
    const float *billow = square_at("octaves=1&fractal=billow", 0, 0);
    for (size_t i = 0; i < SAMPLES; i++) {
        EXPECT(fabsf(ridged[i] - (1 - 2 * fabsf(plain[i]))) < 3e-6, "%zu", i);
        EXPECT(billow[i] == -ridged[i], "%zu", i);
    }
}

/* Between lattice lines linear value noise is straight, which tells where the lines are and what
 * they hold. The other two must then follow their formulas. */
TEST(each_interpolation_follows_its_formula) {
    const struct window row = {0, 0, 3000, 1, 1};
    const char *base = "type=value&octaves=1&wavelength=1000&interpolation=";
    const float *linear = sample(format("%slinear", base), row);
    size_t line = 1;
    for (size_t i = 2; i <= 1000; i++)
        if (fabsf(linear[i - 1] + linear[i + 1] - 2 * linear[i]) >
            fabsf(linear[line - 1] + linear[line + 1] - 2 * linear[line]))
            line = i;
    const float *curves[] = {linear + line, sample(format("%scosine", base), row) + line,
                             sample(format("%squintic", base), row) + line};
    for (size_t i = 0; i <= 1000; i += 50) {
        const double t = (double)i / 1000;
        const double shares[] = {t, (1 - cos(M_PI * t)) / 2, t * t * t * (6 * t * t - 15 * t + 10)};
        for (size_t k = 0; k < 3; k++)
            ck_assert_double_eq_tol(
                (curves[k][i] - curves[k][0]) / (curves[k][1000] - curves[k][0]), shares[k], 0.004);
    }
}

/* A distance to the nearest of some points has a slope of 1 wherever it has one. */
TEST(worley_noise_is_a_distance) {
    const char *base = "type=worley&octaves=1&wavelength=48&distance=";
    const float *nearest = square_at(format("%snearest", base), 0, 0);
    const float *second = square_at(format("%ssecond", base), 0, 0);
    const float *borders = square_at(format("%sborders", base), 0, 0);
    const double units = 48 * 1.5 / 2;
    size_t sloped = 0;
    double least = 1e9;
    for (size_t i = 0; i + SIDE < SAMPLES; i++) {
        EXPECT(nearest[i] <= second[i] && fabsf(borders[i] + 1 - (second[i] - nearest[i])) < 3e-6,
               "%zu", i);
        const double slope = hypotf(nearest[i + 1] - nearest[i], nearest[i + SIDE] - nearest[i]);
        sloped += fabs(slope * units - 1) < 0.05;
        least = fmin(least, (nearest[i] + 1) * units);
    }
    ck_assert_uint_gt(sloped, SAMPLES * 0.9);
    ck_assert_double_lt(least, 0.71);
}

TEST_EACH(a_coarse_step_keeps_the_shapes_and_the_level, 3 * COUNT_OF(smooth_types)) {
    const char *arguments = format("%s&wavelength=24&fractal=%s", smooth_types[_i / 3],
                                   (const char *[]){"fbm", "ridged", "billow"}[_i % 3]);
    const float *coarse = sample(arguments, (struct window){0, 0, SIDE, SIDE, 4});
    const float *fine =
        sample(arguments, (struct window){0, 0, (size_t)4 * SIDE, (size_t)4 * SIDE, 1});
    static float picked[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        picked[i] = fine[i / SIDE * 16 * SIDE + i % SIDE * 4];
    ck_assert_double_gt(correlation(coarse, picked), 0.95);
    ck_assert_double_gt(largest_difference(coarse, picked), 0.01);
    ck_assert_double_eq_tol(mean(coarse), mean(picked), 0.02);
}
