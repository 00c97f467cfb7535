#include "generators/continent/geography.h"

#include "generators/base/hash.h"
#include "generators/base/integers.h"

#define PITCH_PER_CONTINENT 0.9
enum { LEAST_OUTLINE_NODES_PER_PITCH = 32 };

static struct refinement_keys derive_keys(uint64_t seed) {
    return (struct refinement_keys){.shore = hash_purpose(seed, "shore"),
                                    .uplift = hash_purpose(seed, "uplift"),
                                    .warm = hash_purpose(seed, "warm"),
                                    .wet = hash_purpose(seed, "wet"),
                                    .east = hash_purpose(seed, "east"),
                                    .south = hash_purpose(seed, "south"),
                                    .bumps = hash_purpose(seed, "bumps")};
}

struct geography geography_create(const struct geography_settings *settings, uint64_t seed) {
    struct geography geography = {.settings = *settings,
                                  .seed = seed,
                                  .keys = derive_keys(seed),
                                  .pitch = PITCH_PER_CONTINENT * settings->continent_size,
                                  .outline_level = GEOGRAPHY_SOLVED_LEVEL};
    while ((2 << geography.outline_level) * LEAST_OUTLINE_NODES_PER_PITCH <= geography.pitch)
        geography.outline_level++;
    return geography;
}

void geography_start_key(const struct geography *geography, const char *memo,
                         struct digester *digester) {
    const struct geography_settings *settings = &geography->settings;
    const double numbers[] = {settings->land,          settings->continent_size,
                              settings->islands,       settings->mountains,
                              settings->erosion,       settings->moisture,
                              settings->wind,          settings->climate_variety,
                              settings->river_density, settings->lake_density};
    digester_start(digester);
    digester_add_text(digester, memo);
    digester_add_integer(digester, (int64_t)geography->seed);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        digester_add_number(digester, numbers[i]);
}
