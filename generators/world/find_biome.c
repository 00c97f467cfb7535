/* A biome is looked for in ever wider and coarser windows, and each sighting is followed down to
 * step 1. A patch smaller than a window's step may be missed, so what is found is near, but not
 * always the very nearest. */
#include "generators/world/find.h"

#include <math.h>

enum {
    SCAN_RADIUS = 64,
    ZOOM = 4, /* from each step to the next */
    WIDEST_STEP = 65536,
    WIDEST_FRESH_WATER_STEP = 16, /* beyond it streams vanish, and their features are asked */
    LAKE_SIGHTING_STEP = 1024,    /* from its middle, so coarse a start finds its near shore */
    SPARE_REACHES = 12,
    CLOSER_RADIUS = 8,
    SEPARATION = 200, /* between two results, in metres */
};

/* How far limits are eased, for each metre of step. */
#define SHORE_EASING 0.7F
#define ELEVATION_EASING 0.004F
#define MOISTURE_EASING 2.5e-6F
#define TEMPERATURE_EASING 6e-5F
#define SLOPE_EASING (1.F / 24)

static bool matches(const struct hunt *hunt, const struct world_samples *samples, size_t index) {
    return hunt->world.biomes->legend.entries[samples->biomes[index]].id == hunt->search->entry->id;
}

static struct lead lead_to_sample(const struct hunt *hunt, const struct window *window,
                                  size_t index) {
    return hunt_lead(hunt, window_column_x(window, index % window->width),
                     window_row_y(window, index / window->width), 0, NULL);
}

/* At a coarse step, beaches and the like lie between the samples, cliffs are gentle and climates
 * mild. The biome's limits are eased to match, so that its places are still sighted. */
static struct world_samples sight(const struct hunt *hunt, const struct window *window) {
    const struct biome_table *table = hunt->world.biomes;
    const size_t index =
        (size_t)(legend_find(&table->legend, hunt->search->entry->id) - table->legend.entries);
    const float step = (float)(window->step - 1);
    struct biome_rule *rules =
        job_copy(hunt->job, table->rules, table->legend.count * sizeof *rules);
    for (struct biome_limit *limit = rules[index].limits;
         limit < rules[index].limits + rules[index].count; limit++)
        if (limit->side < 0 && limit->measure == MEASURE_SHORE)
            limit->bound += SHORE_EASING * step;
        else if (limit->side < 0 && limit->measure == MEASURE_ELEVATION)
            limit->bound += ELEVATION_EASING * step;
        else if (limit->measure == MEASURE_MOISTURE)
            limit->bound -= limit->side * MOISTURE_EASING * step;
        else if (limit->measure == MEASURE_TEMPERATURE)
            limit->bound -= limit->side * TEMPERATURE_EASING * step;
        else if (limit->side > 0 && limit->measure == MEASURE_SLOPE)
            limit->bound /= sqrtf(sqrtf(1 + SLOPE_EASING * step));
    struct hunt eased = *hunt;
    eased.world.biomes = &(struct biome_table){table->legend, rules, table->likenesses};
    return hunt_sample(&eased, window);
}

static void close_in(struct hunt *hunt, const struct lead *sighting, const void *context) {
    if (hunt_has_near(hunt, sighting->x, sighting->y, SEPARATION))
        return;
    hunt->leads_left--;
    const int64_t seen_at = *(const int64_t *)context;
    struct lead best = *sighting;
    for (int64_t step = integer_maximum(seen_at / ZOOM, 1);; step /= ZOOM) {
        const struct window window =
            hunt_window(best.x, best.y, seen_at > 1 ? CLOSER_RADIUS : 0, step);
        const struct world_samples samples = sight(hunt, &window);
        size_t chosen = SIZE_MAX;
        for (size_t i = 0; i < window.width * window.height; i++) {
            const struct lead lead = lead_to_sample(hunt, &window, i);
            if (matches(hunt, &samples, i) &&
                (chosen == SIZE_MAX || lead.distance < best.distance) &&
                !hunt_has_near(hunt, lead.x, lead.y, SEPARATION)) {
                best = lead;
                chosen = i;
            }
        }
        if (chosen != SIZE_MAX && step == 1)
            hunt_add_sample(hunt, "biome", &window, &samples, chosen);
        if (chosen == SIZE_MAX || step == 1)
            return;
    }
}

/* Leaves out what the last, narrower scan has covered. */
static void scan(struct hunt *hunt, int64_t step, double covered) {
    const struct window window = hunt_window(hunt->search->x, hunt->search->y, SCAN_RADIUS, step);
    const struct world_samples samples = sight(hunt, &window);
    struct lead_list leads = {JOB_ARRAY(hunt->job, struct lead, window.width * window.height), 0};
    for (size_t i = 0; i < window.width * window.height; i++) {
        const struct lead lead = lead_to_sample(hunt, &window, i);
        if (matches(hunt, &samples, i) && lead.distance >= covered &&
            lead.distance < (double)(SCAN_RADIUS * step))
            leads.items[leads.count++] = lead;
    }
    /* One view can be wrong about a whole region, and must not use up the wider ones' leads. */
    const size_t saved = step < WIDEST_STEP ? hunt->leads_left / 2 : 0;
    hunt->leads_left -= saved;
    hunt_follow(hunt, leads, close_in, &step);
    hunt->leads_left += saved;
}

static void follow_features(struct hunt *hunt, bool lakes) {
    struct feature_list waters = {0};
    /* A few more, since the middle of a reach may lie in a lake or the sea. */
    struct search more = *hunt->search;
    more.limit = size_minimum(more.limit + (lakes ? 0 : SPARE_REACHES), SEARCH_MOST_RESULTS);
    struct hunt inner = *hunt;
    inner.search = &more;
    inner.found = &waters;
    find_fresh_water(&inner, lakes);
    const struct lead_list leads = {JOB_ARRAY(hunt->job, struct lead, waters.count), waters.count};
    for (size_t i = 0; i < waters.count; i++) {
        const struct feature *water = &waters.items[i];
        leads.items[i] = hunt_lead(hunt, water->x + water->anchor.x / FEATURE_PARTS,
                                   water->y + water->anchor.y / FEATURE_PARTS, 0, NULL);
    }
    hunt_follow(hunt, leads, close_in,
                &(int64_t){lakes ? LAKE_SIGHTING_STEP : WIDEST_FRESH_WATER_STEP});
}

void find_biome(struct job *job, const struct search *search, struct feature_list *found) {
    struct hunt hunt = hunt_start(job, search, found);
    const struct legend_entry *legend = hunt.world.biomes->legend.entries;
    const bool lakes = search->entry->id == legend[BIOME_LAKE].id;
    const bool fresh = lakes || search->entry->id == legend[BIOME_RIVER].id;
    double covered = 0;
    for (int64_t step = 1;
         step <= (fresh ? WIDEST_FRESH_WATER_STEP : WIDEST_STEP) && hunt_wants(&hunt, covered);
         step *= ZOOM) {
        scan(&hunt, step, covered);
        covered = (double)(SCAN_RADIUS * step);
    }
    if (fresh && hunt_wants(&hunt, covered))
        follow_features(&hunt, lakes);
}
