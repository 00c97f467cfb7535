/* A reach: a river from one node of the lattice to the next.
 *
 * Its course is a cubic between the two, swayed from side to side. The sway dies away at both ends,
 * so reaches join smoothly, and tributaries meet where they should. */
#pragma once

#include "generators/model/feature.h"

enum { REACH_MOST_SEGMENTS = 256, REACH_ROOM = REACH_MOST_SEGMENTS + KERNEL_LANES };

#define REACH_NARROWEST 3.2F /* in metres */

enum reach_end { REACH_ENDS_IN_RIVER, REACH_ENDS_IN_LAKE, REACH_ENDS_IN_SEA };

struct vector {
    float east, south;
};

struct reach {
    uint32_t node, receiver; /* at its two ends; the first names it */
    enum reach_end end;
    uint32_t lake; /* the node that names the one in which it ends */
    uint32_t dice;
    struct vertex from, to;          /* z is the water's surface */
    struct vector leaving, arriving; /* of length 1 */
    float flow;                      /* in cubic metres a second */
    float first_width, last_width;   /* in metres */
    float sway;                 /* the farthest that it strays, in metres; its sign is the side */
    float bends;                /* a whole number */
    float ripple, ripples;      /* the same for the lesser bends that ride on those */
    float fall_start, fall_end; /* the part of its way over which it falls; the rest is level */
    float wall;                 /* the steepest that its valley's sides may be */
};

/* Points along a reach, in metres from its first vertex; the surface is from sea level. */
struct course {
    float x[REACH_ROOM], y[REACH_ROOM], surface[REACH_ROOM], width[REACH_ROOM];
};

/* At even shares of its way, both ends included. `segments` is a power of two. */
void reach_trace(const struct job *job, const struct reach *reach, size_t segments,
                 struct course *course);

/* In metres, from its first vertex. */
static inline struct vector reach_offset(const struct reach *reach, struct vertex vertex) {
    return (struct vector){(float)(vertex.x - reach->from.x) / FEATURE_PARTS,
                           (float)(vertex.y - reach->from.y) / FEATURE_PARTS};
}

static inline struct vector reach_chord(const struct reach *reach) {
    return reach_offset(reach, reach->to);
}

/* Of its chord. */
static inline float reach_length(const struct reach *reach) {
    const struct vector chord = reach_chord(reach);
    return __builtin_sqrtf(chord.east * chord.east + chord.south * chord.south);
}

/* No part of its water lies farther than this outside the box around its ends. */
float reach_margin(const struct reach *reach);

/* False only if its water stays out of the window. (x, y) is the origin of its vertices. */
bool reach_may_meet(const struct reach *reach, int64_t x, int64_t y, const struct window *window);

/* Of its path: a power of two. */
size_t reach_segment_count(const struct reach *reach);

struct path reach_path(struct job *job, const struct reach *reach);

float reach_width_for(float flow);

/* The least flow whose river has the width; FLT_MAX if none has. */
float reach_flow_for(float width);

/* From a point to a line, both given from the line's start. */
KERNEL_INLINE float vector_square_distance(struct vector point, struct vector line) {
    const float along = kernel_clamp((point.east * line.east + point.south * line.south) /
                                         (line.east * line.east + line.south * line.south + 1e-6F),
                                     0, 1);
    const float east = point.east - along * line.east, south = point.south - along * line.south;
    return east * east + south * south;
}

/* From a point, given from the reach's first vertex, to the line between two vertices. */
static inline float reach_square_distance(const struct reach *reach, struct vector point,
                                          struct vertex a, struct vertex b) {
    const struct vector start = reach_offset(reach, a), end = reach_offset(reach, b);
    return vector_square_distance(
        (struct vector){point.east - start.east, point.south - start.south},
        (struct vector){end.east - start.east, end.south - start.south});
}
