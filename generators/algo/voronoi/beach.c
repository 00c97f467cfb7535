#include "generators/algo/voronoi/beach.h"

enum { WEST, EAST };

/* Whether the site lies west of where two arcs meet. Parabolas cross twice, once to each side of
 * the newer focus. On the right side of that, it is a matter of which parabola is the nearer. */
static bool is_west_of_break(struct site site, struct site west, struct site east) {
    const int64_t west_x = site.x - west.x, west_y = site.y - west.y;
    const int64_t east_x = site.x - east.x, east_y = site.y - east.y;
    const bool nearer = (wide)(west_x * west_x + west_y * west_y) * east_y <
                        (wide)(east_x * east_x + east_y * east_y) * west_y;
    const bool surely = (west_y < east_y) & (west_x <= 0);
    const bool surely_not = (east_y < west_y) & (east_x >= 0);
    return surely | (nearer & !surely_not);
}

struct arc *beach_find(const struct beach *beach, struct site site) {
    struct arc *found = NULL;
    for (struct arc *arc = beach->root; arc;) {
        const bool west = !arc->next || is_west_of_break(site, arc->focus, arc->next->focus);
        found = west ? arc : found;
        arc = arc->children[!west];
    }
    return found;
}

static int height_of(const struct arc *arc) {
    return arc ? arc->height : 0;
}

static void measure(struct arc *arc) {
    const int west = height_of(arc->children[WEST]), east = height_of(arc->children[EAST]);
    arc->height = 1 + (west > east ? west : east);
}

static void adopt(struct arc *parent, int side, struct arc *child) {
    parent->children[side] = child;
    if (child)
        child->parent = parent;
}

/* Hangs `heir`, which may be NULL, where `arc` hung. */
static void replace(struct beach *beach, const struct arc *arc, struct arc *heir) {
    struct arc *parent = arc->parent;
    *(parent ? &parent->children[parent->children[EAST] == arc] : &beach->root) = heir;
    if (heir)
        heir->parent = parent;
}

/* Lifts the child on one side above its parent, and returns it. */
static struct arc *rotate(struct beach *beach, struct arc *arc, int side) {
    struct arc *child = arc->children[side];
    replace(beach, arc, child);
    adopt(arc, side, child->children[!side]);
    adopt(child, !side, arc);
    measure(arc);
    measure(child);
    return child;
}

static void rebalance(struct beach *beach, struct arc *arc) {
    for (; arc; arc = arc->parent) {
        const int before = arc->height;
        const int lean = height_of(arc->children[EAST]) - height_of(arc->children[WEST]);
        if (lean < -1 || lean > 1) {
            const int side = lean > 0;
            struct arc *child = arc->children[side];
            if (height_of(child->children[!side]) > height_of(child->children[side]))
                rotate(beach, child, !side);
            arc = rotate(beach, arc, side);
        } else {
            measure(arc);
        }
        if (arc->height == before)
            return;
    }
}

struct arc *beach_insert(struct job *job, struct beach *beach, struct arc *after,
                         struct site focus) {
    struct arc *arc = beach->spare ? beach->spare : JOB_NEW(job, struct arc);
    struct arc *next = after ? after->next : NULL;
    beach->spare = arc->next;
    *arc = (struct arc){focus, .next = next, .previous = after, .height = 1};
    if (!after)
        return beach->root = arc;
    after->next = arc;
    if (next)
        next->previous = arc;
    if (next && after->children[EAST])
        adopt(next, WEST, arc);
    else
        adopt(after, EAST, arc);
    rebalance(beach, arc->parent);
    return arc;
}

/* The next arc takes the place of one with two children. Returns the lowest arc that lost one. */
static struct arc *promote_next(struct beach *beach, const struct arc *arc) {
    struct arc *heir = arc->next, *lowest = heir;
    if (heir->parent != arc) {
        lowest = heir->parent;
        replace(beach, heir, heir->children[EAST]);
        adopt(heir, EAST, arc->children[EAST]);
    }
    adopt(heir, WEST, arc->children[WEST]);
    heir->height = arc->height;
    replace(beach, arc, heir);
    return lowest;
}

void beach_remove(struct beach *beach, struct arc *arc) {
    struct arc *lowest = arc->parent;
    if (arc->children[WEST] && arc->children[EAST])
        lowest = promote_next(beach, arc);
    else
        replace(beach, arc, arc->children[!arc->children[WEST]]);
    rebalance(beach, lowest);
    arc->previous->next = arc->next;
    arc->next->previous = arc->previous;
    arc->next = beach->spare;
    beach->spare = arc;
}
