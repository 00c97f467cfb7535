#include "generators/world/samples.h"

#include "generators/continent/home.h"
#include "generators/world/sample_kernels.h"
#include "generators/world/sketch.h"

#include <float.h>
#include <math.h>

enum { SAMPLE_WORK = 8 };

#define STRETCH 2.F /* in samples, as are the next two */
#define NARROWEST_RIVER 0.25F
#define JOINED_HALF_WIDTH 0.6F /* a river this wide is an unbroken line of samples */

struct world world_create(struct job *job, const struct world_parameters *parameters,
                          uint64_t seed) {
    return (struct world){home_settle(job, &parameters->geography, seed), parameters->biomes.parsed,
                          parameters->plants.parsed, parameters};
}

struct flooding {
    const struct sketch *sketch;
    const float *heights; /* rows of the window's width */
    struct channels channels;
};

static void flood_river(const struct reach *reach, const struct stretch *stretch, void *context) {
    const struct flooding *flooding = context;
    struct stretch widened = *stretch;
    widened.half_width = kernel_maximum(stretch->half_width, JOINED_HALF_WIDTH);
    water_kernels(flooding->sketch->job->host->kernels)
        ->flood(&flooding->channels, &widened, 0.35F * sqrtf(reach->first_width) - 0.25F);
}

static void flood_lake(const struct lake *lake, struct cell_area area, const float *distances,
                       void *context) {
    const struct flooding *flooding = context;
    const struct channels *channels = &flooding->channels;
    const size_t width = flooding->sketch->window.width;
    const float level = (float)lake->level / FEATURE_PARTS;
    for (size_t row = area.north; row < area.south; row++)
        for (size_t column = area.west; column < area.east && column < width; column++) {
            const size_t cell = row * area.stride + column;
            if (!signbit(distances[cell]))
                continue;
            const float depth =
                kernel_maximum(level - flooding->heights[row * width + column], 0.02F);
            const bool same_water = fabsf(channels->surface[cell] - level) < 0.5F;
            channels->depth[cell] = kernel_maximum(depth, same_water ? channels->depth[cell] : 0);
            channels->surface[cell] = level;
            channels->nearest[cell] = SAMPLE_IN_LAKE;
        }
}

static struct channels flood(const struct sketch *sketch, const float *heights) {
    struct flooding flooding = {.sketch = sketch, .heights = heights};
    flooding.channels.nearest = sketch_allocate(sketch, FLT_MAX);
    flooding.channels.surface = sketch_allocate(sketch, 0);
    flooding.channels.depth = sketch_allocate(sketch, 0);
    const float least_flow = reach_flow_for(NARROWEST_RIVER * (float)sketch->window.step);
    sketch_rivers(sketch, least_flow, STRETCH, flood_river, &flooding);
    sketch_lakes(sketch, flood_lake, &flooding);
    return flooding.channels;
}

static struct world_samples allocate_samples(struct job *job, size_t count) {
    struct world_samples samples;
    samples.elevation = JOB_ARRAY(job, float, count);
    samples.surface = JOB_ARRAY(job, float, count);
    samples.temperature = JOB_ARRAY(job, float, count);
    samples.moisture = JOB_ARRAY(job, float, count);
    samples.biomes = JOB_ARRAY(job, uint8_t, count);
    return samples;
}

struct world_samples world_settle(struct job *job, const struct world *world,
                                  const struct window *window, const struct ground *ground) {
    const struct sample_kernels *kernels = sample_kernels(job->host->kernels);
    const struct window padded = window_pad(*window, 1);
    const size_t width = window->width;
    const struct world_samples samples = allocate_samples(job, width * window->height);

    const struct job_mark mark = job_mark(job);
    const struct sketch sketch = {job, ground->continents, padded, 1, .radius = JOINED_HALF_WIDTH};
    const struct channels channels = flood(&sketch, ground->height);
    const size_t stride = sketch_stride(&sketch);
    for (size_t j = 0; j < window->height; j++) {
        job_spend(job, SAMPLE_WORK * width);
        const size_t from = (j + 1) * padded.width + 1, cell = (j + 1) * stride + 1, to = j * width;
        const struct sample_row row = {.height = ground->height + from,
                                       .sea_temperature = ground->temperature + from,
                                       .raw_moisture = ground->moisture + from,
                                       .nearest = channels.nearest + cell,
                                       .level = channels.surface + cell,
                                       .depth = channels.depth + cell,
                                       .stride = stride,
                                       .elevation = samples.elevation + to,
                                       .surface = samples.surface + to,
                                       .temperature = samples.temperature + to,
                                       .moisture = samples.moisture + to,
                                       .biomes = samples.biomes + to};
        kernels->settle_water(&row, width);
        kernels->settle_climate(&row, width);
        const struct biome_inputs inputs = {{row.temperature, row.moisture, row.elevation,
                                             ground->relief + from, ground->shore + from}};
        biomes_classify(job, world->biomes, &inputs, row.biomes, width);
        kernels->name_water(&row, width);
    }
    job_rewind(job, mark);
    return samples;
}

struct world_samples world_sample(struct job *job, const struct world *world,
                                  const struct window *window) {
    const struct window padded = window_pad(*window, 1);
    const struct ground ground = ground_sample(job, &world->geography, &padded);
    return world_settle(job, world, window, &ground);
}

const float *world_fresh_water(struct job *job, const struct window *window,
                               const struct ground *ground, size_t *stride) {
    const struct sketch sketch = {job, ground->continents, *window, 1, .radius = JOINED_HALF_WIDTH};
    *stride = sketch_stride(&sketch);
    return flood(&sketch, ground->height).depth;
}

void world_settle_dry(struct job *job, const struct world *world, struct scattered_samples *samples,
                      size_t count) {
    static const float no_water[BIOMES_RUN + 2];
    const struct sample_kernels *kernels = sample_kernels(job->host->kernels);
    float surface[BIOMES_RUN];
    const struct sample_row row = {.height = samples->measures[MEASURE_ELEVATION],
                                   .sea_temperature = samples->measures[MEASURE_TEMPERATURE],
                                   .raw_moisture = samples->measures[MEASURE_MOISTURE],
                                   .level = no_water + 1,
                                   .depth = no_water,
                                   .elevation = samples->measures[MEASURE_ELEVATION],
                                   .surface = surface,
                                   .temperature = samples->measures[MEASURE_TEMPERATURE],
                                   .moisture = samples->measures[MEASURE_MOISTURE]};
    job_spend(job, SAMPLE_WORK * count);
    kernels->settle_water(&row, count);
    kernels->settle_climate(&row, count);
    const struct biome_inputs inputs = scattered_inputs(samples);
    biomes_classify(job, world->biomes, &inputs, samples->biomes, count);
}
