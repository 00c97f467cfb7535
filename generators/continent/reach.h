/* A reach: a river from one node of the lattice to the next.
 *
 * Its course is a cubic between the two, swayed from side to side. The sway dies away at both ends,
 * so reaches join smoothly, and tributaries meet where they should. */
#pragma once

#include "generators/model/feature.h"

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

/* In metres, from the reach's first vertex; the surface is from sea level. */
struct course_point {
    float x, y, surface, width;
};

/* At `way`, from 0 to 1. */
struct course_point reach_point(const struct reach *reach, float way);

/* Between its ends, in metres. */
float reach_chord(const struct reach *reach);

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

static inline struct course_point course_point_at(const struct reach *reach, struct vertex vertex) {
    return (struct course_point){.x = (float)(vertex.x - reach->from.x) / FEATURE_PARTS,
                                 .y = (float)(vertex.y - reach->from.y) / FEATURE_PARTS};
}

/* From a point to the line between two others. */
static inline float course_square_distance(struct course_point point, struct course_point a,
                                           struct course_point b) {
    const float x = point.x - a.x, y = point.y - a.y, east = b.x - a.x, south = b.y - a.y;
    const float along =
        kernel_clamp((x * east + y * south) / (east * east + south * south + 1e-6F), 0, 1);
    return (x - along * east) * (x - along * east) + (y - along * south) * (y - along * south);
}
