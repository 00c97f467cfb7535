#include "generators/continent/drainage.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"
#include "generators/continent/geography.h"

#include <math.h>
#include <string.h>

enum { NODE_WORK = 50, FEWEST_BUCKETS = 512, MOST_BUCKETS = 32768 };
enum { NO_NODE = 0 }; /* a corner of the rim, so never land */

/* Higher than any ground: what a node shows as its height until the flood has passed it. */
#define UNREACHED 1e9F
#define WAITING 2e9F /* land that is not even queued */

struct flood {
    struct drainage *drainage;
    int32_t offsets[DRAINAGE_DIRECTIONS];
    float *passed;     /* heights, of the nodes that water may drain to so far */
    uint32_t *next;    /* in a node's queue */
    uint32_t *buckets; /* the first of each */
    uint64_t *filled;  /* a bit for each bucket that is not empty */
    size_t bucket_count;
    size_t lowest;     /* no bucket before it is filled */
    size_t high_water; /* the highest that has been reached */
    float buckets_per_root;
};

struct drainage drainage_create(struct job *job, struct patch patch, uint64_t key) {
    struct drainage drainage = {.patch = patch, .key = hash_index(key, (uint64_t)patch.level)};
    drainage.kinds = JOB_ARRAY(job, uint8_t, patch_size(patch));
    drainage.heights = patch_allocate(job, patch);
    drainage.order = JOB_ARRAY(job, uint32_t, patch_size(patch));
    drainage.receivers = JOB_ARRAY(job, uint32_t, patch_size(patch));
    drainage.hollow = JOB_ARRAY(job, uint8_t, patch_size(patch));
    return drainage;
}

/* Buckets go by the root of the height, since low plains need the finest. What lies below the high
 * water is a hollow. It comes first, so it fills from a single point of its rim, and lowest first,
 * so its way out follows its valleys and not a straight line. */
static inline void enqueue(struct flood *flood, uint32_t node, uint32_t from) {
    struct drainage *drainage = flood->drainage;
    const size_t bucket =
        size_minimum((size_t)(sqrtf(drainage->heights[node]) * flood->buckets_per_root),
                     flood->bucket_count - 1);
    flood->passed[node] = UNREACHED;
    drainage->receivers[node] = from;
    drainage->hollow[node] = bucket < flood->high_water;
    flood->next[node] = flood->buckets[bucket];
    flood->buckets[bucket] = node;
    flood->filled[bucket / 64] |= UINT64_C(1) << bucket % 64;
    flood->lowest = size_minimum(flood->lowest, bucket);
}

static uint32_t dequeue(struct flood *flood) {
    size_t word = flood->lowest / 64;
    while (!flood->filled[word])
        if (++word * 64 >= flood->bucket_count)
            return NO_NODE;
    const size_t bucket = flood->lowest = word * 64 + (size_t)__builtin_ctzll(flood->filled[word]);
    const uint32_t node = flood->buckets[bucket];
    flood->buckets[bucket] = flood->next[node];
    flood->filled[word] ^= (uint64_t)(flood->next[node] == NO_NODE) << bucket % 64;
    flood->high_water = size_maximum(flood->high_water, bucket);
    /* The flood leaps all over the land, so nothing that it reads is near in the cache. */
    const struct drainage *drainage = flood->drainage;
    const uint32_t following = flood->next[node] ? flood->next[node] : node;
    __builtin_prefetch(&flood->next[following]);
    for (size_t above = following - drainage->patch.width, row = 0; row < 3; row++) {
        __builtin_prefetch(&flood->passed[above + row * drainage->patch.width]);
        __builtin_prefetch(&drainage->heights[above + row * drainage->patch.width]);
        __builtin_prefetch(&drainage->receivers[above + row * drainage->patch.width]);
    }
    return node;
}

/* The steepest way down, with each way's slope weighted at random: always taking the very steepest
 * would line valleys up with the lattice. */
static uint32_t steepest_way(const struct flood *flood, uint32_t node) {
    const struct drainage *drainage = flood->drainage;
    const uint64_t dice = hash_mix(drainage->key + node);
    const float height = drainage->heights[node];
    int32_t steepest = 0;
#pragma GCC unroll 8
    for (int32_t direction = 0; direction < DRAINAGE_DIRECTIONS; direction++) {
        const float drop = height - flood->passed[node + (uint32_t)flood->offsets[direction]];
        const float weight = (float)(96 + (int32_t)(dice >> 8 * direction & 255));
        const int32_t slope = kernel_tag(drop * weight * (direction % 2 ? 0.7071F : 1), direction);
        steepest = slope > steepest ? slope : steepest;
    }
    return steepest > KERNEL_TAG_MASK ? node + (uint32_t)flood->offsets[steepest & KERNEL_TAG_MASK]
                                      : drainage->receivers[node];
}

/* If a diagonal would cross a link, the node joins that link's lower end instead. */
static uint32_t avoid_crossing(const struct flood *flood, uint32_t node, uint32_t way) {
    const struct drainage *drainage = flood->drainage;
    const uint32_t width = (uint32_t)drainage->patch.width;
    const uint32_t above_or_below = way > node ? node + width : node - width;
    const uint32_t beside = node + way - above_or_below;
    if (beside + 1 != node && beside != node + 1)
        return way;
    if (flood->passed[beside] < UNREACHED && drainage->receivers[beside] == above_or_below)
        return above_or_below;
    if (flood->passed[above_or_below] < UNREACHED && drainage->receivers[above_or_below] == beside)
        return beside;
    return way;
}

/* A bit for each direction in which the flood shows that height or more. */
static unsigned neighbours_showing(const struct flood *flood, uint32_t node, float height) {
    unsigned directions = 0;
#pragma GCC unroll 8
    for (size_t direction = 0; direction < DRAINAGE_DIRECTIONS; direction++)
        directions |=
            (unsigned)(flood->passed[node + (uint32_t)flood->offsets[direction]] >= height)
            << direction;
    return directions;
}

/* By land: a quick way to pass over nearly all of it. */
static bool is_surrounded(const struct drainage *drainage, uint32_t node) {
    static const uint8_t land[3] = {NODE_LAND, NODE_LAND, NODE_LAND};
    const uint8_t *west = drainage->kinds + node - 1;
    return memcmp(west - drainage->patch.width, land, 3) == 0 && memcmp(west, land, 3) == 0 &&
           memcmp(west + drainage->patch.width, land, 3) == 0;
}

static void start_at_coast(struct flood *flood) {
    static const float shown[] = {
        [NODE_FOREIGN] = UNREACHED, [NODE_LAND] = WAITING, [NODE_DROWNED] = 0};
    struct drainage *drainage = flood->drainage;
    const size_t size = patch_size(drainage->patch);
    for (size_t node = 0; node < size; node++)
        flood->passed[node] = shown[drainage->kinds[node]];
    memset(drainage->receivers, 0, size * sizeof *drainage->receivers);
    memset(drainage->hollow, 0, size);
    for (uint32_t node = 0; node < size; node++) {
        const unsigned sea = drainage->kinds[node] == NODE_LAND && !is_surrounded(drainage, node)
                                 ? 255 ^ neighbours_showing(flood, node, UNREACHED)
                                 : 0;
        if (sea)
            enqueue(flood, node, node + (uint32_t)flood->offsets[__builtin_ctz(sea)]);
    }
}

static struct flood create_flood(struct job *job, struct drainage *drainage) {
    const size_t size = patch_size(drainage->patch);
    struct flood flood = {.drainage = drainage,
                          .bucket_count = size_minimum(FEWEST_BUCKETS + size / 4, MOST_BUCKETS)};
    flood.buckets_per_root = (float)flood.bucket_count / sqrtf(GEOGRAPHY_HEIGHT_LIMIT);
    flood.passed = patch_allocate(job, drainage->patch);
    flood.next = JOB_ARRAY(job, uint32_t, size);
    flood.buckets = job_allocate_zeroed(job, flood.bucket_count, sizeof *flood.buckets);
    flood.filled =
        job_allocate_zeroed(job, size_divide_up(flood.bucket_count, 64), sizeof *flood.filled);
    for (size_t direction = 0; direction < DRAINAGE_DIRECTIONS; direction++)
        flood.offsets[direction] = (int32_t)drainage_neighbour(drainage, 0, direction);
    return flood;
}

void drainage_route(struct job *job, struct drainage *drainage) {
    const struct job_mark mark = job_mark(job);
    struct flood flood = create_flood(job, drainage);
    start_at_coast(&flood);
    drainage->count = 0;
    for (uint32_t node; (node = dequeue(&flood)) != NO_NODE;) {
        drainage->receivers[node] = avoid_crossing(&flood, node, steepest_way(&flood, node));
        drainage->order[drainage->count++] = node;
        flood.passed[node] = drainage->heights[node];
        for (unsigned waiting = neighbours_showing(&flood, node, WAITING); waiting;
             waiting &= waiting - 1)
            enqueue(&flood, node + (uint32_t)flood.offsets[__builtin_ctz(waiting)], node);
    }
    job_rewind(job, mark);
    job_spend(job, NODE_WORK * drainage->count);
}

void drainage_accumulate(const struct drainage *drainage, float *amounts) {
    for (size_t i = drainage->count; i-- > 0;)
        amounts[drainage->receivers[drainage->order[i]]] += amounts[drainage->order[i]];
}

void drainage_find_areas(const struct drainage *drainage, float *areas) {
    const float spacing = (float)patch_spacing(drainage->patch);
    for (size_t node = 0; node < patch_size(drainage->patch); node++)
        areas[node] = spacing * spacing;
    drainage_accumulate(drainage, areas);
}

size_t drainage_spread(const struct drainage *drainage, uint8_t *labels, uint32_t seed,
                       uint8_t label, uint32_t *members) {
    const uint8_t present = labels[seed];
    size_t count = 0;
    labels[seed] = label;
    members[count++] = seed;
    for (size_t next = 0; next < count; next++)
        for (size_t direction = 0; direction < DRAINAGE_DIRECTIONS; direction++) {
            const uint32_t neighbour = drainage_neighbour(drainage, members[next], direction);
            if (labels[neighbour] == present) {
                labels[neighbour] = label;
                members[count++] = neighbour;
            }
        }
    return count;
}
