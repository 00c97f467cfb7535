#include "generators/nature/caves/caves.h"
#include "generators/base/hash.h"
#include "tests/runner/ask.h"

enum { FLOOR, ROCK, REACHED };

static uint8_t *cells_of(const char *arguments, uint64_t seed, int64_t x, int64_t y, size_t side) {
    const struct job_host host = plain_host();
    const struct order order =
        order_of(&caves_generator, parameters_of(&caves_generator, arguments), seed,
                 (struct window){x, y, side, side, 1});
    return generate_with(&host, order).layers[0].samples.data;
}

static void flood(uint8_t *cells, size_t side, size_t start) {
    size_t *stack = JOB_ARRAY(lasting_job(), size_t, side * side), count = 0;
    cells[stack[count++] = start] = REACHED;
    while (count > 0) {
        const size_t at = stack[--count], x = at % side, y = at / side;
        const size_t neighbors[] = {at - (x > 0), at + (x + 1 < side), at - (y > 0) * side,
                                    at + (y + 1 < side) * side};
        for (size_t i = 0; i < 4; i++)
            if (cells[neighbors[i]] == FLOOR)
                cells[stack[count++] = neighbors[i]] = REACHED;
    }
}

/* Whether the floor of a square is joined by ways that stay within a margin around it. */
static bool is_joined(const char *arguments, uint64_t seed, int64_t place, size_t inner,
                      size_t margin) {
    const struct job_mark mark = job_mark(lasting_job());
    const size_t side = inner + 2 * margin;
    uint8_t *cells = cells_of(arguments, seed, place, -place, side);
    size_t parts = 0;
    for (size_t i = 0; i < inner * inner && parts < 2; i++) {
        const size_t at = (margin + i / inner) * side + margin + i % inner;
        if (cells[at] == FLOOR) {
            flood(cells, side, at);
            parts++;
        }
    }
    job_rewind(lasting_job(), mark);
    return parts == 1;
}

TEST(all_floor_is_joined_in_four_directions_at_any_parameters) {
    static const char *const rules[] = {"B5678/S45678", "B3/S23", "B012345678/S012345678",
                                        "B34/S234V", "R3,C0,M1,S25..49,B25..49,NM"};
    static const double fills[] = {0, 0.45, 0.5, 0.55, 0.6, 0.7, 1};
    static const int spacings[] = {8, 9, 13, 21, 40, 8, 11, 30, 17, 10, 96};
    static const int64_t places[] = {-200, 12345, WINDOW_COORDINATE_LIMIT};
    for (int trial = 0; trial < runner_sweep(70, 3000); trial++) {
        const uint64_t hash = hash_index(3, trial);
        const int spacing = spacings[trial % 11];
        const char *arguments =
            format("rule=%s&fill=%g&spacing=%d&iterations=%d&passage=%d", rules[trial % 5],
                   fills[trial % 7], spacing, (int)(hash % 8), hash >> 62 ? 1 : 1 + trial % 8);
        EXPECT(is_joined(arguments, trial, places[trial % 3], 200, 4 * spacing), "%s, seed %d",
               arguments, trial);
    }
    ck_assert(is_joined("", 1, -300, 512, 160));
    ck_assert(!is_joined("connected=false", 1, -300, 64, 160));
}

TEST(unconnected_caves_are_steps_of_the_rule) {
    enum { SIDE = 150 };
    const uint8_t *before = cells_of("connected=false&iterations=3", 5, -70, -70, SIDE);
    const uint8_t *after = cells_of("connected=false&iterations=4", 5, -69, -69, SIDE - 2);
    for (int i = 0; i < (SIDE - 2) * (SIDE - 2); i++) {
        int rock = 0;
        for (int k = 0; k < 9; k++)
            rock += before[(i / (SIDE - 2) + k / 3) * SIDE + i % (SIDE - 2) + k % 3];
        EXPECT(after[i] == (rock >= 5), "%d", i);
    }
}

/* Maze-like floor has the long walks on which a halo that is too small would show. */
TEST(small_chunks_equal_their_part_of_a_window) {
    enum { SIDE = 160, CHUNK = 16, ACROSS = SIDE / CHUNK };
    static const char *const settings[] = {"",
                                           "fill=0.42&iterations=0&spacing=30&passage=1&chambers=0",
                                           "rule=B3/S12345&fill=0.3&spacing=12&iterations=16"};
    for (size_t k = 0; k < COUNT_OF(settings); k++) {
        const uint8_t *whole = cells_of(settings[k], k, -80, -80, SIDE);
        for (int i = 0; i < ACROSS * ACROSS; i++) {
            const int x = i % ACROSS * CHUNK, y = i / ACROSS * CHUNK;
            const uint8_t *chunk = cells_of(settings[k], k, x - 80, y - 80, CHUNK);
            for (int j = 0; j < CHUNK; j++)
                EXPECT(memcmp(chunk + j * CHUNK, whole + (y + j) * SIDE + x, CHUNK) == 0,
                       "%s, chunk %d", settings[k], i);
        }
    }
}

/* Work done in blocks would leave more floor, or less, along every so manyth row or column. */
TEST(no_grid_shows) {
    enum { SIDE = 1536 };
    const uint8_t *cells = cells_of("", 9, 0, 0, SIDE);
    static double rock[2][SIDE];
    double mean = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        rock[0][i % SIDE] += cells[i];
        rock[1][i / SIDE] += cells[i];
        mean += cells[i] / (double)(SIDE * SIDE);
    }
    for (int period = 8; period <= 64; period++)
        for (int phase = 0; phase < 2 * period; phase++) {
            double sum = 0, count = 0;
            for (int i = phase / 2; i < SIDE; i += period) {
                sum += rock[phase % 2][i];
                count += SIDE;
            }
            EXPECT(fabs(sum / count - mean) < 0.05, "period %d: %g, not %g", period, sum / count,
                   mean);
        }
}

TEST(what_caves_cannot_use_is_refused) {
    expect_refusal("/v1/caves.json?connected=false&spacing=20", NULL, "spacing");
    expect_refusal("/v1/caves.json?rule=R9,C0,M1,S1..2,B1..2,NM", NULL, "rule");
    expect_refusal("/v1/caves.json?rule=B9/S", NULL, "rule");
    expect_refusal("/v1/caves.json?rule=B5678/S45678:T9,9", NULL, "rule");
    ask("/v1/caves.json?preset=warren&connected=false&width=9&height=9");
}
