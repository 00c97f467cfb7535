#include "generators/land/heightmap/rain.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"
#include "generators/land/heightmap/silt.h"
#include "generators/land/heightmap/talus.h"

#include <math.h>
#include <string.h>

#define ERODIBILITY 0.6F
/* Ground that drains fewer cells than about this is a hillside, and has no gullies. */
#define HILLSIDE_AREA 20.F
#define HARDNESS_SPREAD 0.3F /* how much one cell's rock differs from the next's */
#define CREEP 0.3F           /* which takes the steps out of a stream's banks */

enum { FLOODS = 3, FLOOD_WORK = RAIN_CELL_WORK / FLOODS, CELLS_A_BATCH = 4096 };
enum { WORD = 64, BANDS = WORD * WORD };
enum { WAYS = 8, LEAST_FAVOUR = 48 }; /* a slope counts this many times, and up to 255 more */
enum { DRY, AT_RIM, FLOODED };

static const struct {
    int x, y;
    float nearness;
} ways[WAYS] = {{1, 0, 1},        {0, 1, 1},         {-1, 0, 1},         {0, -1, 1},
                {1, 1, 0.70711F}, {-1, 1, 0.70711F}, {-1, -1, 0.70711F}, {1, -1, 0.70711F}};

/* The rim, as a stack of cells for each narrow band of heights. Bits mark those that are not empty,
 * so the lowest is found in constant time, and a flood's cost is linear. */
struct rim {
    uint64_t words, bands[WORD];
    uint32_t *tops, *below;
    float bands_a_grain;
};

static void push(struct rim *rim, uint32_t cell, int32_t height) {
    const size_t band = (size_t)kernel_clamp((float)height * rim->bands_a_grain, 0, BANDS - 1);
    const uint64_t bit = UINT64_C(1) << band % WORD;
    rim->below[cell] = rim->bands[band / WORD] & bit ? rim->tops[band] : cell;
    rim->tops[band] = cell;
    rim->bands[band / WORD] |= bit;
    rim->words |= UINT64_C(1) << band / WORD;
}

static uint32_t pop(struct rim *rim) {
    const size_t word = (size_t)__builtin_ctzll(rim->words);
    const size_t band = word * WORD + (size_t)__builtin_ctzll(rim->bands[word]);
    const uint32_t cell = rim->tops[band];
    rim->tops[band] = rim->below[cell];
    if (rim->below[cell] == cell)
        rim->bands[word] &= rim->bands[word] - 1;
    if (!rim->bands[word])
        rim->words &= rim->words - 1;
    return cell;
}

struct flood {
    const struct tray *fresh, *tray;
    size_t count;
    uint32_t outlet;
    struct rim rim;
    uint8_t *states;
    uint32_t *order;     /* the cells as it reached them */
    uint32_t *receivers; /* what each drains to; once a cell is off the rim, its link is free */
    float *powers;       /* of the stream in each cell */
};

/* Toward a bed that is already cut, and never below the sea. */
static void cut(const struct flood *flood, size_t cell, int32_t bed, float nearness) {
    const int32_t base = (int32_t)integer_maximum(bed, flood->tray->sea_level);
    const float above = (float)(flood->fresh->cells[cell] - base);
    const int32_t left = base + (int32_t)(above / (1 + flood->powers[cell] * nearness));
    flood->tray->cells[cell] = (int32_t)integer_minimum(flood->tray->cells[cell], left);
}

/* Returns the steepest of the neighbours that were flooded before it, even if that is uphill. The
 * hash tips the choice, or streams would run straight over even ground. */
static uint32_t flood_cell(struct flood *flood, uint32_t cell, uint64_t hash) {
    const struct tray *tray = flood->tray;
    const size_t row = cell / (uint32_t)tray->width, column = cell - row * tray->width;
    const int32_t height = tray->cells[cell];
    uint32_t receiver = cell;
    float steepest = -INFINITY;
    flood->states[cell] = FLOODED;
    for (size_t way = 0; way < WAYS; way++, hash >>= 8) {
        const size_t x = column + (size_t)ways[way].x, y = row + (size_t)ways[way].y;
        if (x >= tray->width || y >= tray->height)
            continue;
        const uint32_t other = (uint32_t)(y * tray->width + x);
        if (flood->states[other] == FLOODED) {
            const float slope = (float)(height - tray->cells[other]) * ways[way].nearness *
                                (float)(LEAST_FAVOUR + (hash & UINT8_MAX));
            receiver = slope > steepest ? other : receiver;
            steepest = kernel_maximum(steepest, slope);
            continue;
        }
        cut(flood, other, height, ways[way].nearness);
        if (flood->states[other] == DRY)
            push(&flood->rim, other, tray->cells[other]);
        flood->states[other] = AT_RIM;
    }
    return receiver;
}

static void run_flood(struct job *job, struct flood *flood, uint64_t key) {
    memcpy(flood->tray->cells, flood->fresh->cells, flood->count * sizeof(int32_t));
    memset(flood->states, DRY, flood->count);
    push(&flood->rim, flood->outlet, 0);
    for (size_t i = 0; i < flood->count; i++) {
        if (i % CELLS_A_BATCH == 0)
            job_spend(job, FLOOD_WORK * size_minimum(CELLS_A_BATCH, flood->count - i));
        const uint32_t cell = flood->order[i] = pop(&flood->rim);
        flood->receivers[cell] = flood_cell(flood, cell, hash_mix(key + cell));
    }
}

/* From the areas that drained through each cell in the last flood. */
static void find_powers(const struct flood *flood, uint64_t key, float rain) {
    float *areas = memset(flood->powers, 0, flood->count * sizeof(float));
    for (size_t i = flood->count - 1; i > 0; i--)
        areas[flood->receivers[flood->order[i]]] += areas[flood->order[i]] + 1;
    for (size_t cell = 0; cell < flood->count; cell++) {
        const float softness =
            1 + HARDNESS_SPREAD * kernel_signed_fraction(kernel_hash((uint32_t)(key + cell)));
        flood->powers[cell] = ERODIBILITY * rain * softness * sqrtf(areas[cell] + HILLSIDE_AREA);
    }
}

static uint32_t lowest_cell(const struct tray *tray) {
    uint32_t lowest = 0;
    for (uint32_t cell = 1; cell < tray->width * tray->height; cell++)
        lowest = tray->cells[cell] < tray->cells[lowest] ? cell : lowest;
    return lowest;
}

static void carve(struct job *job, const struct tray *fresh, const struct tray *tray, uint64_t key,
                  float rain) {
    const struct job_mark mark = job_mark(job);
    const size_t count = tray->width * tray->height;
    struct flood flood = {fresh, tray, count, lowest_cell(fresh),
                          .rim.bands_a_grain = BANDS / ((float)tray->ceiling + 1)};
    flood.rim.tops = JOB_ARRAY(job, uint32_t, BANDS);
    flood.rim.below = flood.receivers = JOB_ARRAY(job, uint32_t, count);
    flood.states = JOB_ARRAY(job, uint8_t, count);
    flood.order = JOB_ARRAY(job, uint32_t, count);
    flood.powers = job_allocate_zeroed(job, count, sizeof(float));
    for (uint64_t i = 0; i < FLOODS; i++) {
        if (i > 0)
            find_powers(&flood, key, rain);
        run_flood(job, &flood, hash_index(key, i));
    }
    job_rewind(job, mark);
}

struct tray rain_erode(struct job *job, const struct tray *fresh, uint64_t key, double rain) {
    const struct tray tray = tray_copy(job, fresh);
    carve(job, fresh, &tray, key, (float)rain);
    talus_slide(job, &tray, 0, CREEP, 1);
    silt_lay(job, &tray, tray_total(job, fresh) - tray_total(job, &tray));
    return tray;
}
