#include "generators/continent/rivers.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"
#include "generators/continent/confluences.h"

#include <math.h>

enum {
    REACH_WORK = 300,
    FARTHEST_NODE = 3, /* from any water of its reach */
};

/* In cubic metres a second. */
#define FULL_RUNOFF 8e-8F /* from a square metre whose moisture is 1 */
#define LEAST_FLOW 0.1F

/* In metres. */
#define DAMP_HEIGHT 90.F
#define DAMP_DISTANCE 2200.F
#define SOURCE_WIDTH 4.F /* any narrower, and a line could leave the samples that are wet */
#define MOUTH_FLARE 2.2F
/* Of the spacing. */
#define JITTER 0.15F
#define FARTHEST_FROM_NODE 0.26F
#define FARTHEST_BESIDE_LAKE 0.08F

struct tracer {
    const struct drainage *drainage;
    const struct hydrology *hydrology;
    float least_flow;
    float *flows;
    uint32_t *feeders; /* a plane: the node whose reach brings the most water; 0 at a source */
    uint8_t *flowing;  /* a plane: whether a reach starts there */
    uint32_t *order;   /* those nodes, each after the one downstream */
};

static void gather_rain(struct job *job, const struct outline *outline, struct tracer *tracer) {
    const struct drainage *drainage = tracer->drainage;
    const float spacing = (float)patch_spacing(drainage->patch);
    tracer->flows = patch_allocate(job, drainage->patch);
    for (size_t node = 0; node < patch_size(drainage->patch); node++) {
        const float moisture = kernel_clamp(outline->moisture[node], 0, 1);
        tracer->flows[node] =
            FULL_RUNOFF * spacing * spacing * (0.02F + moisture * (0.3F + 0.6F * moisture));
    }
    /* A spring in every lake sees to it that a river leaves. */
    const struct lake_list *lakes = tracer->hydrology->lakes;
    for (size_t i = 0; i < lakes->count; i++)
        tracer->flows[lakes->items[i].exit] += LEAST_FLOW;
    drainage_accumulate(drainage, tracer->flows);
    /* Several of its nodes may drain over the rim, and the one outlet stands for them all. */
    for (size_t i = 0; i < DRAINAGE_DIRECTIONS * lakes->count; i++) {
        const uint32_t exit = lakes->items[i / DRAINAGE_DIRECTIONS].exit,
                       rim = drainage->receivers[exit];
        const uint32_t node = drainage_neighbour(drainage, rim, i % DRAINAGE_DIRECTIONS);
        if (node != exit && drainage->kinds[node] == NODE_LAKE &&
            drainage->receivers[node] == rim &&
            tracer->hydrology->lake_of[node] == i / DRAINAGE_DIRECTIONS)
            tracer->flows[exit] += tracer->flows[node];
    }
}

/* From the sources down, so that what has begun to flow goes on to the end. */
static size_t choose_links(struct job *job, struct tracer *tracer) {
    const struct drainage *drainage = tracer->drainage;
    const struct hydrology *hydrology = tracer->hydrology;
    tracer->feeders = job_allocate_zeroed(job, patch_size(drainage->patch), sizeof(uint32_t));
    tracer->flowing = job_allocate_zeroed(job, patch_size(drainage->patch), 1);
    tracer->order = JOB_ARRAY(job, uint32_t, drainage->count) + drainage->count;
    size_t count = 0;
    for (size_t i = drainage->count; i-- > 0;) {
        const uint32_t node = drainage->order[i];
        tracer->flowing[node] =
            drainage->kinds[node] == NODE_LAKE
                ? hydrology->lakes->items[hydrology->lake_of[node]].exit == node
                : tracer->flows[node] >= tracer->least_flow || tracer->feeders[node];
        if (!tracer->flowing[node])
            continue;
        uint32_t *feeder = &tracer->feeders[drainage->receivers[node]];
        if (!*feeder || tracer->flows[node] > tracer->flows[*feeder])
            *feeder = node;
        *--tracer->order = node;
        count++;
    }
    return count;
}

/* Ground is damp as far as it lies close above a stream, even one too small to be a river. */
static const uint8_t *find_damp(struct job *job, const struct tracer *tracer) {
    const struct drainage *drainage = tracer->drainage;
    uint8_t *damp = job_allocate_zeroed(job, patch_size(drainage->patch), 1);
    for (size_t i = 0; i < drainage->count; i++) {
        const uint32_t node = drainage->order[i], receiver = drainage->receivers[node];
        const float rise = kernel_maximum(drainage->heights[node] - drainage->heights[receiver], 0);
        const float away =
            rise / DAMP_HEIGHT + drainage_link_length(drainage, node) / DAMP_DISTANCE;
        const float size = sqrtf(tracer->flows[node]);
        damp[node] =
            (uint8_t)kernel_maximum(255 * size / (size + 1.5F), (float)damp[receiver] / (1 + away));
    }
    return job_keep(job, damp, patch_size(drainage->patch));
}

/* In spacings. */
static struct vector offset_between(const struct drainage *drainage, uint32_t from, uint32_t to) {
    const int32_t width = (int32_t)drainage->patch.width, apart = (int32_t)to - (int32_t)from;
    const int32_t down = (apart > 1) - (apart < -1);
    return (struct vector){(float)(apart - down * width), (float)down};
}

static bool beside_lake(const struct drainage *drainage, uint32_t node) {
    bool beside = false;
    for (size_t direction = 0; direction < DRAINAGE_DIRECTIONS; direction++)
        beside |= drainage->kinds[drainage_neighbour(drainage, node, direction)] == NODE_LAKE;
    return beside;
}

/* On land, a river cuts the lattice's corners and strays a little from its nodes. */
static struct vertex place_vertex(const struct tracer *tracer, uint32_t node) {
    const struct drainage *drainage = tracer->drainage;
    struct vector shift = {0, 0};
    if (drainage->kinds[node] == NODE_LAND) {
        const uint64_t dice = hash_index(drainage->key, node);
        const uint32_t feeder = tracer->feeders[node];
        const struct vector down = offset_between(drainage, node, drainage->receivers[node]);
        const struct vector up = feeder ? offset_between(drainage, node, feeder)
                                        : (struct vector){-down.east, -down.south};
        const float most = beside_lake(drainage, node) ? FARTHEST_BESIDE_LAKE : FARTHEST_FROM_NODE;
        shift.east = (down.east + up.east) / 4 + JITTER * kernel_signed_fraction((uint32_t)dice);
        shift.south =
            (down.south + up.south) / 4 + JITTER * kernel_signed_fraction((uint32_t)(dice >> 32));
        const float scale =
            most / kernel_maximum(sqrtf(shift.east * shift.east + shift.south * shift.south), most);
        shift = (struct vector){shift.east * scale, shift.south * scale};
    }
    const int32_t parts = (int32_t)patch_spacing(drainage->patch) * FEATURE_PARTS;
    const int32_t width = (int32_t)drainage->patch.width;
    return (struct vertex){(int32_t)node % width * parts + (int32_t)(shift.east * (float)parts),
                           (int32_t)node / width * parts + (int32_t)(shift.south * (float)parts),
                           tracer->hydrology->levels[node]};
}

static float find_wall(const struct drainage *drainage, uint32_t node, int32_t level) {
    float highest = 0;
    for (size_t direction = 0; direction < DRAINAGE_DIRECTIONS; direction++)
        highest = kernel_maximum(highest,
                                 drainage->heights[drainage_neighbour(drainage, node, direction)]);
    const float rise = kernel_maximum(highest - (float)level / FEATURE_PARTS, 0);
    return kernel_minimum(0.012F + 1.5F * rise / (float)patch_spacing(drainage->patch), 1);
}

static struct reach start_reach(const struct tracer *tracer, uint32_t node) {
    const struct drainage *drainage = tracer->drainage;
    const uint32_t receiver = drainage->receivers[node], feeder = tracer->feeders[node];
    const uint8_t kind = drainage->kinds[receiver];
    const bool source = !feeder && drainage->kinds[node] == NODE_LAND;
    struct reach reach = {.node = node,
                          .receiver = receiver,
                          .end = kind == NODE_LAND   ? REACH_ENDS_IN_RIVER
                                 : kind == NODE_LAKE ? REACH_ENDS_IN_LAKE
                                                     : REACH_ENDS_IN_SEA,
                          .dice = (uint32_t)hash_index(~drainage->key, node),
                          .from = place_vertex(tracer, node),
                          .to = place_vertex(tracer, receiver),
                          .flow = tracer->flows[node],
                          .fall_end = 1};
    if (kind == NODE_LAKE)
        reach.lake = tracer->hydrology->lakes->items[tracer->hydrology->lake_of[receiver]].node;
    const bool main_stem = kind == NODE_LAND && tracer->feeders[receiver] == node;
    reach.first_width = source ? SOURCE_WIDTH : reach_width_for(reach.flow);
    reach.last_width = reach_width_for(main_stem ? tracer->flows[receiver] : reach.flow);
    reach.last_width *= reach.end == REACH_ENDS_IN_SEA ? MOUTH_FLARE : 1;
    reach.wall = find_wall(drainage, node, reach.from.z);
    return reach;
}

struct river_network rivers_trace(struct job *job, const struct geography *geography,
                                  const struct landscape *landscape,
                                  const struct hydrology *hydrology) {
    const struct drainage *drainage = &landscape->drainage;
    const float density = (float)geography->settings.river_density;
    /* Streams too small to be seen from so far are left out. */
    const float coarseness = (float)(1 << 2 * (drainage->patch.level - GEOGRAPHY_SOLVED_LEVEL));
    struct tracer tracer = {drainage, hydrology,
                            .least_flow = LEAST_FLOW / (density * density) * coarseness *
                                          (coarseness > 1 ? 4.F : 1)};
    gather_rain(job, &landscape->outline, &tracer);
    const size_t count = choose_links(job, &tracer);
    job_spend(job, REACH_WORK * count);

    struct reach *reaches = JOB_ARRAY(job, struct reach, count);
    uint32_t *reach_at = job_allocate_zeroed(job, patch_size(drainage->patch), sizeof *reach_at);
    for (uint32_t node = 0, made = 0; made < count; node++)
        if (tracer.flowing[node]) {
            reaches[made] = start_reach(&tracer, node);
            reach_at[node] = ++made;
        }
    const struct river_draft draft = {drainage, hydrology,     landscape->outline.shore,
                                      reaches,  tracer.order,  count,
                                      reach_at, tracer.feeders};
    meanders_shape(job, &draft);
    if (drainage->patch.level == GEOGRAPHY_SOLVED_LEVEL)
        confluences_level(job, &draft);
    return (struct river_network){job_keep(job, reaches, count * sizeof *reaches), count,
                                  find_damp(job, &tracer)};
}

size_t rivers_seek(const struct river_network *network, size_t node) {
    size_t low = 0, high = network->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (network->reaches[middle].node < node)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void rivers_visit(const struct river_network *network, struct patch patch,
                  const struct window *window, void (*visit)(const struct reach *, void *),
                  void *context) {
    struct window ground = *window; /* with the far edges of its last cells */
    ground.width++;
    ground.height++;
    const struct patch area =
        patch_overlap(patch_pad(patch_under(&ground, patch.level), FARTHEST_NODE), patch);
    for (size_t row = 0; row < area.height; row++) {
        const size_t first = patch_index(patch, area.column, area.row + (int64_t)row);
        for (size_t i = rivers_seek(network, first);
             i < network->count && network->reaches[i].node < first + area.width; i++)
            visit(&network->reaches[i], context);
    }
}
