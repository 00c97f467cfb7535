#include "generators/continent/reach.h"

#include "generators/base/integers.h"
#include "generators/continent/reach_kernels.h"

#include <float.h>
#include <math.h>

enum { POINT_WORK = 15 };

/* In metres. Width grows with the root of the flow, as it does in real rivers. */

#define WIDTH_PER_ROOT 5.5F
#define WIDEST 190.F

void reach_trace(const struct job *job, const struct reach *reach, size_t segments,
                 struct course *course) {
    if (segments > 1) {
        reach_kernels(job->host->kernels)->trace(course, reach, (int32_t)segments);
        return;
    }
    course->x[0] = course->y[0] = 0;
    course->x[1] = reach_chord(reach).east;
    course->y[1] = reach_chord(reach).south;
    course->surface[0] = (float)reach->from.z / FEATURE_PARTS;
    course->surface[1] = (float)reach->to.z / FEATURE_PARTS;
    course->width[0] = reach->first_width;
    course->width[1] = reach->last_width;
}

float reach_margin(const struct reach *reach) {
    return 0.3F * reach_length(reach) + 1.5F * fabsf(reach->sway) + reach->ripple +
           reach->last_width;
}

bool reach_may_meet(const struct reach *reach, int64_t x, int64_t y, const struct window *window) {
    const int64_t margin = (int64_t)reach_margin(reach) + 2;
    const struct vertex a = reach->from, b = reach->to;
    return x + integer_maximum(a.x, b.x) / FEATURE_PARTS + margin >= window->x &&
           y + integer_maximum(a.y, b.y) / FEATURE_PARTS + margin >= window->y &&
           x + integer_minimum(a.x, b.x) / FEATURE_PARTS - margin <=
               window_column_x(window, window->width) &&
           y + integer_minimum(a.y, b.y) / FEATURE_PARTS - margin <=
               window_row_y(window, window->height);
}

size_t reach_segment_count(const struct reach *reach) {
    return reach->first_width < 30 ? 64 : 32;
}

struct path reach_path(struct job *job, const struct reach *reach) {
    const size_t segments = reach_segment_count(reach);
    job_spend(job, POINT_WORK * segments);
    struct vertex *vertices = JOB_ARRAY(job, struct vertex, segments + 1);
    struct course course;
    reach_trace(job, reach, segments, &course);
    vertices[0] = reach->from;
    for (size_t i = 1; i < segments; i++) {
        const float surface = kernel_clamp(kernel_round(course.surface[i] * FEATURE_PARTS),
                                           (float)reach->to.z, (float)vertices[i - 1].z);
        vertices[i] = (struct vertex){
            reach->from.x + (int32_t)kernel_round(course.x[i] * FEATURE_PARTS),
            reach->from.y + (int32_t)kernel_round(course.y[i] * FEATURE_PARTS), (int32_t)surface};
    }
    vertices[segments] = reach->to;
    return (struct path){vertices, segments + 1};
}

float reach_width_for(float flow) {
    return kernel_minimum(REACH_NARROWEST + WIDTH_PER_ROOT * sqrtf(flow), WIDEST);
}

float reach_flow_for(float width) {
    const float root = kernel_maximum(width - REACH_NARROWEST, 0) / WIDTH_PER_ROOT;
    return width > WIDEST ? FLT_MAX : root * root;
}
