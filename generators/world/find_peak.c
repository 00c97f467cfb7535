/* A peak is the highest ground for 3 km around, and stands 300 m above the lowest. */
#include "generators/world/find.h"
#include "generators/world/hunt.h"

enum {
    DOMAIN = 6, /* in nodes */
    CLIMB_RADIUS = 16,
    MOST_CLIMBS = 8,
    FARTHEST_CLIMB = 1500, /* in metres, as is the next */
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

/* At step 1 the climb goes on until the top is the middle of its window. */
static void climb(struct hunt *hunt, const struct lead *lead, const void *context) {
    int64_t x = lead->x, y = lead->y, step = 64;
    (void)context;
    hunt->leads_left--;
    for (int climbs = 0; climbs<MOST_CLIMBS; climbs++, step = step> 1 ? step / 4 : 1) {
        const struct window window = hunt_window(x, y, CLIMB_RADIUS, step);
        const struct world_samples samples = hunt_sample(hunt, &window);
        const size_t top = highest_sample(&window, samples.elevation);
        x = window_column_x(&window, top % window.width);
        y = window_row_y(&window, top / window.width);
        if (step == 1 && top == window.width * window.height / 2) {
            if (!hunt_has_near(hunt, x, y, FARTHEST_CLIMB))
                hunt_add_sample(hunt, "peak", &window, &samples, top);
            return;
        }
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
                              continent->y + (int64_t)row * spacing, FARTHEST_CLIMB, NULL);
    hunt_follow(hunt, leads, climb, NULL);
}

void find_peak(struct job *job, const struct search *search, struct feature_list *found) {
    struct hunt hunt = hunt_start(job, search, found);
    hunt_continents(&hunt, visit_peaks);
}
