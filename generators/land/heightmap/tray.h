/* A tray of ground, in whole grains of material, so that moving it about loses none. */
#pragma once

#include "generators/land/heightmap/subdivide.h"

enum { TRAY_CENTIMETRES = 100 }; /* in a metre, which is the side of a cell */

struct tray {
    int32_t *cells; /* row by row: the grains above the floor */
    size_t width, height;
    int32_t grains_a_centimetre;
    int32_t ceiling, sea_level; /* in grains */
};

/* In centimetres above the floor. */
struct tray_levels {
    int32_t ceiling, sea;
};

/* Stretches the ground from floor to ceiling, in whole centimetres. An island falls to the floor at
 * each edge of a side that is longer than one cell. */
struct tray tray_from(struct job *job, struct subdivision subdivision, uint64_t key, size_t width,
                      size_t height, struct tray_levels levels, bool island);

struct tray tray_copy(struct job *job, const struct tray *tray);

int64_t tray_total(struct job *job, const struct tray *tray);

/* Brings each cell to whole centimetres between floor and ceiling. What that takes from one cell or
 * gives it is carried on to the next. */
void tray_settle(struct job *job, const struct tray *tray);

static inline int32_t *tray_row(const struct tray *tray, size_t row) {
    return tray->cells + row * tray->width;
}
