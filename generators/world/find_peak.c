/* A peak is the highest ground for 3 km around, and stands 300 m above the lowest. */
#include "generators/world/find.h"

#include <inttypes.h>

enum {
    DOMAIN = 6, /* in nodes */
    SURVEY_STEP = 32,
    SURVEY_RADIUS = 120, /* in samples, as is the next */
    CLIMB_RADIUS = 24,
    MOST_CLIMBS = 8,
    FARTHEST_CLIMB = 800, /* along each axis, in metres, as is the next */
    LEAST_RISE = 300,
};

static bool is_peak(const struct continent *continent, size_t column, size_t row) {
    const struct patch patch = continent->patch;
    const float height = continent->heights[row * patch.width + column];
    float lowest = height;
    /* Nearest first: most nodes fail at once. */
    for (size_t radius = 1; radius <= DOMAIN; radius += DOMAIN - 1)
        for (size_t j = row - size_minimum(row, radius); j <= row + radius && j < patch.height; j++)
            for (size_t i = column - size_minimum(column, radius);
                 i <= column + radius && i < patch.width; i++) {
                if (continent->heights[j * patch.width + i] > height)
                    return false;
                lowest = kernel_minimum(lowest, continent->heights[j * patch.width + i]);
            }
    return height - lowest >= LEAST_RISE;
}

static size_t highest_sample(const struct window *window, const float *elevation) {
    size_t highest = window->width * window->height / 2;
    for (size_t i = 0; i < window->width * window->height; i++)
        highest = elevation[i] > elevation[highest] ? i : highest;
    return highest;
}

/* The first view takes in the whole domain, where finer levels may have raised a rival. At step 1
 * the climb goes on until the top is the middle of its window. */
static void climb(struct hunt *hunt, const struct lead *lead, const void *context) {
    struct window window = hunt_window(lead->x, lead->y, SURVEY_RADIUS, SURVEY_STEP);
    (void)context;
    hunt->leads_left--;
    for (int climbs = 0; climbs < MOST_CLIMBS; climbs++) {
        const struct world_samples samples = hunt_sample(hunt, &window);
        const size_t top = highest_sample(&window, samples.elevation);
        const int64_t x = window_column_x(&window, top % window.width);
        const int64_t y = window_row_y(&window, top / window.width);
        if (integer_maximum(imaxabs(x - lead->x), imaxabs(y - lead->y)) > FARTHEST_CLIMB)
            return;
        if (window.step == 1 && top == window.width * window.height / 2) {
            if (!hunt_has_near(hunt, x, y, 2 * FARTHEST_CLIMB))
                hunt_add_sample(hunt, "peak", &window, &samples, top);
            return;
        }
        window = hunt_window(x, y, CLIMB_RADIUS, integer_maximum(window.step / 4, 1));
    }
}

static void visit_peaks(struct hunt *hunt, const struct continent *continent) {
    const struct patch patch = continent->patch;
    const int64_t spacing = patch_spacing(patch);
    const size_t most = patch_size(patch) / (DOMAIN * DOMAIN);
    struct lead_list leads = {JOB_ARRAY(hunt->job, struct lead, most), 0};
    job_spend(hunt->job, 4 * patch_size(patch));
    for (size_t row = 0; row < patch.height; row++)
        for (size_t column = 0; column < patch.width && leads.count < most; column++)
            if (continent->heights[row * patch.width + column] >= LEAST_RISE &&
                is_peak(continent, column, row))
                leads.items[leads.count++] =
                    hunt_lead(hunt, continent->x + (int64_t)column * spacing,
                              continent->y + (int64_t)row * spacing, 1.5 * FARTHEST_CLIMB, NULL);
    hunt_follow(hunt, leads, climb, NULL);
}

void find_peak(struct job *job, const struct search *search, struct feature_list *found) {
    struct hunt hunt = hunt_start(job, search, found);
    hunt_continents(&hunt, visit_peaks);
}
