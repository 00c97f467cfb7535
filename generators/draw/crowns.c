#include "generators/draw/crowns.h"

#include "generators/base/sort.h"
#include "generators/draw/coverage.h"
#include "generators/draw/crown_shapes.h"

/* A shadow lies this share of the height to the east and to the south, but never parts from its
 * crown. Its edge fades over a share of the radius to each side. */
#define SHADOW_SLANT 0.2
#define SHADOW_FURTHEST 0.75
#define SHADOW_BLUR 0.25F
#define SHADOW_DEPTH 0.42F
#define SHADOW_COLOR 0x0c1c1eU

/* A crown also dims the lower crowns just beside it, which tells them apart in a closed canopy. */
#define CONTACT_OFFSET 0.16F
#define CONTACT_DEPTH 0.3F

/* A smaller disc is drawn this large and fainter, or it would flicker between pixel centres. */
#define LEAST_DISC 0.75F

enum { BLUR_PIXELS = 2, DISC_PIXEL_WORK = 4, SHAPE_PIXEL_WORK = 24, PLANT_WORK = 150 };

/* A plant in the picture's pixels. */
struct sprite {
    struct pixel_frame frame;
    struct pixel_point centre;
    float radius;
};

/* Its cover falls evenly with the square of the distance, which keeps its area and needs no root.
 */
struct disc {
    struct pixel_point centre;
    float outer_squared, steepness, strength;
    struct pixel_span columns, rows;
};

static double shadow_offset(int32_t radius, int32_t height) {
    const double slanted = SHADOW_SLANT * height, furthest = SHADOW_FURTHEST * radius;
    return slanted < furthest ? slanted : furthest;
}

int64_t crowns_reach(const struct picture *picture, int32_t radius, int32_t height) {
    const double beyond = shadow_offset(radius, height) + CONTACT_OFFSET * (double)radius;
    const double blur = BLUR_PIXELS * picture->pixel_size * FEATURE_PARTS;
    /* Pixels begin half a step before the window does. */
    return (int64_t)ceil(radius * (1 + (double)SHADOW_BLUR) + beyond + blur) +
           picture->window.step * FEATURE_PARTS / 2;
}

static struct sprite sprite_of(const struct coverage *coverage, const struct plant *plant) {
    const struct feature origin = {.x = integer_floor_divide(plant->x, FEATURE_PARTS),
                                   .y = integer_floor_divide(plant->y, FEATURE_PARTS)};
    const struct pixel_frame frame = coverage_frame(coverage, &origin);
    const struct vertex foot = {(int32_t)(plant->x - origin.x * FEATURE_PARTS),
                                (int32_t)(plant->y - origin.y * FEATURE_PARTS), 0};
    return (struct sprite){frame, pixel_point_of(&frame, foot),
                           (float)(plant->radius * frame.x.pixels_a_part)};
}

/* `offset` moves it to the south-east, and its edge fades over `blur` pixels to each side. */
static struct disc disc_of(const struct sprite *sprite, float radius, double offset, float blur) {
    const float drawn = kernel_maximum(radius, LEAST_DISC);
    const float fade = 2 * drawn * kernel_maximum(blur, 0.5F);
    const double outer = sqrt(drawn * drawn + fade);
    const struct pixel_point centre = {sprite->centre.x + offset, sprite->centre.y + offset};
    return (struct disc){centre,
                         drawn * drawn + fade,
                         0.5F / fade,
                         radius * radius / (drawn * drawn),
                         pixel_span_of(&sprite->frame.x, centre.x - outer, centre.x + outer),
                         pixel_span_of(&sprite->frame.y, centre.y - outer, centre.y + outer)};
}

static uint64_t disc_pixels(const struct disc *disc) {
    return (uint64_t)(integer_maximum(disc->columns.end - disc->columns.first, 0) *
                      integer_maximum(disc->rows.end - disc->rows.first, 0));
}

static inline float disc_cover(const struct disc *disc, int64_t x, int64_t y) {
    const float east = (float)((double)x - disc->centre.x);
    const float south = (float)((double)y - disc->centre.y);
    const float inside = disc->outer_squared - east * east - south * south;
    return crown_clamp(inside * disc->steepness) * disc->strength;
}

static inline uint32_t *pixel_at(const struct picture *picture, const struct sprite *sprite,
                                 int64_t x, int64_t y) {
    return picture_pixel_row(picture, (size_t)(y - sprite->frame.y.first)) +
           (x - sprite->frame.x.first);
}

static inline void lay(uint32_t *pixel, uint32_t color, float cover) {
    const uint32_t share = (uint32_t)(cover * COVERAGE_FULL + 0.5F);
    if (share > 0)
        *pixel = coverage_lay_over(*pixel, color, share);
}

/* Light is warm and shade is cool. */
static inline uint32_t lit(uint32_t color, float light) {
    const float change = light - 1;
    const float red = (float)(color >> 16 & 255) * (1 + 1.12F * change);
    const float green = (float)(color >> 8 & 255) * light;
    const float blue = (float)(color & 255) * (1 + 0.7F * change);
    return (uint32_t)kernel_minimum(red, 255) << 16 | (uint32_t)kernel_minimum(green, 255) << 8 |
           (uint32_t)kernel_minimum(blue, 255);
}

/* Shadows on the ground are no darker where they meet. */
static void cover_shadow(struct job *job, const struct coverage *shade, const struct plant *plant) {
    const struct sprite sprite = sprite_of(shade, plant);
    const double offset =
        shadow_offset(plant->radius, plant->height) * sprite.frame.x.pixels_a_part;
    const float radius = sprite.radius * crown_fullness(plant->form);
    const struct disc disc = disc_of(&sprite, radius, offset, SHADOW_BLUR * sprite.radius);
    const float depth = SHADOW_DEPTH * COVERAGE_FULL * crown_opacity(plant->form);
    job_spend(job, PLANT_WORK + DISC_PIXEL_WORK * disc_pixels(&disc));
    for (int64_t y = disc.rows.first; y < disc.rows.end; y++)
        for (int64_t x = disc.columns.first; x < disc.columns.end; x++) {
            uint8_t *share = coverage_at(shade, &sprite.frame, x, y);
            const uint8_t own = (uint8_t)(disc_cover(&disc, x, y) * depth);
            *share = own > *share ? own : *share;
        }
}

static void paint_contact(struct job *job, const struct picture *picture,
                          const struct sprite *sprite, enum plant_form form) {
    const struct disc disc = disc_of(sprite, sprite->radius * crown_fullness(form),
                                     CONTACT_OFFSET * sprite->radius, SHADOW_BLUR * sprite->radius);
    const float depth = CONTACT_DEPTH * crown_opacity(form);
    job_spend(job, DISC_PIXEL_WORK * disc_pixels(&disc));
    for (int64_t y = disc.rows.first; y < disc.rows.end; y++)
        for (int64_t x = disc.columns.first; x < disc.columns.end; x++)
            lay(pixel_at(picture, sprite, x, y), SHADOW_COLOR, disc_cover(&disc, x, y) * depth);
}

/* A crown too small to have a shape: a dot that is brighter toward the sun. */
static void paint_dot(struct job *job, const struct picture *picture, const struct sprite *sprite,
                      const struct plant *plant, uint32_t color) {
    const struct disc disc = disc_of(sprite, sprite->radius * crown_fullness(plant->form), 0, 0);
    const float tone = crown_tone(plant), tilt = 0.24F / kernel_maximum(sprite->radius, 1.5F);
    job_spend(job, 2 * disc_pixels(&disc) * DISC_PIXEL_WORK);
    for (int64_t y = disc.rows.first; y < disc.rows.end; y++)
        for (int64_t x = disc.columns.first; x < disc.columns.end; x++) {
            const float cover = disc_cover(&disc, x, y);
            const float away = (float)((double)(x + y) - disc.centre.x - disc.centre.y);
            if (cover > 0)
                lay(pixel_at(picture, sprite, x, y), lit(color, tone * (1 - tilt * away)), cover);
        }
}

static void paint_shape(struct job *job, const struct picture *picture, const struct sprite *sprite,
                        const struct plant *plant, uint32_t color) {
    const struct disc disc = disc_of(sprite, sprite->radius, 0, 0);
    if (disc_pixels(&disc) == 0)
        return;
    job_spend(job, PLANT_WORK + SHAPE_PIXEL_WORK * disc_pixels(&disc));
    struct crown_shape shape;
    crown_shape_plan(&shape, plant, sprite->radius);
    for (int64_t y = disc.rows.first; y < disc.rows.end; y++)
        for (int64_t x = disc.columns.first; x < disc.columns.end; x++) {
            if (disc_cover(&disc, x, y) <= 0)
                continue;
            const struct crown_pixel leaf = crown_shape_at(
                &shape, (float)((double)x - disc.centre.x), (float)((double)y - disc.centre.y));
            if (leaf.cover > 0)
                lay(pixel_at(picture, sprite, x, y), lit(color, leaf.light), leaf.cover);
        }
}

struct rank {
    int32_t height;
    const struct plant *plant;
};

/* Ties are broken by what the plants are, since pictures may list them in different orders. */
static bool is_lower(const void *first, const void *second) {
    const struct rank *a = first, *b = second;
    if (a->height != b->height)
        return a->height < b->height;
    if (a->plant->y != b->plant->y)
        return a->plant->y < b->plant->y;
    return a->plant->x != b->plant->x ? a->plant->x < b->plant->x : a->plant->key < b->plant->key;
}

void crowns_paint(struct job *job, const struct picture *picture, const struct plant *plants,
                  size_t count, const struct legend *species) {
    if (count == 0)
        return;
    const struct job_mark mark = job_mark(job);
    const struct coverage shade = coverage_create(job, picture);
    struct rank *ranks = JOB_ARRAY(job, struct rank, count);
    for (size_t i = 0; i < count; i++) {
        cover_shadow(job, &shade, &plants[i]);
        ranks[i] = (struct rank){plants[i].height, &plants[i]};
    }
    coverage_paint(job, &shade, SHADOW_COLOR);
    sort_stable(job, ranks, count, sizeof *ranks, is_lower);
    for (size_t i = 0; i < count; i++) {
        const struct plant *plant = ranks[i].plant;
        const struct sprite sprite = sprite_of(&shade, plant);
        const uint32_t color = species->entries[plant->entry].color;
        if (sprite.radius < CROWN_LEAST_SHAPE) {
            paint_dot(job, picture, &sprite, plant, color);
        } else {
            paint_contact(job, picture, &sprite, plant->form);
            paint_shape(job, picture, &sprite, plant, color);
        }
    }
    job_rewind(job, mark);
}
