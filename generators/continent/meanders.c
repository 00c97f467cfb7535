#include "generators/continent/meanders.h"

#include "generators/base/integers.h"
#include "generators/continent/geography.h"

#include <math.h>

enum { PROBES = 32, MOST_BENDS = 4 };

#define WIDTHS_PER_BEND 6.5F /* real meanders repeat every 10 to 14 widths */
#define SHORTEST_BEND 230.F  /* in metres, as are the next two */
#define SHORTEST_RIPPLE 66.F
#define BANK 6.F
#define STEEP_VALLEY 0.25F
#define FALLING_TO_SEA 0.7F /* of the way to the outline's coast, which finer levels will move */

static struct reach *reach_from(const struct river_draft *draft, uint32_t node) {
    return draft->reach_at[node] ? &draft->reaches[draft->reach_at[node] - 1] : NULL;
}

static struct heading normalise(float east, float south) {
    const float length = sqrtf(east * east + south * south);
    return (struct heading){east / length, south / length};
}

static struct heading bearing(const struct reach *reach) {
    return normalise((float)(reach->to.x - reach->from.x), (float)(reach->to.y - reach->from.y));
}

/* The reach that this one goes on as, if it is not a tributary of it. */
static struct reach *continuation(const struct river_draft *draft, const struct reach *reach) {
    return reach->end == REACH_ENDS_IN_RIVER && draft->feeders[reach->receiver] == reach->node
               ? reach_from(draft, reach->receiver)
               : NULL;
}

static void join(const struct river_draft *draft, struct reach *reach) {
    const struct heading own = bearing(reach);
    struct reach *next = continuation(draft, reach);
    reach->leaving = reach->arriving = own;
    if (!next)
        return;
    const struct heading onward = bearing(next);
    reach->arriving = next->leaving = normalise(own.east + onward.east, own.south + onward.south);
}

/* In metres, from a point that is given from the reach's first vertex. */
static float distance_to_edge(const struct reach *reach, struct course_point point, struct vertex a,
                              struct vertex b) {
    const float x = point.x - (float)(a.x - reach->from.x) / FEATURE_PARTS;
    const float y = point.y - (float)(a.y - reach->from.y) / FEATURE_PARTS;
    const float east = (float)(b.x - a.x) / FEATURE_PARTS, south = (float)(b.y - a.y) / FEATURE_PARTS;
    const float along =
        kernel_clamp((x * east + y * south) / (east * east + south * south + 1e-6F), 0, 1);
    return sqrtf((x - along * east) * (x - along * east) + (y - along * south) * (y - along * south));
}

/* From the middle of the chord to the nearest other river's bank; none beside a lake. */
static float clearance(const struct river_draft *draft, const struct reach *reach) {
    const struct drainage *drainage = draft->drainage;
    const struct course_point middle = {.x = (float)(reach->to.x - reach->from.x) / (2 * FEATURE_PARTS),
                                        .y = (float)(reach->to.y - reach->from.y) / (2 * FEATURE_PARTS)};
    const struct reach *next = continuation(draft, reach);
    float room = (float)patch_spacing(drainage->patch);
    for (size_t i = 0; i < 2 * DRAINAGE_DIRECTIONS; i++) {
        const uint32_t node = drainage_neighbour(drainage, i % 2 ? reach->receiver : reach->node, i / 2);
        const struct reach *other = reach_from(draft, node);
        if (drainage->kinds[node] == NODE_LAKE)
            room = kernel_minimum(room, 0.12F * (float)patch_spacing(drainage->patch));
        if (other && other != reach && other != next && node != draft->feeders[reach->node])
            room = kernel_minimum(room, distance_to_edge(reach, middle, other->from, other->to) -
                                            (other->last_width + reach->last_width) / 2);
    }
    return kernel_maximum(room, 0);
}

/* Rivers loop on plains and only waver in mountains. Each bend leans against the next one down. */
static void sway(const struct river_draft *draft, struct reach *reach) {
    const float length = reach_chord(reach);
    const float mood = kernel_signed_fraction(kernel_hash(reach->dice));
    const float bend = kernel_maximum(WIDTHS_PER_BEND * reach->first_width, SHORTEST_BEND);
    reach->bends = kernel_clamp(kernel_round(length / bend * (0.85F + 0.45F * mood)), 1, MOST_BENDS);
    const float freedom = 1 - kernel_ease(reach->wall, 0, STEEP_VALLEY);
    const float zest = 1 + 0.3F * kernel_signed_fraction(kernel_hash(~reach->dice));
    const float wanted = length / reach->bends * (0.17F + 0.24F * freedom) * zest;
    const float room = clearance(draft, reach);
    const struct reach *next = continuation(draft, reach);
    const bool onward_left = next ? next->sway < 0 : reach->dice & 1;
    const bool left = onward_left != ((int)reach->bends % 2 == 1);
    reach->sway = (left ? -1.F : 1) * (0.01F + kernel_minimum(wanted, 0.34F * room));

    const float ripple_bend = kernel_maximum(WIDTHS_PER_BEND * reach->first_width, SHORTEST_RIPPLE);
    reach->ripples = length / ripple_bend * (1 - 0.2F * mood);
    reach->ripple = kernel_minimum(ripple_bend * (0.11F + 0.12F * freedom), 0.1F * room) *
                    (1 - kernel_ease(ripple_bend, SHORTEST_RIPPLE, 0.7F * SHORTEST_BEND));
}

static bool touches_lake(const struct reach *reach, struct course_point point,
                         const struct lake *lake) {
    enum { STRIDE = 8, NEAR = 1200 * FEATURE_PARTS };
    for (const struct path *ring = lake->rings; ring < lake->rings + lake->ring_count; ring++)
        for (size_t link = 0; link < ring->count; link += LAKE_VERTICES_PER_LINK) {
            const struct vertex corner = ring->vertices[link];
            if (corner.x < reach->to.x - NEAR || corner.x > reach->to.x + NEAR ||
                corner.y < reach->to.y - NEAR || corner.y > reach->to.y + NEAR)
                continue;
            for (size_t i = link; i < link + LAKE_VERTICES_PER_LINK; i += STRIDE)
                if (distance_to_edge(reach, point, ring->vertices[i],
                                     ring->vertices[(i + STRIDE) % ring->count]) <
                    point.width / 2 + 5 * BANK)
                    return true;
        }
    return false;
}

static bool touches_reach(const struct reach *reach, struct course_point point,
                          const struct reach *other) {
    if (!other || other == reach)
        return false;
    const float straying = 0.6F * fabsf(other->sway) + other->ripple;
    return distance_to_edge(reach, point, other->from, other->to) <
           (point.width + other->last_width) / 2 + straying + BANK;
}

static bool touches_its_end(const struct river_draft *draft, const struct reach *reach, float way) {
    const struct course_point point = reach_point(reach, way);
    const struct hydrology *hydrology = draft->hydrology;
    if (reach->end == REACH_ENDS_IN_LAKE)
        return touches_lake(reach, point, &hydrology->lakes->items[hydrology->lake_of[reach->receiver]]);
    return touches_reach(reach, point, reach_from(draft, reach->receiver)) ||
           touches_reach(reach, point, reach_from(draft, draft->feeders[reach->receiver]));
}

static float find_falling(const struct river_draft *draft, const struct reach *reach) {
    if (reach->end == REACH_ENDS_IN_SEA) {
        const float inland = fabsf(draft->shore[reach->node]) + 1, out = -draft->shore[reach->receiver];
        return FALLING_TO_SEA * (out < 0 ? 0.5F : kernel_maximum(inland / (inland + out), 0.1F));
    }
    if (continuation(draft, reach) || draft->drainage->patch.level > GEOGRAPHY_SOLVED_LEVEL)
        return 1;
    /* A lake's shore may be anywhere on the way, but a river is met at the end. */
    int clear = 2;
    if (reach->end == REACH_ENDS_IN_LAKE)
        while (clear < PROBES && !touches_its_end(draft, reach, (float)(clear + 1) / PROBES))
            clear++;
    else
        for (clear = PROBES - 1; clear > 2 && touches_its_end(draft, reach, (float)clear / PROBES);)
            clear--;
    return (float)clear / PROBES;
}

void meanders_shape(struct job *job, const struct river_draft *draft) {
    const struct drainage *drainage = draft->drainage;
    job_spend(job, 4 * drainage->count);
    for (size_t i = 0; i < drainage->count; i++) {
        struct reach *reach = reach_from(draft, drainage->order[i]);
        if (reach) {
            join(draft, reach);
            sway(draft, reach);
        }
    }
    for (size_t i = 0; i < drainage->count; i++) {
        struct reach *reach = reach_from(draft, drainage->order[i]);
        if (reach)
            reach->falling = find_falling(draft, reach);
    }
}
