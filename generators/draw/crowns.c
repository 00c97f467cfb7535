#include "generators/draw/crowns.h"

#include "generators/base/hash.h"
#include "generators/base/sort.h"
#include "generators/draw/crown_stamps.h"
#include "generators/draw/paint_kernels.h"

#define TONE_RANGE 0.22F /* how far the plants of one species differ in lightness */

enum { PLANT_WORK = 100 };

int64_t crowns_reach(const struct picture *picture, int32_t radius, int32_t height) {
    const double spare = picture->pixel_size * FEATURE_PARTS;
    /* Pixels begin half a step before the window does. */
    return (int64_t)ceil(crown_stamp_reach(radius, height) + spare) +
           picture->window.step * FEATURE_PARTS / 2;
}

static void lay_stamp(struct job *job, const struct picture *picture,
                      const struct crown_stamp *stamp, const struct plant *plant,
                      const struct legend *species) {
    /* Its rows are laid to their padded ends where there is room, since whole vectors are quick. */
    const int64_t west = integer_maximum(stamp->columns.first, 0),
                  east = integer_minimum(stamp->columns.first + (int64_t)stamp->stride,
                                         (int64_t)picture->canvas.width);
    const int64_t north = integer_maximum(stamp->rows.first, 0),
                  south = integer_minimum(stamp->rows.end, (int64_t)picture->canvas.height);
    if (west >= east || north >= south)
        return;
    const struct stamping stamping = {
        .cells = stamp->cells + (size_t)(north - stamp->rows.first) * 2 * stamp->stride +
                 (west - stamp->columns.first),
        .stride = stamp->stride,
        .width = (size_t)(east - west),
        .height = (size_t)(south - north),
        .color = species->entries[plant->entry].color,
        .tone = 1 + TONE_RANGE * ((float)hash_fraction(hash_mix(~plant->key)) - 0.5F)};
    job_spend(job, PLANT_WORK + stamping.width * stamping.height);
    paint_kernels(job->host->kernels)
        ->stamp(picture_pixel_row(picture, (size_t)north) + west, picture->canvas.width, &stamping);
}

/* From FEATURE_PARTS to CROWN_PIXEL_PARTS, rounding down. */
static int64_t to_pixel_parts(const struct picture *picture, int64_t length) {
    const int64_t scaled = length * (int64_t)picture->scale * CROWN_PIXEL_PARTS;
    return integer_floor_divide(scaled, FEATURE_PARTS) >>
           __builtin_ctzll((uint64_t)picture->window.step);
}

static void paint_plant(struct job *job, const struct picture *picture, struct crown_stamps *stamps,
                        const struct plant *plant, const struct legend *species) {
    const int64_t first_sample = ((int64_t)picture->scale - 1) * CROWN_PIXEL_PARTS / 2;
    const struct crown_place place = {
        first_sample + to_pixel_parts(picture, plant->x - picture->window.x * FEATURE_PARTS),
        first_sample + to_pixel_parts(picture, plant->y - picture->window.y * FEATURE_PARTS),
        to_pixel_parts(picture, plant->radius)};
    if (place.radius < CROWN_LARGEST_SHARED * CROWN_PIXEL_PARTS) {
        const struct crown_stamp stamp = crown_stamp_shared(job, stamps, plant, place);
        lay_stamp(job, picture, &stamp, plant, species);
        return;
    }
    const struct job_mark mark = job_mark(job);
    const struct crown_stamp stamp = crown_stamp_own(job, &picture->canvas, plant, place);
    lay_stamp(job, picture, &stamp, plant, species);
    job_rewind(job, mark);
}

/* Ties are broken by what the plants are, since pictures may list them in different orders. */
static bool is_lower(const void *first, const void *second) {
    const struct plant *a = *(const struct plant *const *)first;
    const struct plant *b = *(const struct plant *const *)second;
    if (a->height != b->height)
        return a->height < b->height;
    if (a->y != b->y)
        return a->y < b->y;
    return a->x != b->x ? a->x < b->x : a->key < b->key;
}

/* A bucket sort, since comparing them all would take longer than painting them. */
static const struct plant **lowest_first(struct job *job, const struct plant *plants,
                                         size_t count) {
    size_t tallest = 0;
    for (size_t i = 0; i < count; i++)
        tallest = size_maximum(tallest, (size_t)plants[i].height);
    int shift = 0;
    while (tallest >> shift > count)
        shift++;
    const size_t buckets = (tallest >> shift) + 1;
    size_t *next = job_allocate_zeroed(job, buckets + 1, sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[(plants[i].height >> shift) + 1]++;
    for (size_t i = 1; i < buckets; i++)
        next[i] += next[i - 1];
    const struct plant **order = JOB_ARRAY(job, const struct plant *, count);
    for (size_t i = 0; i < count; i++)
        order[next[plants[i].height >> shift]++] = &plants[i];
    for (size_t i = 0, start = 0; i < buckets; start = next[i++])
        if (next[i] - start > 1)
            sort_stable(job, order + start, next[i] - start, sizeof(const struct plant *),
                        is_lower);
    return order;
}

/* Stamps want colours that are multiplied by their opacity. `undo` divides them again. */
static void weigh_colors(struct job *job, const struct canvas *canvas, bool undo) {
    if (!canvas->transparent)
        return;
    job_spend(job, canvas->width * canvas->height);
    for (size_t i = 0; i < canvas->width * canvas->height; i++) {
        const uint32_t pixel = canvas->pixels[i], opacity = 255 - (pixel >> 24);
        const uint32_t times = undo ? 255 : opacity, over = undo && opacity ? opacity : 255;
        canvas->pixels[i] &= CANVAS_CLEAR;
        for (int shift = 0; shift < 24; shift += 8)
            canvas->pixels[i] |=
                (uint32_t)size_minimum(((pixel >> shift & 255) * times + over / 2) / over, 255)
                << shift;
    }
}

void crowns_paint(struct job *job, const struct picture *picture, const struct plant *plants,
                  size_t count, const struct legend *species) {
    const struct job_mark mark = job_mark(job);
    const struct plant **order = lowest_first(job, plants, count);
    struct crown_stamps *stamps = crown_stamps_create(job);
    weigh_colors(job, &picture->canvas, false);
    for (size_t i = 0; i < count; i++)
        paint_plant(job, picture, stamps, order[i], species);
    weigh_colors(job, &picture->canvas, true);
    job_rewind(job, mark);
}
