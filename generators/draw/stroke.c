/* A pixel's share follows from its distance to the nearest segment. Taking the greatest share, not
 * the sum, leaves no bead at a joint. */
#include "generators/draw/stroke.h"

#include "generators/base/maths.h"

#define FAINTEST 0.5 /* the opacity of a stroke of no width */

enum { SEGMENT_WORK = 8, PIXEL_WORK = 3 };

struct pen {
    const struct coverage *coverage;
    struct pixel_frame frame;
    double reach; /* from the middle of the stroke to where nothing is covered */
    uint8_t fullest;
};

struct stroke_piece {
    struct pixel_point from, run; /* `run` leads to the other end, and never north */
    double per_length_squared;
};

static void cover_row(const struct pen *pen, const struct stroke_piece *stretch, int64_t y,
                      struct pixel_span columns) {
    const struct pixel_point run = stretch->run;
    const double down = (double)y - stretch->from.y;
    uint8_t *share = coverage_at(pen->coverage, &pen->frame, columns.first, y);
    for (int64_t x = columns.first; x < columns.end; x++, share++) {
        if (*share >= pen->fullest)
            continue;
        const double across = (double)x - stretch->from.x;
        const double along =
            maths_clamp((across * run.x + down * run.y) * stretch->per_length_squared, 0, 1);
        const double east = across - along * run.x, south = down - along * run.y;
        const double inside = maths_clamp(pen->reach - sqrt(east * east + south * south), 0, 1);
        const uint8_t own = (uint8_t)(inside * pen->fullest + 0.5);
        *share = own > *share ? own : *share;
    }
}

/* Only the part of the stretch within reach of a row can cover any of it. */
static struct pixel_span columns_near(const struct pen *pen, const struct stroke_piece *stretch,
                                      int64_t y) {
    const struct pixel_point from = stretch->from, run = stretch->run;
    const double down = (double)y - from.y;
    const double start = run.y > 0 ? maths_clamp((down - pen->reach) / run.y, 0, 1) : 0;
    const double stop = run.y > 0 ? maths_clamp((down + pen->reach) / run.y, 0, 1) : 1;
    return pixel_span_of(&pen->frame.x, from.x + run.x * (run.x < 0 ? stop : start) - pen->reach,
                         from.x + run.x * (run.x < 0 ? start : stop) + pen->reach);
}

static void cover_segment(struct job *job, const struct pen *pen, struct segment segment) {
    const bool southward = segment.to.y >= segment.from.y;
    const struct pixel_point from =
        pixel_point_of(&pen->frame, southward ? segment.from : segment.to);
    const struct pixel_point to =
        pixel_point_of(&pen->frame, southward ? segment.to : segment.from);
    const struct pixel_point run = {to.x - from.x, to.y - from.y};
    const double length_squared = run.x * run.x + run.y * run.y;
    const struct stroke_piece stretch = {from, run, length_squared > 0 ? 1 / length_squared : 0};
    const struct pixel_span rows =
        pixel_span_of(&pen->frame.y, from.y - pen->reach, to.y + pen->reach);
    uint64_t work = SEGMENT_WORK;
    for (int64_t y = rows.first; y < rows.end; y++, work += SEGMENT_WORK) {
        const struct pixel_span columns = columns_near(pen, &stretch, y);
        if (columns.first < columns.end) {
            cover_row(pen, &stretch, y, columns);
            work += PIXEL_WORK * (uint64_t)(columns.end - columns.first);
        }
    }
    job_spend(job, work);
}

void stroke_cover(struct job *job, const struct coverage *coverage, const struct feature *feature,
                  double width) {
    const double opacity = FAINTEST + (1 - FAINTEST) * maths_clamp(width, 0, 1);
    const struct pen pen = {.coverage = coverage,
                            .frame = coverage_frame(coverage, feature),
                            .reach = (width > 1 ? width : 1) / 2 + 0.5,
                            .fullest = (uint8_t)(opacity * COVERAGE_FULL + 0.5)};
    for (const struct path *path = feature->paths; path < feature->paths + feature->path_count;
         path++)
        for (size_t i = 0; i < path_segment_count(path, feature->type); i++)
            cover_segment(job, &pen, path_segment(path, i));
}
