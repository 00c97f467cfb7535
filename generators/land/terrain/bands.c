#include "generators/land/terrain/bands.h"

#include "generators/algo/curve_kernels.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"

/* How far two colours blend, as a share of the thinner of their bands. */
#define LAND_BLEND 0.7F
#define WATER_BLEND 2.F

struct band {
    const char *name;
    const char *color;
    double below;
    int64_t id;
    bool walkable;
};

enum { BAND_NAME, BAND_COLOR, BAND_BELOW, BAND_ID, BAND_WALKABLE };

static const struct parameter band_members[] = {
    [BAND_NAME] = {"name", PARAMETER_TEXT(struct band, name), BOUNDS(1, 64), .required = true},
    [BAND_COLOR] = {"color", PARAMETER_TEXT(struct band, color), BOUNDS(0, 64), .required = true},
    [BAND_BELOW] = {"below", PARAMETER_NUMBER(struct band, below),
                    BOUNDS(-BANDS_HEIGHT_LIMIT, BANDS_HEIGHT_LIMIT)},
    [BAND_ID] = {"id", PARAMETER_INTEGER(struct band, id), BOUNDS(0, UINT32_MAX)},
    [BAND_WALKABLE] = {"walkable", PARAMETER_BOOLEAN(struct band, walkable)},
};

const struct parameter_table bands_members = PARAMETER_TABLE(band_members, struct band);

static void check_distinct(struct job *job, const struct legend_entry *entries, size_t index,
                           struct place place) {
    for (size_t earlier = 0; earlier < index; earlier++) {
        if (entries[earlier].id == entries[index].id)
            bind_fail(job, place, "has the id %u, which \"%s\" has too", entries[index].id,
                      entries[earlier].name);
        if (text_equal(entries[earlier].name, entries[index].name))
            bind_fail(job, place, "repeats the name \"%s\"", entries[index].name);
    }
}

static void check_top(struct job *job, const float *tops, size_t index, bool last, bool stated,
                      struct place place) {
    if (last && stated)
        bind_fail(job, place, "is the last band and takes all higher ground: leave out \"below\"");
    if (!last && !stated)
        bind_fail(job, place, "needs a member \"below\": the height at which the next band starts");
    if (!last && index > 0 && tops[index] <= tops[index - 1])
        bind_fail(job, place, "must end higher than the band before it, which ends at %g",
                  (double)tops[index - 1]);
}

static struct value spell_band(struct job *job, const struct band *band, uint32_t color,
                               size_t index, uint64_t given) {
    struct value object =
        VALUE_OF_MEMBERS(job, {"name", VALUE_OF_TEXT(band->name)},
                         {"color", VALUE_OF_TEXT(text_format(job, "#%06x", color))});
    if (given & BIT(BAND_BELOW))
        value_add(job, &object, "below", VALUE_OF_NUMBER(band->below));
    if ((size_t)band->id != index)
        value_add(job, &object, "id", VALUE_OF_INTEGER(band->id));
    if (given & BIT(BAND_WALKABLE))
        value_add(job, &object, "walkable", VALUE_OF_BOOLEAN(band->walkable));
    return object;
}

const void *bands_read(struct job *job, struct value *table, struct place place) {
    struct legend_entry *entries = JOB_ARRAY(job, struct legend_entry, table->count);
    float *tops = JOB_ARRAY(job, float, table->count);
    struct value canonical = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < table->count; i++) {
        const struct place row = place_item(job, place, i);
        struct band band = {.id = (int64_t)i};
        const uint64_t given = bind_object(job, &bands_members, &table->items[i], &band, &row);
        entries[i] =
            (struct legend_entry){(uint32_t)band.id, band.name,
                                  legend_read_color(job, band.color, row), WALKABLE_UNSTATED};
        if (given & BIT(BAND_WALKABLE))
            entries[i].walkable = band.walkable ? WALKABLE_YES : WALKABLE_NO;
        tops[i] = (float)band.below;
        check_top(job, tops, i, i + 1 == table->count, given & BIT(BAND_BELOW), row);
        check_distinct(job, entries, i, row);
        value_add(job, &canonical, NULL, spell_band(job, &band, entries[i].color, i, given));
    }
    *table = canonical;
    return job_copy(job, &(struct bands){{entries, table->count}, tops}, sizeof(struct bands));
}

void bands_classify(struct job *job, const struct bands *bands, const float *heights, uint32_t *ids,
                    size_t count) {
    job_spend(job, count * (1 + bands->legend.count / 8));
    const struct legend_entry *entries = bands->legend.entries;
    for (size_t i = 0; i < count; i++)
        ids[i] = entries[0].id;
    for (size_t band = 1; band < bands->legend.count; band++)
        curve_kernels(job->host->kernels)
            ->overlay_id(ids, heights, bands->tops[band - 1], entries[band].id, count);
}

struct ramp bands_ramp(struct job *job, const struct bands *bands, const struct layer *elevation) {
    const size_t count = bands->legend.count;
    struct ramp_stop *stops = JOB_ARRAY(job, struct ramp_stop, count);
    stops[0] = (struct ramp_stop){.color = bands->legend.entries[0].color};
    for (size_t i = 1; i < count; i++) {
        const float border = bands->tops[i - 1];
        const float floor = i > 1 ? bands->tops[i - 2] : (float)elevation->minimum;
        const float ceiling = i + 1 < count ? bands->tops[i] : (float)elevation->maximum;
        const float thinner = kernel_maximum(kernel_minimum(border - floor, ceiling - border), 0);
        const float blend = border == 0 ? 0 : border < 0 ? WATER_BLEND : LAND_BLEND;
        stops[i] = ramp_stop_over(border, blend * thinner, bands->legend.entries[i].color);
    }
    return (struct ramp){stops, count};
}
