/* One axis of a noise lattice: from a position in units to a cell and a fraction within it.
 *
 * Positions are scaled in 64.64-bit fixed point, so the fraction is as fine at 2^40 as at the
 * origin, and is the same whichever window asks. */
#pragma once

#include <stdint.h>

__extension__ typedef unsigned __int128 lattice_fixed;

struct lattice_axis {
    lattice_fixed frequency; /* cells a unit */
    lattice_fixed offset;    /* in cells */
    int64_t period;          /* in units; 0 if the axis does not repeat */
    int32_t period_cells;
};

struct lattice_point {
    uint64_t cell;     /* wraps around; below period_cells on an axis that repeats */
    uint64_t fraction; /* in 2^-64 of a cell */
};

/* With a period, the wavelength becomes the nearest that divides it. `offset` is in 2^-64 cells. */
struct lattice_axis lattice_axis_create(double wavelength, int64_t period, uint64_t offset);

double lattice_cells_per_unit(const struct lattice_axis *axis);

static inline struct lattice_point lattice_locate(const struct lattice_axis *axis, int64_t units) {
    if (axis->period) {
        units %= axis->period;
        units += units < 0 ? axis->period : 0;
    }
    const lattice_fixed position = (lattice_fixed)units * axis->frequency + axis->offset;
    const uint64_t cell = (uint64_t)(position >> 64);
    return (struct lattice_point){axis->period ? cell % (uint64_t)axis->period_cells : cell,
                                  (uint64_t)position};
}

/* For a position between whole units, on an axis that does not repeat. */
struct lattice_point lattice_locate_real(const struct lattice_axis *axis, double units);

/* Both are below 1. */

static inline float lattice_fraction_float(struct lattice_point point) {
    return (float)(int32_t)(point.fraction >> 40) * 0x1p-24F;
}

static inline double lattice_fraction_double(struct lattice_point point) {
    return (double)(int64_t)(point.fraction >> 11) * 0x1p-53;
}
