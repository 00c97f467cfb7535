#include "generators/continent/meanders.h"

#include "generators/base/integers.h"

#include <math.h>

enum { MOST_BENDS = 4 };

#define WIDTHS_PER_BEND 6.5F /* real meanders repeat every 10 to 14 widths */
#define SHORTEST_BEND 230.F  /* in metres, as is the next */
#define SHORTEST_RIPPLE 66.F
#define STEEP_VALLEY 0.25F
#define ROOM_BESIDE_LAKE 0.12F /* of the spacing */
#define TRIBUTARY_TURN 0.9F

static struct vector normalise(float east, float south) {
    const float length = sqrtf(east * east + south * south);
    return (struct vector){east / length, south / length};
}

static struct vector bearing(const struct reach *reach) {
    return normalise((float)(reach->to.x - reach->from.x), (float)(reach->to.y - reach->from.y));
}

/* The reach that this one goes on as, if it is not a tributary of it. */
static struct reach *continuation(const struct river_draft *draft, const struct reach *reach) {
    return reach->end == REACH_ENDS_IN_RIVER && draft->feeders[reach->receiver] == reach->node
               ? draft_reach(draft, reach->receiver)
               : NULL;
}

/* A tributary swings out before it joins, so that it does not run alongside and cross. */
static struct vector approach(const struct river_draft *draft, const struct reach *reach) {
    const struct vector own = bearing(reach),
                        stem = bearing(draft_reach(draft, draft->feeders[reach->receiver]));
    const float alike = own.east * stem.east + own.south * stem.south;
    const float turn = TRIBUTARY_TURN * alike * fabsf(alike);
    return normalise(own.east - turn * stem.east, own.south - turn * stem.south);
}

static void join(const struct river_draft *draft, struct reach *reach) {
    const struct vector own = bearing(reach);
    struct reach *next = continuation(draft, reach);
    reach->leaving = own;
    reach->arriving = draft->feeders[reach->receiver] == reach->node ? own : approach(draft, reach);
    if (!next)
        return;
    const struct vector onward = bearing(next);
    reach->arriving = next->leaving = normalise(own.east + onward.east, own.south + onward.south);
}

/* From a point of the chord to the other's bank. */
static float room_beside(const struct reach *reach, float way, const struct reach *other) {
    const struct vector chord = reach_chord(reach), point = {way * chord.east, way * chord.south};
    return sqrtf(reach_square_distance(reach, point, other->from, other->to)) -
           (other->last_width + reach->last_width) / 2;
}

/* To the nearest other river or lake. Two that join are closest near their ends. */
static float clearance(const struct river_draft *draft, const struct reach *reach) {
    const struct drainage *drainage = draft->drainage;
    const struct reach *next = continuation(draft, reach);
    float room = (float)patch_spacing(drainage->patch);
    for (size_t i = 0; i < 2 * DRAINAGE_DIRECTIONS; i++) {
        const uint32_t node =
            drainage_neighbour(drainage, i % 2 ? reach->receiver : reach->node, i / 2);
        const struct reach *other = draft_reach(draft, node);
        if (drainage->kinds[node] == NODE_LAKE)
            room = kernel_minimum(room, ROOM_BESIDE_LAKE * (float)patch_spacing(drainage->patch));
        if (other && other != reach && other != next && node != draft->feeders[reach->node])
            room = kernel_minimum(
                room, room_beside(reach, other->receiver == reach->receiver ? 0.72F : 0.5F, other));
    }
    return kernel_maximum(room, 0);
}

/* Rivers loop on plains and only waver in mountains. Each bend leans against the next one down. */
static void sway(const struct river_draft *draft, struct reach *reach) {
    const float length = reach_length(reach);
    const float mood = kernel_signed_fraction(kernel_hash(reach->dice));
    const float bend = kernel_maximum(WIDTHS_PER_BEND * reach->first_width, SHORTEST_BEND);
    reach->bends =
        kernel_clamp(kernel_round(length / bend * (0.85F + 0.45F * mood)), 1, MOST_BENDS);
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

void meanders_shape(struct job *job, const struct river_draft *draft) {
    for (size_t i = 0; i < draft->count; i++) {
        job_spend(job, 0);
        join(draft, draft_reach(draft, draft->order[i]));
        sway(draft, draft_reach(draft, draft->order[i]));
    }
}
