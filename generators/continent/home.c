#include "generators/continent/home.h"

#include "generators/base/memo.h"
#include "generators/continent/outline.h"

#include <math.h>

enum { SURVEY_SIDE = 56, SURVEY_LEVELS_UP = 5 };

#define HILLY_UPLIFT 900.F
#define MILD_TEMPERATURE 14.F
#define MILD_MOISTURE 0.6F
#define FAR_ENOUGH_INLAND 0.2F /* of the pitch */

struct home {
    int64_t x, y;
};

static float appeal(const struct geography *geography, const struct outline *outline, size_t node) {
    const float inland = outline->shore[node] / (FAR_ENOUGH_INLAND * (float)geography->pitch);
    return 8 * kernel_minimum(inland, 1) - fabsf(outline->uplift[node] / HILLY_UPLIFT - 1) -
           fabsf(outline->temperature[node] - MILD_TEMPERATURE) / 8 -
           fabsf(outline->moisture[node] - MILD_MOISTURE) * 4;
}

static const void *choose_home(struct job *job, const void *context) {
    const struct geography *geography = context;
    const struct job_mark mark = job_mark(job);
    const struct patch survey = {0, 0, SURVEY_SIDE, SURVEY_SIDE,
                                 geography->outline_level + SURVEY_LEVELS_UP};
    const struct outline outline = outline_sample(job, geography, survey);
    size_t best = 0;
    for (size_t node = 1; node < patch_size(survey); node++)
        if (appeal(geography, &outline, node) > appeal(geography, &outline, best))
            best = node;
    job_rewind(job, mark);
    const struct home home = {(int64_t)(best % SURVEY_SIDE) * patch_spacing(survey),
                              (int64_t)(best / SURVEY_SIDE) * patch_spacing(survey)};
    return job_copy(job, &home, sizeof home);
}

struct geography home_settle(struct job *job, const struct geography_settings *settings,
                             uint64_t seed) {
    /* What is inland when land is scarce and broken is so under all other settings. */
    const struct geography_settings scarce = {.land = 0.1,
                                              .continent_size = settings->continent_size,
                                              .islands = 0.5,
                                              .mountains = 0.5,
                                              .moisture = MILD_MOISTURE,
                                              .temperature = MILD_TEMPERATURE,
                                              .climate_variety = 1};
    const struct geography unmoved = geography_create(&scarce, seed);
    struct digester digester;
    geography_start_key(&unmoved, "home", &digester);
    const struct digest key = digester_finish(&digester);
    const struct home *home = memo_get(job, &key, choose_home, &unmoved);

    struct geography geography = geography_create(settings, seed);
    geography.home_x = home->x;
    geography.home_y = home->y;
    return geography;
}
