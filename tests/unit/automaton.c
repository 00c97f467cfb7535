#include "generators/nature/automaton/automaton.h"
#include "generators/base/hash.h"
#include "tests/runner/ask.h"

#include <stdlib.h>

enum { MOST_COUNTS = 129 * 129 + 1, WRAP = 2 };

struct plain_rule {
    int radius, edges;
    bool diamond, counts_itself;
    bool born[MOST_COUNTS], survives[MOST_COUNTS];
};

static const char *const edge_names[] = {"dead", "alive", "wrap"};

static struct scene run(const char *arguments, uint64_t seed) {
    const struct job_host host = plain_host();
    const void *parameters = parameters_of(&automaton_generator, arguments);
    return generate_with(&host,
                         order_of(&automaton_generator, parameters, seed, (struct window){0}));
}

static int plain_count(const struct plain_rule *rule, const struct layer *cells, int x, int y) {
    const int width = cells->width, height = cells->height;
    int count = 0;
    REQUIRE(width > 0 && height > 0);
    for (int j = y - rule->radius; j <= y + rule->radius; j++)
        for (int i = x - rule->radius; i <= x + rule->radius; i++) {
            if ((rule->diamond && abs(i - x) + abs(j - y) > rule->radius) ||
                (i == x && j == y && !rule->counts_itself))
                continue;
            const bool inside = i >= 0 && i < width && j >= 0 && j < height;
            const int at = (j + 64 * height) % height * width + (i + 64 * width) % width;
            count +=
                inside || rule->edges == WRAP ? ((uint8_t *)cells->samples.data)[at] : rule->edges;
        }
    return count;
}

/* Each generation must be what counting makes of the one before. */
static void expect_plain_steps(const struct plain_rule *rule, const char *arguments,
                               uint64_t seed) {
    arguments = format("%s&edges=%s", arguments, edge_names[rule->edges]);
    struct layer before = run(format("%s&iterations=0", arguments), seed).layers[0];
    for (int generation = 1; generation <= 2; generation++) {
        const struct scene after = run(format("%s&iterations=%d", arguments, generation), seed);
        size_t population = 0;
        for (size_t i = 0; i < before.samples.count; i++) {
            const int count = plain_count(rule, &before, i % before.width, i / before.width);
            const bool alive =
                (samples_integer_at(&before.samples, i) ? rule->survives : rule->born)[count];
            EXPECT(samples_integer_at(&after.layers[0].samples, i) == alive, "%s, cell %zu",
                   arguments, i);
            population += alive;
        }
        ck_assert(value_member(&after.stats, "population")->number == population);
        before = after.layers[0];
    }
}

static const char *choose_digits(bool *counts, int most, uint64_t bits) {
    const char *digits = "";
    for (int count = 0; count <= most; count++)
        if ((counts[count] = bits >> count & 1))
            digits = format("%s%d", digits, count);
    return digits;
}

static const int widths[] = {1, 2, 3, 61, 62, 63, 64, 65, 126, 127, 128, 129, 191, 192, 257};

TEST(any_rule_of_radius_1_equals_counting_at_every_width_and_edge) {
    static struct plain_rule rule = {.radius = 1};
    for (int trial = 0; trial < runner_sweep(360, 9000); trial++) {
        const uint64_t hash = hash_index(1, trial);
        const bool life = trial / 90 == 0;
        rule.edges = trial / 15 % 3;
        rule.diamond = trial / 45 % 2;
        const char *born = choose_digits(rule.born, rule.diamond ? 4 : 8, life ? 8 : hash);
        const char *survives =
            choose_digits(rule.survives, rule.diamond ? 4 : 8, life ? 12 : hash >> 9);
        expect_plain_steps(&rule,
                           format("rule=B%s/S%s%s&width=%d&height=%d", born, survives,
                                  rule.diamond ? "V" : "", widths[trial % 15],
                                  1 + (int)(hash >> 61)),
                           trial);
    }
}

/* Some of the counts that the start has, so that a miscount by one changes a cell. */
static const char *choose_ranges(bool *chosen, const struct plain_rule *rule,
                                 const struct layer *start, uint64_t key) {
    memset(chosen, 0, MOST_COUNTS);
    for (size_t i = 0; i < size_minimum(start->samples.count, 24); i++) {
        const size_t cell = hash_index(key, i) % start->samples.count;
        const int count = plain_count(rule, start, cell % start->width, cell / start->width);
        chosen[count] = count % 2 == (int)(key % 2);
    }
    chosen[0] = true;
    const char *ranges = "0";
    for (int count = 1; count < MOST_COUNTS; count++)
        ranges = chosen[count] ? format("%s,%d", ranges, count) : ranges;
    return ranges;
}

static const int radii[] = {1, 2, 3, 5, 8, 13, 64};

TEST_EACH(larger_than_life_equals_counting_even_with_a_radius_beyond_the_grid, COUNT_OF(radii)) {
    static struct plain_rule rule;
    const int trials = runner_sweep(12, 360);
    int mixed = 0;
    for (int trial = 0; trial < trials; trial++) {
        const uint64_t hash = hash_position(2, _i, trial);
        rule.radius = radii[_i];
        rule.edges = trial % 3;
        rule.diamond = trial / 3 % 2;
        rule.counts_itself = trial / 6 % 2;
        const char *size = format("width=%d&height=%d", rule.radius > 13 ? 70 : widths[hash % 12],
                                  1 + (int)(hash >> (rule.radius > 13 ? 62 : 60)));
        const struct layer start = run(format("%s&iterations=0", size), trial).layers[0];
        const char *survives = choose_ranges(rule.survives, &rule, &start, hash_mix(hash));
        const char *born = choose_ranges(rule.born, &rule, &start, hash_mix(hash + 1));
        const char *arguments =
            format("rule=R%d,C0,M%d,S%s,B%s,N%c&%s", rule.radius, rule.counts_itself, survives,
                   born, "MN"[rule.diamond], size);
        expect_plain_steps(&rule, arguments, trial);
        const struct scene next =
            run(format("%s&iterations=1&edges=%s", arguments, edge_names[rule.edges]), trial);
        const double density = value_member(&next.stats, "density")->number;
        mixed += density > 0 && density < 1;
    }
    ck_assert_int_ge(mixed, trials * 3 / 4);
}

TEST(the_parameters_give_a_rule_the_neighborhood_that_it_leaves_open) {
    static struct plain_rule rule = {
        .radius = 2, .diamond = true, .born = {[5] = true, [7] = true}, .survives = {[6] = true}};
    expect_plain_steps(&rule, "rule=B57/S6&radius=2&neighborhood=von_Neumann&width=70&height=9", 1);
}

/* Each grid within the ring of cells that its edges see, as Golly defines them. */
static const struct {
    const char *suffix;
    int width, height;
    const char *ringed;
} surfaces[] = {
    {"P4,3", 4, 3, "....../.abcd./.efgh./.ijkl./......"},
    {"T4,3", 4, 3, "lijkli/dabcda/hefghe/lijkli/dabcda"},
    {"T4+1,3", 4, 3, "klijkl/dabcda/hefghe/lijkli/abcdab"},
    {"T4,3-2", 4, 3, "hijkla/labcde/defghi/hijkla/labcde"},
    {"K4*,3", 4, 3, "ilkjil/dabcda/hefghe/lijkli/adcbad"},
    {"K4,3*", 4, 3, "dijkla/labcdi/hefghe/dijkla/labcdi"},
    {"K4*+1,3", 4, 3, "lkjilk/dabcda/hefghe/lijkli/dcbadc"},
    {"K3,4*+1", 3, 4, "ljklj/iabcg/fdefd/cghia/ljklj/iabcg"},
    {"C4,3", 4, 3, "alkjid/labcdi/hefghe/dijkla/idcbal"},
    {"S3", 3, 3, "aadgc/aabcg/bdefh/cghii/gcfii"},
};

TEST_EACH(a_bounded_grid_joins_its_edges_as_its_surface_does, COUNT_OF(surfaces)) {
    const int width = surfaces[_i].width, stride = width + 3;
    const char *rule = format("rule=B1357/S1357:%s", surfaces[_i].suffix);
    for (uint64_t seed = 0; seed < 20; seed++) {
        const uint8_t *before = run(format("%s&iterations=0", rule), seed).layers[0].samples.data;
        const uint8_t *after = run(format("%s&iterations=1", rule), seed).layers[0].samples.data;
        for (int i = 0; i < width * surfaces[_i].height; i++) {
            int count = 0;
            for (int k = 0; k < 9; k++) {
                const char seen =
                    surfaces[_i].ringed[(i / width + k / 3) * stride + i % width + k % 3];
                count += k != 4 && seen != '.' && before[seen - 'a'];
            }
            EXPECT(after[i] == count % 2, "%s, cell %d", rule, i);
        }
    }
}

TEST(a_torus_that_is_shifted_all_the_way_round_is_a_plain_one) {
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        const int width = widths[i];
        const struct scene plain = run(format("rule=B1357/S1357:T%d,5&iterations=3", width), i);
        const struct scene shifted =
            run(format("rule=B1357/S1357:T%d-%d,5&iterations=3", width, width), i);
        ck_assert_mem_eq(plain.layers[0].samples.data, shifted.layers[0].samples.data,
                         (size_t)width * 5);
    }
}

TEST(the_r_pentomino_has_116_cells_at_generation_1103) {
    json_t *result = ask_json("/v1/automaton.json?pattern=b2o$2o$bo!&rule=B3/S23&edges=dead&"
                              "width=600&height=600&iterations=1103");
    ck_assert(number_at(result, "stats.population") == 116);
}

TEST(fill_is_the_share_that_starts_alive) {
    static const double fills[] = {0, 0.003, 0.3, 0.5, 0.91, 1};
    for (size_t i = 0; i < COUNT_OF(fills); i++) {
        const struct scene scene = run(format("iterations=0&fill=%g", fills[i]), i);
        const double share = value_member(&scene.stats, "population")->number / 512 / 512;
        EXPECT(fabs(share - fills[i]) <= 4 * sqrt(fills[i] * (1 - fills[i])) / 512, "%g", share);
    }
}
