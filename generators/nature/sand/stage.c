#include "generators/nature/sand/stage.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"

#include <math.h>

enum { BEAM_WORK = 5, COLUMN_WORK = 40 };

#define LEAST_REACH 0.6 /* of a beam, in cells */
#define LONG_WAVE 0.021 /* radians a unit */
#define SHORT_WAVE 0.057
#define SHORT_SHARE 0.4

static struct spot cell_size(const struct stage *stage) {
    return (struct spot){STAGE_WIDTH / (double)stage->cells->width,
                         STAGE_HEIGHT / (double)stage->cells->height};
}

/* The first of `count` cells whose centre is not before the position, which is in cells. */
static size_t cell_from(double position, size_t count) {
    return (size_t)maths_clamp(ceil(position - 0.5), 0, (double)count);
}

static uint8_t *row_of(const struct stage *stage, size_t y) {
    return (uint8_t *)stage->cells->samples.data + y * stage->cells->width;
}

double stage_draw(struct stage *stage, double low, double high) {
    return low + (high - low) * hash_fraction(hash_index(stage->key, stage->draws++));
}

void stage_taper(const struct stage *stage, struct taper taper, enum material material) {
    const struct spot size = cell_size(stage);
    const size_t width = stage->cells->width, height = stage->cells->height;
    const size_t bottom = cell_from(taper.bottom / size.y, height);
    for (size_t y = cell_from(taper.top / size.y, height); y < bottom; y++) {
        const double share = (((double)y + 0.5) * size.y - taper.top) / (taper.bottom - taper.top);
        const double reach = taper.top_reach + (taper.bottom_reach - taper.top_reach) * share;
        const size_t first = cell_from((taper.x - reach) / size.x, width);
        const size_t end = cell_from((taper.x + reach) / size.x, width);
        job_spend(stage->job, 1 + (end - first) / 4);
        for (size_t x = first; x < end; x++)
            row_of(stage, y)[x] = (uint8_t)material;
    }
}

/* Works in beam radii, which differ between the axes only where a cell is too large for them. */
void stage_beam(const struct stage *stage, struct spot from, struct spot to, double thickness,
                enum material material) {
    const struct spot size = cell_size(stage);
    const size_t width = stage->cells->width, height = stage->cells->height;
    const struct spot reach = {maths_clamp(thickness / 2, LEAST_REACH * size.x, INFINITY),
                               maths_clamp(thickness / 2, LEAST_REACH * size.y, INFINITY)};
    const struct spot along = {(to.x - from.x) / reach.x, (to.y - from.y) / reach.y};
    const struct spot middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    const struct spot half = {fabs(to.x - middle.x) + reach.x, fabs(to.y - middle.y) + reach.y};
    const double square = along.x * along.x + along.y * along.y;
    const size_t first = cell_from((middle.x - half.x) / size.x, width);
    const size_t end = cell_from((middle.x + half.x) / size.x, width);
    const size_t bottom = cell_from((middle.y + half.y) / size.y, height);
    for (size_t y = cell_from((middle.y - half.y) / size.y, height); y < bottom; y++) {
        job_spend(stage->job, BEAM_WORK * (end - first));
        for (size_t x = first; x < end; x++) {
            const double u = (((double)x + 0.5) * size.x - from.x) / reach.x;
            const double v = (((double)y + 0.5) * size.y - from.y) / reach.y;
            const double t =
                square > 0 ? maths_clamp((u * along.x + v * along.y) / square, 0, 1) : 0;
            if ((u - t * along.x) * (u - t * along.x) + (v - t * along.y) * (v - t * along.y) <= 1)
                row_of(stage, y)[x] = (uint8_t)material;
        }
    }
}

double stage_hills_at(const struct hills *hills, double x) {
    return hills->level +
           hills->swell * (maths_sin(LONG_WAVE * x + hills->phases[0]) +
                           SHORT_SHARE * maths_sin(SHORT_WAVE * x + hills->phases[1]));
}

void stage_hills(const struct stage *stage, const struct hills *hills, enum material material) {
    const struct spot size = cell_size(stage);
    const size_t height = stage->cells->height;
    for (size_t x = 0; x < stage->cells->width; x++) {
        const size_t top =
            cell_from(stage_hills_at(hills, ((double)x + 0.5) * size.x) / size.y, height);
        job_spend(stage->job, COLUMN_WORK + height - top);
        for (size_t y = top; y < height; y++)
            row_of(stage, y)[x] = (uint8_t)material;
    }
}

void stage_flood(const struct stage *stage, double level, enum material material) {
    const size_t width = stage->cells->width, height = stage->cells->height;
    for (size_t y = cell_from(level / cell_size(stage).y, height); y < height; y++) {
        job_spend(stage->job, width);
        for (uint8_t *id = row_of(stage, y); id < row_of(stage, y) + width; id++)
            *id = *id == AIR ? (uint8_t)material : *id;
    }
}
