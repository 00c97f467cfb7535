#include "generators/algo/lattice.h"

#include "generators/base/maths.h"

#include <math.h>

/* Keeps a cell's number, even once displaced, within an int32_t. */
#define MOST_PERIOD_CELLS 0x1p29

static lattice_fixed fixed_from_double(double cells) {
    const double whole = floor(cells);
    return (lattice_fixed)(uint64_t)whole << 64 | (uint64_t)((cells - whole) * 0x1p64);
}

struct lattice_axis lattice_axis_create(double wavelength, int64_t period, uint64_t offset) {
    struct lattice_axis axis = {.offset = offset, .period = period};
    if (period) {
        const double cells = floor((double)period / wavelength + 0.5);
        axis.period_cells = (int32_t)maths_clamp(cells, 1, MOST_PERIOD_CELLS);
        axis.frequency = ((lattice_fixed)axis.period_cells << 64) / (lattice_fixed)period;
    } else {
        axis.frequency = fixed_from_double(1 / wavelength);
    }
    return axis;
}

double lattice_cells_per_unit(const struct lattice_axis *axis) {
    return (double)(uint64_t)(axis->frequency >> 64) + (double)(uint64_t)axis->frequency * 0x1p-64;
}

struct lattice_point lattice_locate_real(const struct lattice_axis *axis, double units) {
    const double whole = floor(units);
    struct lattice_axis shifted = *axis;
    shifted.offset += fixed_from_double((units - whole) * lattice_cells_per_unit(axis));
    return lattice_locate(&shifted, (int64_t)whole);
}
