#include "generators/continent/home.h"

#include "generators/base/memo.h"
#include "generators/continent/outline.h"

#include <float.h>
#include <math.h>

enum { WIDE_SIDE = 46, WIDE_LEVELS_UP = 5, NEAR_RADIUS = 14 };

#define HILLY_UPLIFT 480.F
#define MILD_TEMPERATURE 14.F
#define MILD_MOISTURE 0.6F
#define FAR_ENOUGH_INLAND 0.12F /* of the pitch */

struct home {
    int64_t x, y;
};

static float appeal(const struct geography *geography, const struct outline *outline, size_t node) {
    const float inland = outline->shore[node] / (FAR_ENOUGH_INLAND * (float)geography->pitch);
    return 8 * kernel_minimum(inland, 1) - fabsf(outline->uplift[node] / HILLY_UPLIFT - 1) -
           fabsf(outline->temperature[node] - MILD_TEMPERATURE) / 8 -
           fabsf(outline->moisture[node] - MILD_MOISTURE) * 4;
}

/* Judged with the land as whole and as broken as it can be; all else lies between. */
static struct home choose_among(struct job *job, struct geography geography, struct patch survey) {
    const struct job_mark mark = job_mark(job);
    const struct outline whole = outline_sample(job, &geography, survey);
    geography.settings.islands = 1;
    const struct outline broken = outline_sample(job, &geography, survey);
    size_t best = 0;
    float most = -FLT_MAX;
    for (size_t node = 0; node < patch_size(survey); node++) {
        const float own =
            kernel_minimum(appeal(&geography, &whole, node), appeal(&geography, &broken, node));
        best = own > most ? node : best;
        most = kernel_maximum(own, most);
    }
    job_rewind(job, mark);
    const struct window window = patch_window(survey);
    return (struct home){window_column_x(&window, best % survey.width),
                         window_row_y(&window, best / survey.width)};
}

/* A wide survey finds the country, but is too coarse to see its coasts. */
static const void *choose_home(struct job *job, const void *context) {
    const struct geography *geography = context;
    const struct patch wide = {0, 0, WIDE_SIDE, WIDE_SIDE,
                               geography->outline_level + WIDE_LEVELS_UP};
    const struct home country = choose_among(job, *geography, wide);
    const struct patch middle =
        patch_under(&(struct window){country.x, country.y, 1, 1, 1}, geography->outline_level);
    const struct home home = choose_among(job, *geography, patch_pad(middle, NEAR_RADIUS));
    return job_copy(job, &home, sizeof home);
}

struct geography home_settle(struct job *job, const struct geography_settings *settings,
                             uint64_t seed) {
    /* What is inland when land is scarce is so under all other settings. */
    const struct geography_settings scarce = {.land = 0.1,
                                              .continent_size = settings->continent_size,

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
