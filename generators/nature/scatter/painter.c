#include "generators/nature/scatter/painter.h"

#include "generators/base/maths.h"
#include "generators/draw/crowns.h"
#include "generators/draw/fill.h"
#include "generators/draw/stroke.h"
#include "generators/model/bind.h"
#include "generators/nature/scatter/planting.h"
#include "generators/nature/turf.h"

#define BARE_EARTH 0xd3c193U

enum { DEEPEST_CROWNS = 500 };

static void paint_zones(struct job *job, const struct picture *picture, const struct zones *zones) {
    if (zones->count == 0)
        return;
    const struct job_mark mark = job_mark(job);
    const struct coverage coverage = coverage_create(job, picture);
    const struct poisson_box box = poisson_box_of(&picture->window, crowns_reach(picture, 0, 0));
    for (const struct zone *zone = zones->items; zone < zones->items + zones->count; zone++) {
        if (!zone_is_near(zone, box))
            continue;
        if (zone->shape.type == GEOMETRY_POLYGON)
            fill_cover(job, &coverage, &zone->shape);
        if (zone->shape.width > 0)
            stroke_cover(job, &coverage, &zone->shape, zone->shape.width / picture->pixel_size);
    }
    coverage_paint(job, &coverage, BARE_EARTH);
    job_rewind(job, mark);
}

static int64_t reach_of(const struct picture *picture, const struct scatter_parameters *scatter) {
    const struct community *community = scatter->species.parsed;
    int64_t reach = 0;
    for (size_t i = 0; i < community->table.legend.count; i++) {
        const struct plant largest = taxa_plant(&community->table, i, 1 + scatter->variation);
        reach = integer_maximum(reach, crowns_reach(picture, largest.radius, largest.height));
    }
    return reach;
}

/* Else it would take the job's whole budget to find that they are too many. */
static void refuse_heaps(struct job *job, const struct planting *planting) {
    const struct poisson_box box = planting->box;
    double crowns = 0;
    for (size_t i = 0; i < planting->count; i++)
        crowns += MATHS_PI * planting->plants[i].radius * planting->plants[i].radius;
    const double depth = crowns / ((double)(box.east - box.west) * (double)(box.south - box.north));
    if (depth > DEEPEST_CROWNS)
        job_fail(job, FAILURE_OVER_BUDGET, "species",
                 "crowns lie %.0f deep, and a map draws up to %d; make them smaller, or fewer",
                 depth, DEEPEST_CROWNS);
}

void scatter_paint(struct job *job, const struct picture *picture, const struct layer *points,
                   const struct layer *density) {
    const struct order *order = &picture->scene->order;
    const struct scatter_parameters *scatter = order->parameters;
    turf_paint(job, picture, legend_read_color(job, scatter->ground, place_of("ground")), density);
    paint_zones(job, picture, scatter->exclude.parsed);
    const struct planting planting = planting_create(
        job, scatter, order->seed, poisson_box_of(&picture->window, reach_of(picture, scatter)));
    refuse_heaps(job, &planting);
    crowns_paint(job, picture, planting.plants, planting.count, &points->legend);
}
