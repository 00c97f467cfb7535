/* Each column's neighbourhood slides south a row at a time, gaining the cells of its lower border
 * and losing those of its upper one. A square's borders are rows, and a diamond's are diagonals, so
 * running sums along those give each border in a few lookups. The sums may wrap around, since only
 * their differences count. */
#include "generators/algo/cellular_wide.h"

#include <string.h>

struct slider {
    size_t width, radius;
    size_t length;                 /* of a row, with radius + 1 cells beyond each end */
    size_t kept;                   /* rows of sums, in a ring */
    size_t newest;                 /* the row of the ring that was read last */
    uint8_t *cells;                /* that row */
    uint16_t *eastward, *westward; /* sums along rows, or along both diagonals */
    uint16_t *counts;              /* for each column, with the cell itself */
};

static struct slider slider_create(struct job *job, size_t width, size_t radius) {
    struct slider slider = {width, radius, .length = width + 2 * radius + 2,
                            .kept = 2 * radius + 3};
    slider.cells = JOB_ARRAY(job, uint8_t, slider.length);
    slider.eastward = job_allocate_zeroed(job, slider.kept * slider.length, sizeof(uint16_t));
    slider.westward = job_allocate_zeroed(job, slider.kept * slider.length, sizeof(uint16_t));
    slider.counts = job_allocate_zeroed(job, width, sizeof(uint16_t));
    return slider;
}

static uint16_t *rows_ago(const struct slider *slider, uint16_t *ring, size_t age) {
    return ring + (slider->newest + slider->kept - age) % slider->kept * slider->length;
}

static void read_row(struct slider *slider, const struct cellular *automaton, int64_t y) {
    const int64_t width = (int64_t)slider->width, height = (int64_t)automaton->cells.height;
    const int64_t margin = (int64_t)slider->radius + 1;
    const bool wrap = automaton->edges == CELLULAR_WRAP;
    uint8_t *row = slider->cells + margin;
    slider->newest++;
    memset(slider->cells, automaton->edges == CELLULAR_ALIVE, slider->length);
    if (wrap || (y >= 0 && y < height))
        bit_grid_unpack(&automaton->cells, 0, (size_t)integer_floor_modulo(y, height), row,
                        slider->width);
    for (int64_t i = 0; wrap && i < margin; i++) {
        row[width + i] = row[i];
        row[-1 - i] = row[width - 1 - i];
    }
}

static void slide_square(const struct slider *slider) {
    const size_t side = 2 * slider->radius + 1;
    uint16_t *lower = rows_ago(slider, slider->eastward, 0), sum = 0;
    const uint16_t *upper = rows_ago(slider, slider->eastward, side);
    for (size_t i = 0; i < slider->length; i++)
        lower[i] = sum = (uint16_t)(sum + slider->cells[i]);
    for (size_t i = 0; i < slider->width; i++)
        slider->counts[i] += (uint16_t)(lower[i + side] - lower[i] - upper[i + side] + upper[i]);
}

static void slide_diamond(const struct slider *slider) {
    const size_t radius = slider->radius;
    uint16_t *east_tip = rows_ago(slider, slider->eastward, 0);
    uint16_t *west_tip = rows_ago(slider, slider->westward, 0);
    const uint16_t *east_last = rows_ago(slider, slider->eastward, 1);
    const uint16_t *west_last = rows_ago(slider, slider->westward, 1);
    for (size_t i = 1; i + 1 < slider->length; i++) {
        east_tip[i] = (uint16_t)(slider->cells[i] + east_last[i - 1]);
        west_tip[i] = (uint16_t)(slider->cells[i] + west_last[i + 1]);
    }
    const uint16_t *east_waist = rows_ago(slider, slider->eastward, radius + 1);
    const uint16_t *west_waist = rows_ago(slider, slider->westward, radius + 1);
    const uint16_t *east_top = rows_ago(slider, slider->eastward, 2 * radius + 1);
    const uint16_t *west_top = rows_ago(slider, slider->westward, 2 * radius + 2);
    for (size_t i = 0; i < slider->width; i++) {
        const size_t x = i + radius + 1;
        const int gained = east_tip[x] - east_waist[x - radius - 1] + west_last[x + 1] -
                           west_waist[x + radius + 1];
        const int lost =
            west_waist[x - radius] - west_top[x + 1] + east_waist[x + radius] - east_top[x];
        slider->counts[i] += (uint16_t)(gained - lost);
    }
}

static void decide_row(const struct cellular *automaton, const uint16_t *counts, int64_t y) {
    const struct cell_rule *rule = automaton->rule;
    const struct count_set *const sets[] = {&rule->born, &rule->survives};
    const size_t width = automaton->cells.width, uncounted = !rule->counts_itself;
    for (size_t x = 0; x < width; x += BIT_GRID_WORD) {
        const uint64_t word = bit_grid_row(&automaton->cells, y)[x / BIT_GRID_WORD];
        uint64_t next = 0;
        for (size_t i = size_minimum(BIT_GRID_WORD, width - x); i-- > 0;) {
            const size_t alive = word >> i & 1;
            next = next << 1 | count_set_has(sets[alive], counts[x + i] - (alive & uncounted));
        }
        bit_grid_row(&automaton->spare, y)[x / BIT_GRID_WORD] = next;
    }
}

void cellular_wide_step(struct job *job, const struct cellular *automaton) {
    const struct job_mark mark = job_mark(job);
    const int64_t radius = (int64_t)automaton->rule->radius;
    struct slider slider = slider_create(job, automaton->cells.width, (size_t)radius);
    for (int64_t y = -2 * radius; y < (int64_t)automaton->cells.height; y++) {
        job_spend(job, CELLULAR_WIDE_WORK * slider.length);
        read_row(&slider, automaton, y + radius);
        if (automaton->rule->neighborhood == NEIGHBORHOOD_MOORE)
            slide_square(&slider);
        else
            slide_diamond(&slider);
        if (y >= 0)
            decide_row(automaton, slider.counts, y);
    }
    job_rewind(job, mark);
}
