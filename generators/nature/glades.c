#include "generators/nature/glades.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/model/feature.h"

#define GAIN 0.45
#define LACUNARITY 2.1

/* The octaves' sum n is about normal. The logistic function of n * (a + b n^2) is uniform, for
 * these a and b, which were fitted to its quantiles. */
#define STEEPNESS 8.15
#define TAIL_STEEPNESS 9.0

const char *const glade_pattern_names[] = {"even", "noise", NULL};

struct glades glades_create(const struct glade_settings *settings, uint64_t seed) {
    struct glades glades = {.settings = *settings};
    const uint64_t key = hash_purpose(seed, "glades");
    double wavelength = settings->wavelength * FEATURE_PARTS;
    for (uint64_t i = 0; i < GLADES_OCTAVES; i++) {
        glades.octaves[i] =
            (struct glade_octave){lattice_axis_create(wavelength, 0, hash_index(key, 3 * i)),
                                  lattice_axis_create(wavelength, 0, hash_index(key, 3 * i + 1)),
                                  hash_index(key, 3 * i + 2)};
        wavelength /= LACUNARITY;
    }
    return glades;
}

static double fade(double t) {
    return t * t * t * (t * (6 * t - 15) + 10);
}

static double ramp_at(uint64_t hash, double east, double south) {
    return ((double)(hash >> 48) * 0x1p-15 - 1) * east +
           ((double)(hash >> 32 & 0xffff) * 0x1p-15 - 1) * south;
}

static double gradient_noise(const struct glade_octave *octave, int64_t x, int64_t y) {
    const struct lattice_point column = lattice_locate(&octave->x, x);
    const struct lattice_point row = lattice_locate(&octave->y, y);
    const double east = lattice_fraction_double(column), south = lattice_fraction_double(row);
    double edges[2];
    for (uint64_t j = 0; j < 2; j++) {
        const uint64_t key = hash_index(octave->key, row.cell + j);
        const double west_end = ramp_at(hash_index(key, column.cell), east, south - (double)j);
        const double east_end =
            ramp_at(hash_index(key, column.cell + 1), east - 1, south - (double)j);
        edges[j] = west_end + (east_end - west_end) * fade(east);
    }
    return edges[0] + (edges[1] - edges[0]) * fade(south);
}

double glades_share(const struct glades *glades, int64_t x, int64_t y) {
    const double clearings = glades->settings.clearings;
    if (glades->settings.pattern == GLADES_EVEN)
        return 1;
    double noise = 0;
    for (size_t i = GLADES_OCTAVES; i-- > 0;)
        noise = noise * GAIN + gradient_noise(&glades->octaves[i], x, y);
    const double logit = noise * (STEEPNESS + TAIL_STEEPNESS * noise * noise);
    const double above = 1 / (1 + maths_exp(-logit)) - clearings;
    /* An edge that reached past either end of the uniform range would move the average. */
    const double half_edge =
        glades->settings.softness * (clearings < 0.5 ? clearings : 1 - clearings);
    return above >= half_edge ? 1 : above <= -half_edge ? 0 : 0.5 + 0.5 * above / half_edge;
}
