#include "tests/unit/voronoi.h"

#include "generators/base/hash.h"
#include "tests/runner/runner.h"

/* With its mirror images, the 36 whole points of a circle of radius 65. */
static const struct site on_circle[] = {{0, 65}, {16, 63}, {25, 60}, {33, 56}, {39, 52}};

static struct site point_of_circle(uint64_t hash, int32_t side) {
    const struct site point = on_circle[hash % COUNT_OF(on_circle)];
    const int32_t x = hash & 256 ? point.x : -point.x, y = hash & 512 ? point.y : -point.y;
    const int32_t scale = side / 130 + 1;
    return (struct site){side / 2 + scale * (hash & 1024 ? x : y),
                         side / 2 + scale * (hash & 1024 ? y : x)};
}

static struct site site_of_family(int family, uint64_t hash, size_t index, int32_t side) {
    const int32_t a = (int32_t)(hash % side), b = (int32_t)((hash >> 32) % side), step = side / 8;
    const double angle = 6.283 * hash_fraction(hash);
    const struct site families[SITE_FAMILIES] = {
        {a, b},
        {a * 2 - side / 2, b * 2 - side / 2}, /* beyond the border */
        {a % 9 * step, b % 9 * step},         /* a grid, with repeats */
        {a % 5 + step, b % 5 + step},         /* a tight cluster */
        {a, step},                            /* level */
        {step, b},                            /* plumb */
        {a / 3 * 3, side - a / 3 * 2},        /* slanting */
        {a, a / 2 + b % 2},                   /* nearly one line */
        {a % 2 * side, b % 4 * step},         /* on the border */
        point_of_circle(hash, side),          /* cocircular */
        index ? point_of_circle(hash, side) : (struct site){side / 2, side / 2},
        {side * (1 + cos(angle)) / 2, side * (1 + sin(angle)) / 2}, /* nearly cocircular */
    };
    return families[family];
}

struct sites sites_of_family(int family, uint64_t seed, int32_t side) {
    const size_t count = seed < 4 ? seed + 1 : 1 + hash_index(seed, 0) % 90;
    const struct sites sites = {JOB_ARRAY(lasting_job(), struct site, count), count};
    for (size_t i = 0; i < count; i++)
        sites.items[i] = site_of_family(family, hash_position(seed, family, i), i, side);
    return sites;
}
