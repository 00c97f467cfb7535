/* Liquid that rests on something is cut into runs along the rows, and a union-find joins
 * the runs that touch into bodies. In each body the highest cells of the surface then go to the
 * lowest openings, for as long as that is a way down. Falling liquid is no part of a body, so a
 * stream stays a stream. */
#include "generators/nature/sand/pressure.h"

enum { NONE = -1, RUN_WORK = 40, SOURCE_WORK = 20 };
enum { LONGEST_JET = 8 };

struct run {
    int32_t first, end; /* cells */
    int32_t parent;
    int32_t highest; /* of a body's root: the top of its stack of sources */
};

struct source {
    int32_t cell, lower;
};

struct bodies {
    struct job *job;
    struct box *box;
    enum rank liquid;
    int32_t row; /* its length in cells */
    struct run *runs;
    struct source *sources;
    int32_t run_count, source_count;
};

static int32_t root_of(struct run *runs, int32_t run) {
    while (runs[run].parent != run)
        run = runs[run].parent = runs[runs[run].parent].parent;
    return run;
}

static uint64_t still_cells(const struct bodies *bodies, const struct strip *strip) {
    return strip_is(*strip, bodies->liquid) & ~strip->spent;
}

static uint64_t under_something_lighter(const struct bodies *bodies, const struct strip *strip) {
    return strip_outranks(strip_of(bodies->liquid), *(strip - bodies->box->stride));
}

static void allocate(struct bodies *bodies) {
    const struct box *box = bodies->box;
    size_t runs = 0, sources = 0;
    for (size_t i = 0; i < box->stride * box->height; i++) {
        const uint64_t still = still_cells(bodies, &box->strips[i]);
        if (!still)
            continue;
        runs += (size_t)__builtin_popcountll(still & ~(still << 1));
        sources +=
            (size_t)__builtin_popcountll(still & under_something_lighter(bodies, &box->strips[i]));
    }
    bodies->runs = JOB_ARRAY(bodies->job, struct run, runs);
    bodies->sources = JOB_ARRAY(bodies->job, struct source, sources);
}

/* Every row ends in stone, so no run goes on into the next. */
static void find_runs(struct bodies *bodies) {
    const int32_t count = (int32_t)(bodies->box->stride * bodies->box->height);
    uint64_t before = 0;
    for (int32_t i = 0; i < count; i++) {
        const uint64_t still = still_cells(bodies, &bodies->box->strips[i]);
        for (uint64_t ends = still ^ word_beside(still, before, -1); ends; ends &= ends - 1) {
            const int32_t bit = __builtin_ctzll(ends), cell = i * STRIP_CELLS + bit;
            if (still >> bit & 1)
                bodies->runs[bodies->run_count] = (struct run){cell, cell, bodies->run_count, NONE};
            else
                bodies->runs[bodies->run_count++].end = cell;
        }
        before = still;
    }
}

static void join_runs(const struct bodies *bodies) {
    struct run *runs = bodies->runs;
    for (int32_t upper = 0, lower = 0; lower < bodies->run_count;) {
        const int32_t first = runs[upper].first + bodies->row, end = runs[upper].end + bodies->row;
        if (first < runs[lower].end && runs[lower].first < end) {
            const int32_t root = root_of(runs, upper);
            runs[root_of(runs, lower)].parent = root;
        }
        if (end <= runs[lower].end)
            upper++;
        else
            lower++;
    }
}

typedef void visitor(struct bodies *bodies, struct run *body, int32_t cell);

/* Visits a random half of the run's cells that have something lighter above them. Taking all would
 * shift the surface in blocks. */
KERNEL_INLINE void visit_surface(struct bodies *bodies, int32_t index, bool westward,
                                 visitor *visit) {
    const struct run run = bodies->runs[index];
    const int32_t first = run.first / STRIP_CELLS, last = (run.end - 1) / STRIP_CELLS;
    for (int32_t k = first; k <= last; k++) {
        const int32_t i = westward ? first + last - k : k;
        uint64_t cells = under_something_lighter(bodies, &bodies->box->strips[i]);
        cells &= i == first ? UINT64_MAX << run.first % STRIP_CELLS : UINT64_MAX;
        cells &= i == last ? UINT64_MAX >> (63 - (run.end - 1) % STRIP_CELLS) : UINT64_MAX;
        for (cells &= cells ? box_chance(bodies->box, 1) : 0; cells;) {
            const int bit = word_take_bit(&cells, westward);
            visit(bodies, &bodies->runs[root_of(bodies->runs, index)], i * STRIP_CELLS + bit);
        }
    }
}

static void add_source(struct bodies *bodies, struct run *body, int32_t cell) {
    bodies->sources[bodies->source_count] = (struct source){cell, body->highest};
    body->highest = bodies->source_count++;
}

/* Oil in the opening is lifted, if there is room above it, rather than sent to the source. */
static void fill(struct bodies *bodies, struct run *body, int32_t opening) {
    const struct box *box = bodies->box;
    if (body->highest == NONE || box_rank(box, opening) >= bodies->liquid)
        return;
    const struct source source = bodies->sources[body->highest];
    if (source.cell / bodies->row >= opening / bodies->row)
        return;
    body->highest = source.lower;
    int32_t top = opening;
    while (box_rank(box, top) == RANK_OIL)
        top -= bodies->row;
    job_spend(bodies->job, SOURCE_WORK + (uint64_t)((opening - top) / bodies->row));
    top = box_rank(box, top) < RANK_OIL ? top : opening;
    box_put(box, source.cell, box_rank(box, top));
    box_put(box, top, RANK_OIL);
    box_put(box, opening, bodies->liquid);
}

static void fill_above(struct bodies *bodies, struct run *body, int32_t cell) {
    fill(bodies, body, cell - bodies->row);
}

/* Liquid that leaves sideways is thrown clear, or all that a rim could shed would be one column. */
static void spout(struct bodies *bodies, struct run *body, int32_t end, int32_t side) {
    int32_t opening = end + side;
    if (box_rank(bodies->box, opening) > bodies->liquid)
        return;
    for (uint64_t rest = box_chance(bodies->box, 1) % LONGEST_JET;
         rest > 0 && box_rank(bodies->box, opening + side) <= bodies->liquid; rest--)
        opening += side;
    fill(bodies, body, opening);
}

static void fill_around(struct bodies *bodies, int32_t index, bool westward) {
    const struct run run = bodies->runs[index];
    struct run *body = &bodies->runs[root_of(bodies->runs, index)];
    if (body->highest == NONE)
        return;
    spout(bodies, body, westward ? run.end - 1 : run.first, westward ? 1 : -1);
    spout(bodies, body, westward ? run.first : run.end - 1, westward ? -1 : 1);
    visit_surface(bodies, index, westward, fill_above);
}

/* The indices of the runs from the floor up, with each row from the side that a coin chose. */
static const int32_t *order_runs(const struct bodies *bodies, bool westward) {
    int32_t *order = JOB_ARRAY(bodies->job, int32_t, (size_t)bodies->run_count), *next = order;
    for (int32_t end = bodies->run_count, first = end; end > 0; end = first) {
        const int32_t row_start = bodies->runs[end - 1].first / bodies->row * bodies->row;
        while (first > 0 && bodies->runs[first - 1].first >= row_start)
            first--;
        for (int32_t i = first; i < end; i++)
            *next++ = westward ? first + end - 1 - i : i;
    }
    return order;
}

void pressure_level(struct job *job, struct box *box, enum rank liquid) {
    const struct job_mark mark = job_mark(job);
    struct bodies bodies = {job, box, liquid, .row = (int32_t)box->stride * STRIP_CELLS};
    const bool westward = box_chance(box, 1) & 1;
    allocate(&bodies);
    find_runs(&bodies);
    join_runs(&bodies);
    const int32_t *order = order_runs(&bodies, westward);
    for (int32_t i = 0; i < bodies.run_count; i++)
        visit_surface(&bodies, order[i], westward, add_source);
    for (int32_t i = 0; i < bodies.run_count; i++)
        fill_around(&bodies, order[i], westward);
    job_spend(job,
              RUN_WORK * (uint64_t)bodies.run_count + SOURCE_WORK * (uint64_t)bodies.source_count);
    job_rewind(job, mark);
}
