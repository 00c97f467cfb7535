#include "generators/nature/forest/report.h"

#include "generators/base/sort.h"

#include <math.h>
#include <string.h>

enum { FEATURE_WORK = 100, ROW_WORK = 300, CANOPY_WORK = 4 };

/* How much of a tree's height its crown loses from the top to the rim. */
#define CROWN_DEPTH 0.5F

void report_trees(struct job *job, const struct forest_parameters *forest,
                  const struct stand *stand, struct layer *layer) {
    struct feature *features = JOB_ARRAY(job, struct feature, stand->count);
    for (size_t i = 0; i < stand->count; i++) {
        job_spend(job, FEATURE_WORK);
        const struct plant plant = stand_plant(forest->species.parsed, &stand->trees[i]);
        features[i] = plant_feature(job, &plant, &layer->legend, false);
        value_add(job, &features[i].properties, "age", VALUE_OF_INTEGER(stand->trees[i].age));
    }
    layer->features = (struct feature_list){features, stand->count};
}

static struct value rounded(double number) {
    return VALUE_OF_NUMBER(floor(number * 1e4 + 0.5) / 1e4);
}

/* What a year of the history and the stats both have. */
static struct value measures_of(struct job *job, const struct forest_parameters *forest,
                                const struct census *census) {
    const double hectares = (double)(forest->width * forest->height) / 1e4;
    return VALUE_OF_MEMBERS(job, {"count", VALUE_OF_NUMBER((double)census->trees)},
                            {"density", rounded((double)census->trees / hectares)},
                            {"mean_radius", rounded(census->mean_radius)},
                            {"mean_height", rounded(census->mean_height)},
                            {"mean_mass", rounded(census->mean_mass)},
                            {"mass_variation", rounded(census->mass_variation)},
                            {"crowding", rounded(census->crowding)});
}

void report_history(struct job *job, const struct forest_parameters *forest,
                    const struct stand *stand, struct layer *layer) {
    for (int64_t year = 0; year <= forest->years; year++) {
        job_spend(job, ROW_WORK);
        const struct census *census = &stand->history[year];
        struct value row = VALUE_OF_MEMBERS(job, {"year", VALUE_OF_INTEGER(year)});
        value_add_members(job, &row, measures_of(job, forest, census));
        value_add(job, &row, "born", VALUE_OF_COUNT(census->born));
        value_add(job, &row, "died_of_crowding", VALUE_OF_COUNT(census->died_of_crowding));
        value_add(job, &row, "died_of_age", VALUE_OF_COUNT(census->died_of_age));
        value_add(job, &layer->rows, NULL, row);
    }
}

/* A conifer's crown is a cone, and any other a dome. */
static void raise_crown(struct job *job, const struct layer *canopy, const struct plant *plant) {
    const int64_t first = integer_maximum((plant->x - plant->radius) / FEATURE_PARTS, 0);
    const int64_t last =
        integer_minimum((plant->x + plant->radius) / FEATURE_PARTS, (int64_t)canopy->width - 1);
    const int64_t bottom =
        integer_minimum((plant->y + plant->radius) / FEATURE_PARTS, (int64_t)canopy->height - 1);
    const float top = (float)plant->height / FEATURE_PARTS, radius = (float)plant->radius;
    for (int64_t y = integer_maximum((plant->y - plant->radius) / FEATURE_PARTS, 0); y <= bottom;
         y++) {
        job_spend(job, CANOPY_WORK * (uint64_t)(last - first + 1));
        float *row = field_row(canopy, (size_t)y);
        const float south = (float)(y * FEATURE_PARTS - plant->y) / radius;
        for (int64_t x = first; x <= last; x++) {
            const float east = (float)(x * FEATURE_PARTS - plant->x) / radius;
            const float out = east * east + south * south;
            const float drop = plant->form == PLANT_CONIFER ? sqrtf(out) : out;
            if (out < 1)
                row[x] = kernel_maximum(row[x], top * (1 - CROWN_DEPTH * drop));
        }
    }
}

void report_canopy(struct job *job, const struct forest_parameters *forest,
                   const struct stand *stand, const struct layer *layer) {
    memset(layer->samples.data, 0, layer->samples.count * sizeof(float));
    for (size_t i = 0; i < stand->count; i++) {
        const struct plant plant = stand_plant(forest->species.parsed, &stand->trees[i]);
        raise_crown(job, layer, &plant);
    }
    float *heights = JOB_ARRAY(job, float, layer->width);
    for (size_t row = 0; row < layer->height; row++) {
        job_spend(job, layer->width);
        memcpy(heights, field_row(layer, row), layer->width * sizeof(float));
        field_store(job, layer, 0, row, heights, layer->width);
    }
}

static bool is_less(const void *first, const void *second) {
    return *(const double *)first < *(const double *)second;
}

/* Of the trees' masses: 0 if all are equal, and near 1 if one tree has nearly all. */
static double gini_of(struct job *job, const struct silvics *silvics, const struct stand *stand) {
    double *masses = JOB_ARRAY(job, double, stand->count);
    for (size_t i = 0; i < stand->count; i++)
        masses[i] = tree_mass(silvics, &stand->trees[i]);
    job_spend(job, FEATURE_WORK * stand->count);
    sort_stable(job, masses, stand->count, sizeof *masses, is_less);
    double total = 0, ranked = 0;
    for (size_t i = 0; i < stand->count; i++) {
        total += masses[i];
        ranked += masses[i] * ((double)(2 * i + 1) - (double)stand->count);
    }
    return total > 0 ? ranked / (total * (double)stand->count) : 0;
}

void report_stats(struct job *job, const struct stand *stand, struct scene *scene) {
    const struct forest_parameters *forest = scene->order.parameters;
    const struct value measures = measures_of(job, forest, &stand->history[forest->years]);
    for (size_t i = 0; i < measures.count; i++)
        scene_add_stat(job, scene, measures.items[i].name, measures.items[i].number);
    scene_add_stat(job, scene, "gini", rounded(gini_of(job, forest->species.parsed, stand)).number);
}
