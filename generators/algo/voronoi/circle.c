#include "generators/algo/voronoi/circle.h"

#include <math.h>
#include <string.h>

static int32_t within_reach(wide coordinate) {
    const int32_t beyond = VORONOI_REACH + 1;
    return coordinate < -beyond ? -beyond : coordinate > beyond ? beyond : (int32_t)coordinate;
}

struct site circle_centre(const struct circle *circle) {
    return (struct site){within_reach(circle->origin.x + exact_round(circle->x, circle->divisor)),
                         within_reach(circle->origin.y + exact_round(circle->y, circle->divisor))};
}

static double approximate(wide value) {
    return exact_is_narrow(value) ? (double)(int64_t)value : (double)value;
}

/* Nothing cancels, since every sum is of terms that are not negative. So the result is within ten
 * units of its last place, and the bits of positive doubles count in just those units. */
int64_t circle_time(const struct circle *circle) {
    const double x = approximate(circle->x), y = approximate(circle->y);
    const double radius = sqrt(x * x + y * y), divisor = (double)circle->divisor;
    const double drop = y >= 0 ? (radius + y) / divisor : x * x / ((radius - y) * divisor);
    const double time = (double)(circle->origin.y + VORONOI_REACH + 1) + drop;
    int64_t bits;
    memcpy(&bits, &time, sizeof bits);
    return bits;
}

static struct exact square(struct exact number) {
    return exact_multiply(number, number);
}

/* A circle ends at (centre + sqrt(radius_squared)) / divisor. */
struct ending {
    struct exact centre, radius_squared;
};

static struct ending ending_times(const struct circle *circle, int64_t factor) {
    const struct exact scale = exact_of(factor);
    const struct exact centre = exact_of((wide)circle->origin.y * circle->divisor + circle->y);
    return (struct ending){
        exact_multiply(centre, scale),
        exact_multiply(exact_add(square(exact_of(circle->x)), square(exact_of(circle->y))),
                       square(scale))};
}

/* The sign of lead + sqrt(own) - sqrt(other) for a positive lead, by squaring twice. That is of
 * degree 20 in the coordinates, and takes nearly 512 bits. */
static int sign_with_lead(struct exact lead, struct exact own, struct exact other) {
    const struct exact rest = exact_subtract(exact_subtract(other, own), square(lead));
    if (rest.sign < 0)
        return 1;
    return exact_subtract(exact_multiply(square(exact_add(lead, lead)), own), square(rest)).sign;
}

/* The rows of a regular grid have nothing but such ties. */
static bool are_level_twins(const struct circle *a, const struct circle *b) {
    return a->origin.y == b->origin.y && a->divisor == b->divisor && a->y == b->y &&
           (a->x == b->x || a->x == -b->x);
}

bool circle_ends_sooner(const struct circle *first, const struct circle *second) {
    if (are_level_twins(first, second))
        return false;
    const struct ending a = ending_times(first, second->divisor);
    const struct ending b = ending_times(second, first->divisor);
    const struct exact lead = exact_subtract(a.centre, b.centre);
    if (lead.sign == 0)
        return exact_subtract(a.radius_squared, b.radius_squared).sign < 0;
    return lead.sign > 0 ? sign_with_lead(lead, a.radius_squared, b.radius_squared) < 0
                         : sign_with_lead(lead, b.radius_squared, a.radius_squared) > 0;
}
