/* The Delaunay edges and clipped cells of random sites, beside d3-delaunay on the same sites. */
#include "tests/bench/bench.h"

#include "generators/algo/voronoi/voronoi.h"
#include "generators/base/hash.h"
#include "tests/support/library.h"
#include "tests/support/process.h"
#include "tests/support/require.h"

#include <math.h>

enum { SIDE = 1 << 22, SITES = 100000, MANY_SITES = 1000000, ROUNDS = 7 };

/* How much more than n log n the larger set may take, for the caches that it outgrows. */
#define GROWTH_MARGIN 1.25

struct diagram_work {
    struct sites sites;
    const char *command;
    size_t edges, cells;
};

static struct sites random_sites(size_t count) {
    const struct sites sites = {JOB_ARRAY(lasting_job(), struct site, count), count};
    for (size_t i = 0; i < count; i++)
        sites.items[i] = (struct site){hash_index(1, i) % SIDE, hash_index(2, i) % SIDE};
    return sites;
}

static void find_diagram(struct job *job, void *context) {
    struct diagram_work *work = context;
    const struct voronoi diagram =
        voronoi_create(job, work->sites, (struct voronoi_box){0, 0, SIDE, SIDE});
    work->edges = diagram.edge_count;
    work->cells = 0;
    for (size_t i = 0; i < work->sites.count; i++)
        work->cells += diagram.cells[i].count > 0;
}

static double our_diagram(void *context) {
    const struct job_host host = plain_host();
    const double start = bench_seconds();
    struct job job;
    job_create(&job, &host);
    REQUIRE(job_try(&job, find_diagram, context));
    job_destroy(&job);
    return bench_seconds() - start;
}

static double their_diagram(void *context) {
    const struct diagram_work *work = context;
    const struct output output = shell(work->command);
    REQUIRE(output.status == 0);
    char *rest;
    const double seconds = strtod(output.text, &rest);
    REQUIRE(strtoul(rest, &rest, 10) == work->edges);
    REQUIRE(strtoul(rest, &rest, 10) == work->cells);
    return seconds;
}

static void bench_beside_d3(const char *name) {
    const char *path = format("%s/sites", temporary_folder());
    struct diagram_work work = {random_sites(SITES),
                                .command =
                                    format("node tests/bench/d3-delaunay.js %s %d", path, SIDE)};
    write_file(path, work.sites.items, SITES * sizeof(struct site));
    our_diagram(&work);
    bench_run(
        (struct contest){name, "d3-delaunay", 1.5, ROUNDS, our_diagram, their_diagram, &work});
}

static void bench_growth(const char *name) {
    struct diagram_work few = {.sites = random_sites(SITES)};
    struct diagram_work many = {.sites = random_sites(MANY_SITES)};
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const double seconds = our_diagram(&few);
        ratios[round] = our_diagram(&many) / seconds;
    }
    const double expected = MANY_SITES * log(MANY_SITES) / (SITES * log(SITES));
    bench_report_bound(name, bench_median(ratios, ROUNDS), "x", GROWTH_MARGIN * expected);
}

void bench_voronoi(void) {
    static const char *const contest = "voronoi, 100,000 sites", *const growth =
                                                                     "voronoi, ten times the sites";
    const struct job_mark mark = job_mark(lasting_job());
    bench_use_cores(BOTH_CORES);
    if (bench_wants(contest))
        bench_beside_d3(contest);
    if (bench_wants(growth))
        bench_growth(growth);
    job_rewind(lasting_job(), mark);
}
