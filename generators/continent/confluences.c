#include "generators/continent/confluences.h"

#include "generators/base/integers.h"
#include "generators/continent/reach_kernels.h"

#include <math.h>

enum { PROBES = 16, CONFLUENCE_WORK = 3000 };

#define MARGIN 12.F          /* in metres: a bank, and what the probes miss of a curve */
#define LEAST_FALLING 0.125F /* of a reach's way */
#define STEEPEST_FALL 0.25F
#define FALLING_TO_SEA 0.7F /* of the way to the outline's coast, which finer levels will move */

struct probed {
    struct reach *reach;
    struct course course;
};

static bool touches(const struct job *job, const struct probed *own, int point,
                    const struct probed *other) {
    const struct vector start = reach_offset(other->reach, own->reach->from);
    const float near = (own->course.width[point] + other->reach->last_width) / 2 + MARGIN;
    return reach_kernels(job->host->kernels)
               ->square_distance(&other->course, PROBES, start.east + own->course.x[point],
                                 start.south + own->course.y[point]) < near * near;
}

static void stop_falling(struct reach *reach, int probe_index) {
    reach->fall_end = kernel_clamp((float)probe_index / PROBES, reach->fall_start + LEAST_FALLING,
                                   reach->fall_end);
}

/* Two reaches are a node apart where they start, so only the later half of one can touch another.
 */
static void level_arrival(const struct job *job, const struct probed *arriving,
                          const struct probed *other) {
    int first = PROBES / 2;
    while (first < PROBES && !touches(job, arriving, first, other))
        first++;
    stop_falling(arriving->reach, first - 1);
}

static void level_departure(const struct job *job, const struct probed *leaving,
                            const struct probed *tributary) {
    int last = PROBES / 2;
    while (last > 0 && !touches(job, leaving, last, tributary))
        last--;
    struct reach *reach = leaving->reach;
    reach->fall_start = kernel_clamp((float)(last + 1) / PROBES, reach->fall_start,
                                     reach->fall_end - LEAST_FALLING);
}

static void level_confluence(const struct job *job, const struct river_draft *draft,
                             const struct reach *main_stem) {
    struct probed arrivals[DRAINAGE_DIRECTIONS], departure;
    size_t count = 0;
    for (size_t direction = 0; direction < DRAINAGE_DIRECTIONS; direction++) {
        struct reach *reach =
            draft_reach(draft, drainage_neighbour(draft->drainage, main_stem->receiver, direction));
        if (reach && reach->receiver == main_stem->receiver)
            arrivals[count++].reach = reach;
    }
    if (count == 1)
        return;
    for (size_t i = 0; i < count; i++)
        reach_trace(job, arrivals[i].reach, PROBES, &arrivals[i].course);
    const bool goes_on = main_stem->end == REACH_ENDS_IN_RIVER;
    departure.reach = draft_reach(draft, main_stem->receiver);
    if (goes_on)
        reach_trace(job, departure.reach, PROBES, &departure.course);
    for (size_t i = 0; i < count; i++) {
        for (size_t other = 0; other < count; other++)
            if (other != i)
                level_arrival(job, &arrivals[i], &arrivals[other]);
        if (goes_on && arrivals[i].reach != main_stem) {
            level_arrival(job, &arrivals[i], &departure);
            level_departure(job, &departure, &arrivals[i]);
        }
    }
}

static bool touches_lake(const struct reach *reach, struct vector point, const struct lake *lake) {
    const float near = reach->last_width / 2 + 3 * MARGIN;
    enum { STRIDE = 8, NEAR = 1300 * FEATURE_PARTS };
    for (const struct path *ring = lake->rings; ring < lake->rings + lake->ring_count; ring++)
        for (size_t link = 0; link < ring->count; link += LAKE_VERTICES_PER_LINK) {
            const struct vertex corner = ring->vertices[link];
            if (corner.x < reach->to.x - NEAR || corner.x > reach->to.x + NEAR ||
                corner.y < reach->to.y - NEAR || corner.y > reach->to.y + NEAR)
                continue;
            for (size_t i = link; i < link + LAKE_VERTICES_PER_LINK; i += STRIDE)
                if (reach_square_distance(reach, point, ring->vertices[i],
                                          ring->vertices[(i + STRIDE) % ring->count]) < near * near)
                    return true;
        }
    return false;
}

static void level_mouth(const struct job *job, const struct river_draft *draft,
                        struct reach *reach) {
    if (reach->end == REACH_ENDS_IN_SEA) {
        const float inland = fabsf(draft->shore[reach->node]) + 1,
                    out = -draft->shore[reach->receiver];
        const float coast = out < 0 ? 0.5F : inland / (inland + out);
        stop_falling(reach, (int)(FALLING_TO_SEA * coast * PROBES));
    } else if (reach->end == REACH_ENDS_IN_LAKE) {
        const struct hydrology *hydrology = draft->hydrology;
        const struct lake *lake = &hydrology->lakes->items[hydrology->lake_of[reach->receiver]];
        struct course course;
        reach_trace(job, reach, PROBES, &course);
        int first = 1;
        while (first < PROBES &&
               !touches_lake(reach, (struct vector){course.x[first], course.y[first]}, lake))
            first++;
        stop_falling(reach, first - 1);
    }
}

/* A reach that has little way left to fall in cuts a gorge instead, and so lowers those above it.
 * One that holds up a lake cannot. */
static void ease_fall(const struct river_draft *draft, struct reach *reach) {
    const struct drainage *drainage = draft->drainage;
    if (reach->end == REACH_ENDS_IN_RIVER)
        reach->to.z = draft_reach(draft, reach->receiver)->from.z;
    bool holds_lake = drainage->kinds[reach->node] == NODE_LAKE;
    for (size_t direction = 0; direction < DRAINAGE_DIRECTIONS; direction++) {
        const uint32_t beside = drainage_neighbour(drainage, reach->node, direction);
        holds_lake |=
            drainage->kinds[beside] == NODE_LAKE && drainage->receivers[beside] == reach->node;
    }
    const float most = STEEPEST_FALL * (reach->fall_end - reach->fall_start) * reach_length(reach);
    if (!holds_lake)
        reach->from.z =
            (int32_t)integer_minimum(reach->from.z, reach->to.z + (int32_t)(most * FEATURE_PARTS));
}

/* From the sea upward: a reach learns where to stop falling, and then where to start. */
void confluences_level(struct job *job, const struct river_draft *draft) {
    for (size_t i = 0; i < draft->count; i++) {
        struct reach *reach = draft_reach(draft, draft->order[i]);
        level_mouth(job, draft, reach);
        if (draft->feeders[reach->receiver] == reach->node)
            level_confluence(job, draft, reach);
        else
            job_spend(job, CONFLUENCE_WORK);
    }
    for (size_t i = 0; i < draft->count; i++)
        ease_fall(draft, draft_reach(draft, draft->order[i]));
}
