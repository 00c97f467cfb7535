#include "generators/land/terrain/blend.h"

#include "generators/base/hash.h"
#include "generators/land/terrain/blend_kernels.h"
#include "generators/land/terrain/stack.h"

enum {
    STEPS_A_NODE = 4, /* a step above 1 reads the finest level whose nodes are this far apart */
    TAPS = 4,
    TAPS_A_WORK = 8,
    SAMPLE_WORK = 1,
};

/* Where a column or a row of samples lies among the nodes. */
struct station {
    size_t node; /* the first of the spline's four, which starts before the sample */
    float fraction;
    float weights[TAPS];
};

struct axis {
    const struct station *stations;
    size_t count;
    int64_t first_node;
    size_t nodes; /* that the splines read */
};

struct terrain_blend {
    struct axis columns, rows;
    float reach;                /* of the blur, in nodes */
    size_t radius;              /* the whole nodes within that */
    struct terrain_chart chart; /* the axes' nodes, and that many more on every side */
};

struct terrain_channel {
    const struct terrain_blend *blend;
    float *lines; /* for each row of nodes, its spline at every column of samples */
    float *row;
};

static struct station station_at(size_t node, float t) {
    const float u = 1 - t;
    return (struct station){node,
                            t,
                            {u * u * u / 6, (t * t * (3 * t - 6) + 4) / 6,
                             (u * u * (3 * u - 6) + 4) / 6, t * t * t / 6}};
}

/* Counts in halves of a pixel, since a sample sits at the centre of its pixels. */
static struct axis plan_axis(struct job *job, int64_t start, size_t samples, int64_t step,
                             int64_t scale, int64_t spacing) {
    const int64_t first = 2 * scale * start + (1 - scale) * step, period = 2 * scale * spacing;
    const size_t count = samples * (size_t)scale;
    const int64_t first_node = integer_floor_divide(first, period);
    struct station *stations = JOB_ARRAY(job, struct station, count);
    int64_t rest = first - first_node * period;
    for (size_t i = 0, node = 0; i < count; i++, rest += 2 * step) {
        for (; rest >= period; rest -= period)
            node++;
        stations[i] = station_at(node, (float)((double)rest / (double)period));
    }
    return (struct axis){stations, count, first_node - 1, stations[count - 1].node + TAPS};
}

static int level_for(int64_t grain, int64_t step) {
    int level = 0;
    while (step > 1 && grain << level < STEPS_A_NODE * step)
        level++;
    return level;
}

struct terrain_blend *terrain_blend_create(struct job *job,
                                           const struct terrain_parameters *terrain, uint64_t seed,
                                           const struct window *window, size_t scale) {
    const int level = level_for(terrain->grain, window->step);
    const int64_t spacing = terrain->grain << level, radius = terrain->blend >> level;
    struct terrain_blend *blend = JOB_NEW(job, struct terrain_blend);
    blend->columns =
        plan_axis(job, window->x, window->width, window->step, (int64_t)scale, spacing);
    blend->rows = plan_axis(job, window->y, window->height, window->step, (int64_t)scale, spacing);
    blend->reach = (float)(terrain->blend + 1) / (float)(1 << level);
    blend->radius = (size_t)radius;
    struct terrain_chart *chart = &blend->chart;
    *chart =
        (struct terrain_chart){blend->columns.first_node - radius, blend->rows.first_node - radius,
                               blend->columns.nodes + 2 * blend->radius,
                               blend->rows.nodes + 2 * blend->radius, .level = level};
    chart->nodes = JOB_ARRAY(job, terrain_biome_index, chart->width * chart->height);
    const uint64_t key = hash_purpose(seed, "regions");
    if (terrain->regions == TERRAIN_STACK)
        terrain_stack_run(job, terrain->stack.parsed, terrain->biomes.parsed, key, chart);
    else
        terrain_cells_run(job, terrain->cells, terrain->biomes.parsed, key, spacing, chart);
    return blend;
}

/* The four nodes around a sample. */
struct poll {
    terrain_biome_index biomes[4];
    float weights[4]; /* of each node */
    float votes[4];   /* for each node's biome */
};

static const terrain_biome_index *row_of_nodes(const struct terrain_blend *blend, size_t row) {
    const size_t inset = blend->radius + 1;
    return blend->chart.nodes + (blend->rows.stations[row].node + inset) * blend->chart.width +
           inset;
}

static bool unanimous(const terrain_biome_index *node, size_t stride) {
    return node[0] == node[1] && node[0] == node[stride] && node[0] == node[stride + 1];
}

static struct poll poll_at(const terrain_biome_index *node, size_t stride, float east,
                           float south) {
    struct poll poll = {
        {node[0], node[1], node[stride], node[stride + 1]},
        {(1 - east) * (1 - south), east * (1 - south), (1 - east) * south, east * south},
        {0}};
    for (size_t i = 0; i < 4; i++)
        for (size_t k = 0; k < 4; k++)
            poll.votes[i] += poll.biomes[k] == poll.biomes[i] ? poll.weights[k] : 0;
    return poll;
}

static terrain_biome_index winner(struct poll poll) {
    size_t best = 0;
    for (size_t i = 1; i < 4; i++)
        best = poll.votes[i] > poll.votes[best] ? i : best;
    return poll.biomes[best];
}

void terrain_blend_biomes(const struct terrain_blend *blend, size_t row,
                          terrain_biome_index *biomes) {
    const terrain_biome_index *nodes = row_of_nodes(blend, row);
    const size_t stride = blend->chart.width;
    const float south = blend->rows.stations[row].fraction;
    for (size_t i = 0; i < blend->columns.count; i++) {
        const struct station *across = &blend->columns.stations[i];
        const terrain_biome_index *node = nodes + across->node;
        biomes[i] = unanimous(node, stride)
                        ? *node
                        : winner(poll_at(node, stride, across->fraction, south));
    }
}

/* Votes count by their fourth power, so that the winner takes nearly all. */
static uint32_t mix_colors(struct poll poll, const uint32_t *colors) {
    float red = 0, green = 0, blue = 0, sum = 0;
    for (size_t i = 0; i < 4; i++) {
        const float weight = poll.weights[i] * poll.votes[i] * poll.votes[i] * poll.votes[i];
        const uint32_t color = colors[poll.biomes[i]];
        red += weight * (float)(color >> 16);
        green += weight * (float)(color >> 8 & 255);
        blue += weight * (float)(color & 255);
        sum += weight;
    }
    return (uint32_t)(red / sum) << 16 | (uint32_t)(green / sum) << 8 | (uint32_t)(blue / sum);
}

void terrain_blend_colors(const struct terrain_blend *blend, size_t row, const uint32_t *colors,
                          uint32_t *pixels) {
    const terrain_biome_index *nodes = row_of_nodes(blend, row);
    const size_t stride = blend->chart.width;
    const float south = blend->rows.stations[row].fraction;
    for (size_t i = 0; i < blend->columns.count; i++) {
        const struct station *across = &blend->columns.stations[i];
        const terrain_biome_index *node = nodes + across->node;
        pixels[i] = unanimous(node, stride)
                        ? colors[*node]
                        : mix_colors(poll_at(node, stride, across->fraction, south), colors);
    }
}

/* A bell, (1 - t^2)^2, that is level where it ends. */
static const float *bell(struct job *job, size_t radius, float reach) {
    const size_t taps = 2 * radius + 1;
    float *weights = JOB_ARRAY(job, float, taps), sum = 0;
    for (size_t i = 0; i < taps; i++) {
        const float t = ((float)i - (float)radius) / reach;
        weights[i] = (1 - t * t) * (1 - t * t);
        sum += weights[i];
    }
    for (size_t i = 0; i < taps; i++)
        weights[i] /= sum;
    return weights;
}

/* The values at the axes' nodes. */
static const float *blur(struct job *job, const struct terrain_blend *blend, const float *values) {
    const size_t radius = blend->radius;
    const struct terrain_blend_kernels *kernels = terrain_blend_kernels(job->host->kernels);
    const size_t width = blend->columns.nodes, height = blend->rows.nodes, taps = 2 * radius + 1;
    const float *weights = bell(job, radius, blend->reach);
    float *line = JOB_ARRAY(job, float, width + taps);
    float *across = JOB_ARRAY(job, float, (height + taps) * width);
    for (size_t j = 0; j < height + 2 * radius; j++) {
        job_spend(job, width * (1 + 2 * taps / TAPS_A_WORK));
        const terrain_biome_index *nodes = blend->chart.nodes + j * blend->chart.width;
        for (size_t i = 0; i < width + 2 * radius; i++)
            line[i] = values[nodes[i]];
        kernels->convolve(across + j * width, line, 1, weights, taps, width);
    }
    float *blurred = JOB_ARRAY(job, float, height *width);
    for (size_t j = 0; j < height; j++)
        kernels->convolve(blurred + j * width, across + j * width, width, weights, taps, width);
    return blurred;
}

struct terrain_channel *terrain_blend_channel(struct job *job, const struct terrain_blend *blend,
                                              const float *values) {
    const struct axis *columns = &blend->columns;
    struct terrain_channel *channel = JOB_NEW(job, struct terrain_channel);
    channel->blend = blend;
    channel->lines = JOB_ARRAY(job, float, blend->rows.nodes * columns->count);
    channel->row = JOB_ARRAY(job, float, columns->count);
    const struct job_mark mark = job_mark(job);
    const float *blurred = blur(job, blend, values);
    for (size_t j = 0; j < blend->rows.nodes; j++) {
        job_spend(job, SAMPLE_WORK * columns->count);
        for (size_t i = 0; i < columns->count; i++) {
            const float *weights = columns->stations[i].weights;
            const float *nodes = blurred + j * columns->nodes + columns->stations[i].node;
            channel->lines[j * columns->count + i] = weights[0] * nodes[0] + weights[1] * nodes[1] +
                                                     weights[2] * nodes[2] + weights[3] * nodes[3];
        }
    }
    job_rewind(job, mark);
    return channel;
}

const float *terrain_channel_row(struct job *job, const struct terrain_channel *channel,
                                 size_t row) {
    const struct station *down = &channel->blend->rows.stations[row];
    const size_t count = channel->blend->columns.count;
    job_spend(job, SAMPLE_WORK * count);
    terrain_blend_kernels(job->host->kernels)
        ->convolve(channel->row, channel->lines + down->node * count, count, down->weights, TAPS,
                   count);
    return channel->row;
}
