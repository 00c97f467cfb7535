/* forest: its ecology, its bookkeeping, and its history as records. */
#include "api/encode/json.h"
#include "generators/base/hash.h"
#include "generators/nature/forest/influence.h"
#include "tests/runner/ask.h"

static const char *const competitions[] = {"symmetric", "asymmetric"};

static json_t *grow(const char *query) {
    return ask_json(format("/v1/forest.json?%s", query));
}

static double number_of(json_t *object, const char *name) {
    json_t *number = json_object_get(object, name);
    EXPECT(json_is_number(number), "%s", name);
    return json_number_value(number);
}

static double in_year(json_t *result, int year, const char *name) {
    return number_of(json_array_get(json_at(result, "layers.history.rows"), year), name);
}

struct stem {
    double x, y, radius, height, age;
    const char *id;
};

struct stems {
    struct stem *items;
    size_t count;
};

static struct stems stems_of(json_t *result) {
    json_t *features = json_at(result, "layers.trees.features"), *feature;
    const struct stems stems = {JOB_ARRAY(lasting_job(), struct stem, json_array_size(features)),
                                json_array_size(features)};
    size_t i;
    json_array_foreach(features, i, feature) {
        json_t *own = json_object_get(feature, "properties"), *at = json_object_get(own, "anchor");
        stems.items[i] = (struct stem){json_number_value(json_array_get(at, 0)),
                                       json_number_value(json_array_get(at, 1)),
                                       number_of(own, "radius"),
                                       number_of(own, "height"),
                                       number_of(own, "age"),
                                       json_string_value(json_object_get(feature, "id"))};
    }
    return stems;
}

static double mass_of(struct stem stem) {
    return stem.radius * stem.radius * stem.height;
}

/* By its definition: half the mean difference between two trees, over the mean. */
static double gini_of(struct stems stems) {
    double differences = 0, total = 0;
    for (size_t i = 0; i < stems.count; i++) {
        total += mass_of(stems.items[i]);
        for (size_t k = 0; k < i; k++)
            differences += fabs(mass_of(stems.items[i]) - mass_of(stems.items[k]));
    }
    return differences / (total * stems.count);
}

static json_t *grow_plantation(int seed, const char *competition, int density) {
    return grow(format("preset=plantation&layers=history&width=100&height=100&years=80&seed=%d"
                       "&competition=%s&density=%d",
                       seed, competition, density));
}

/* Of log mean mass against log density, by least squares. */
static double thinning_slope(json_t *result, int first_year, int last_year) {
    double count = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (int year = first_year; year <= last_year; year++) {
        const double density = log(in_year(result, year, "density"));
        const double mass = log(in_year(result, year, "mean_mass"));
        count++;
        x += density;
        y += mass;
        xx += density * density;
        xy += density * mass;
    }
    return (count * xy - x * y) / (count * xx - x * x);
}

/* In the year that the stand thins to that density, which it must. */
static double mass_at_density(json_t *result, double density) {
    int year = 0;
    while (in_year(result, year, "density") > density)
        year++;
    return in_year(result, year, "mean_mass");
}

TEST_EACH(a_crowded_stand_thins_by_the_three_halves_rule, 2 * runner_sweep(5, 100)) {
    json_t *result = grow_plantation(_i / 2, competitions[_i % 2], 3000);
    for (int year = 20; year <= 80; year += 5) {
        ck_assert(in_year(result, year, "density") < in_year(result, year - 5, "density"));
        ck_assert(in_year(result, year, "mean_mass") > in_year(result, year - 5, "mean_mass"));
    }
    ck_assert_double_eq_tol(thinning_slope(result, 25, 60), -1.5, 0.25);
}

/* Death at a rate that ignored crowding could have the right slope, but would leave four times the
 * seedlings with eight times the mass at a given density. */
TEST_EACH(stands_sown_thick_and_thin_meet_on_one_line, 2 * runner_sweep(3, 50)) {
    const double density = _i % 2 ? 300 : 600;
    json_t *thin = grow_plantation(_i / 2, competitions[_i % 2], 1500);
    json_t *thick = grow_plantation(_i / 2, competitions[_i % 2], 6000);
    ck_assert_double_eq_tol(log2(mass_at_density(thick, density) / mass_at_density(thin, density)),
                            0, 1);
}

TEST_EACH(asymmetry_makes_sizes_less_equal_and_thins_sooner, 2 * runner_sweep(5, 100)) {
    json_t *results[2];
    double ginis[2];
    for (int i = 0; i < 2; i++) {
        results[i] = grow(format("width=150&height=150&years=60&seed=%d&competition=%s%s", _i / 2,
                                 competitions[i], _i % 2 ? "&preset=plantation" : ""));
        ginis[i] = gini_of(stems_of(results[i]));
        ck_assert_double_eq_tol(number_at(results[i], "stats.gini"), ginis[i], 0.002);
    }
    ck_assert_double_gt(ginis[1], 1.15 * ginis[0]);
    ck_assert_double_lt(in_year(results[1], 60, "count"), 0.7 * in_year(results[0], 60, "count"));
    const double density = in_year(results[0], 60, "density");
    ck_assert_double_lt(mass_at_density(results[1], density), mass_at_density(results[0], density));
}

TEST(the_history_accounts_for_every_tree) {
    json_t *result = grow("width=120&height=90&years=200&density=300");
    double count = 0, totals[3] = {0};
    for (int year = 0; year <= 200; year++) {
        const double changes[] = {in_year(result, year, "born"),
                                  -in_year(result, year, "died_of_crowding"),
                                  -in_year(result, year, "died_of_age")};
        for (int i = 0; i < 3; i++) {
            count += changes[i];
            totals[i] += year > 0 ? fabs(changes[i]) : 0;
        }
        ck_assert(in_year(result, year, "year") == year && in_year(result, year, "count") == count);
    }
    ck_assert(totals[0] > 10 && totals[1] > 10 && totals[2] > 10);
    ck_assert_double_eq_tol(in_year(result, 0, "density"), 300, 6);

    const struct stems stems = stems_of(result);
    double mass = 0;
    for (size_t i = 0; i < stems.count; i++)
        mass += mass_of(stems.items[i]) / stems.count;
    ck_assert(stems.count == count && number_at(result, "stats.count") == count);
    ck_assert_double_eq_tol(mass / number_at(result, "stats.mean_mass"), 1, 0.005);
}

TEST(a_tree_keeps_its_id_and_its_place_as_it_grows) {
    const struct stems before = stems_of(grow("width=99&height=99&years=40"));
    const struct stems after = stems_of(grow("width=99&height=99&years=50"));
    size_t survivors = 0;
    for (const struct stem *now = after.items; now < after.items + after.count; now++) {
        const struct stem *then = NULL;
        for (size_t i = 0; i < before.count; i++)
            then = strcmp(before.items[i].id, now->id) == 0 ? &before.items[i] : then;
        ck_assert((then != NULL) == (now->age >= 10));
        ck_assert(!then || (then->x == now->x && then->y == now->y && then->age + 10 == now->age &&
                            then->radius <= now->radius));
        survivors += then != NULL;
    }
    ck_assert(survivors > 100 && survivors < before.count);
}

TEST(half_of_the_uncrowded_reach_their_lifespan) {
    json_t *result =
        grow("layers=history&competition=symmetric&density=200&width=300&height=300&fertility=0"
             "&years=75&species=[{\"name\":\"a\",\"lifespan\":50,\"growth\":0.001}]");
    const double sown = in_year(result, 0, "count");
    ck_assert_double_gt(in_year(result, 25, "count") / sown, 0.95);
    ck_assert_double_eq_tol(in_year(result, 50, "count") / sown, 0.5, 0.06);
    ck_assert_double_lt(in_year(result, 75, "count") / sown, 0.02);
}

TEST(mature_trees_seed_the_gaps_within_their_dispersal) {
    json_t *result = grow("density=3&years=39&fertility=5&competition=symmetric&species="
                          "[{\"name\":\"a\",\"maturity\":20,\"dispersal\":15,\"lifespan\":9999}]");
    for (int year = 1; year <= 39; year++)
        ck_assert((in_year(result, year, "born") > 0) == (year >= 20));
    const struct stems stems = stems_of(result);
    double furthest = 0;
    for (const struct stem *young = stems.items; young < stems.items + stems.count; young++) {
        double nearest = INFINITY;
        for (const struct stem *old = stems.items; old < stems.items + stems.count; old++)
            if (old->age == 39)
                nearest = fmin(nearest, hypot(old->x - young->x, old->y - young->y));
        EXPECT(young->age == 39 || nearest > 2.5, "a seedling %g from a trunk", nearest);
        furthest = fmax(furthest, nearest);
    }
    ck_assert_double_eq_tol(furthest, 14.5, 0.51);
}

TEST(the_canopy_is_the_highest_crown) {
    json_t *result = grow("layers=all&width=70&height=50&years=30");
    json_t *heights = json_at(result, "layers.canopy.data");
    const struct stems stems = stems_of(result);
    for (int cell = 0; cell < 70 * 50; cell++) {
        const int x = cell % 70, y = cell / 70;
        double surely = 0, perhaps = 0;
        for (const struct stem *stem = stems.items; stem < stems.items + stems.count; stem++) {
            const double outside = hypot(stem->x - x, stem->y - y) - stem->radius;
            surely = fmax(surely, outside < -0.001 ? stem->height : 0);
            perhaps = fmax(perhaps, outside < 0.001 ? stem->height : 0);
        }
        const double height = json_number_value(json_array_get(heights, cell));
        EXPECT(height >= surely / 2 - 0.01 && height <= perhaps + 0.01, "%g at %d, %d", height, x,
               y);
    }
}

static bool holds(struct influence_zone zone, int column, int row) {
    return hypot(column + 0.5 - zone.x, row + 0.5 - zone.y) < zone.radius;
}

TEST(a_zone_wins_of_each_cell_its_part_of_the_claims) {
    enum { ZONES = 25, WIDTH = 31, HEIGHT = 22 };
    const struct influence influence = influence_create(lasting_job(), WIDTH, HEIGHT);
    struct influence_zone zones[ZONES];
    for (int i = 0; i < ZONES; i++) {
        zones[i] = (struct influence_zone){WIDTH * hash_fraction(hash_index(1, i)),
                                           HEIGHT * hash_fraction(hash_index(2, i)), 0.8 + 0.3 * i};
        influence_claim(&influence, zones[i], 1 + i % 4);
    }
    influence_settle(&influence);
    for (int i = 0; i < ZONES; i++) {
        double won = 0, cells = 0;
        for (int cell = 0; cell < WIDTH * HEIGHT; cell++) {
            double claims = 0;
            for (int k = 0; k < ZONES; k++)
                claims += holds(zones[k], cell % WIDTH, cell / WIDTH) * (1 + k % 4);
            if (holds(zones[i], cell % WIDTH, cell / WIDTH)) {
                won += (1 + i % 4) / claims;
                cells++;
            }
        }
        ck_assert_double_eq_tol(influence_share(&influence, zones[i], 1 + i % 4), won / cells,
                                1e-5);
    }
}

TEST(records_are_lines_of_text_and_in_no_picture) {
    const struct blob text = ask("/v1/forest.txt?density=0&years=1").body;
    ck_assert_str_eq(format("%.*s", (int)text.size, text.bytes),
                     "0\t0\t0\t0\t0\t0\t0\t0\t0\t0\t0\n1\t0\t0\t0\t0\t0\t0\t0\t0\t0\t0\n");
    EXPECT_CONTAINS(expect_refusal("/v1/forest.txt?layers=trees", NULL, "layers"), "records");
    EXPECT_CONTAINS(expect_refusal("/v1/forest.png?layers=history", NULL, "layers"), "records");

    struct job *job = lasting_job();
    struct buffer *out = buffer_create(job);
    const struct value rows = VALUE_OF_ITEMS(
        job, VALUE_OF_MEMBERS(job, {"a", VALUE_OF_TEXT("\"Ash\"")}, {"b", VALUE_OF_TEXT("x\ty\n")},
                              {"c", VALUE_OF_ITEMS(job, VALUE_OF_NUMBER(0.5))}));
    json_write_lines(out, &rows);
    ck_assert_str_eq(buffer_text(out), "\"Ash\"\t\"x\\u0009y\\u000a\"\t[0.5]\n");
}

TEST(a_mistake_in_the_species_is_refused_with_its_place) {
    EXPECT_CONTAINS(
        expect_refusal("/v1/forest.json",
                       "{\"species\": [{\"name\": \"a\"}, {\"name\": \"b\", \"lifespan\": 0}]}",
                       "species"),
        "species[1].lifespan must be");
}
