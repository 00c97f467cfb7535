#include "generators/algo/poisson.h"
#include "generators/base/integers.h"
#include "tests/runner/runner.h"
#include "tests/support/library.h"

static const int64_t radii[] = {2, 3, 401, 1000, POISSON_MOST_RADIUS};

static struct poisson_box square(int64_t corner, int64_t side) {
    return (struct poisson_box){corner, corner, corner + side, corner + side};
}

static struct poisson_points (*const methods[])(struct job *, uint64_t, int64_t,
                                                struct poisson_box) = {poisson_scatter,
                                                                       poisson_repeat};

TEST_EACH(no_two_are_nearer_than_the_radius_and_little_room_is_left, COUNT_OF(radii)) {
    const int64_t radius = radii[_i];
    const struct poisson_points all =
        poisson_scatter(lasting_job(), _i, radius, square(-30 * radius, 60 * radius));
    for (size_t i = 0; i < all.count; i++)
        for (size_t k = 0; k < i; k++)
            if (hypot(all.items[i].x - all.items[k].x, all.items[i].y - all.items[k].y) < radius)
                ck_abort_msg("%zu and %zu are too near", i, k);
    ck_assert_double_gt(all.count / 3600.0, radius > 3 ? 0.53 : 0.4);
}

TEST_EACH(any_box_has_just_the_points_of_a_larger_one_that_lie_in_it, 4) {
    const int64_t corner = _i / 2 ? WINDOW_COORDINATE_LIMIT * FEATURE_PARTS : -7000, radius = 301;
    const struct poisson_points all =
        methods[_i % 2](lasting_job(), 5, radius, square(corner, 40 * 350));
    size_t found = 0;
    for (int part = 0; part < 40 * 40; part++) {
        const int64_t x = corner + part % 40 * 350, y = corner + part / 40 * 350;
        const struct poisson_points some =
            methods[_i % 2](lasting_job(), 5, radius, (struct poisson_box){x, y, x + 350, y + 350});
        for (size_t i = 0; i < some.count; i++, found++)
            ck_assert(memmem(all.items, all.count * sizeof *all.items, &some.items[i],
                             sizeof *some.items));
    }
    ck_assert(found == all.count && found > 1000);
}

/* The box holds a whole period, and so its edges, wherever the key has put them. */
TEST(a_repeated_pattern_keeps_its_spacing_where_the_copies_meet) {
    enum { RADIUS = 500, SIDE = (POISSON_PERIOD + 8) * RADIUS / 2 };
    const struct poisson_box box = square(-SIDE / 2, SIDE);
    const struct poisson_points all = poisson_repeat(lasting_job(), UINT64_MAX / 7, RADIUS, box);
    for (size_t i = 0; i < all.count; i++)
        for (size_t k = 0; k < i; k++) {
            const int64_t east = all.items[i].x - all.items[k].x,
                          south = all.items[i].y - all.items[k].y;
            EXPECT(east * east + south * south >= RADIUS * RADIUS &&
                       all.items[i].key != all.items[k].key,
                   "%zu and %zu", i, k);
        }
    ck_assert(all.count > 0.53 * SIDE / RADIUS * SIDE / RADIUS &&
              all.count <= poisson_most(RADIUS, box));
}
