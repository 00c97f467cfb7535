/* Stamps: a crown and its shadow as pixels, ready to be laid down in any colour.
 *
 * A shape costs far more to draw than to copy, and a wood has thousands. So small crowns are
 * rounded to a few sizes and to half a pixel, and share stamps that are kept as memos. */
#pragma once

#include "generators/draw/coverage.h"
#include "generators/model/plant.h"

struct crown_stamp {
    struct pixel_span columns, rows; /* of the canvas, and perhaps beyond it */
    size_t stride;                   /* whole vectors: past its columns, a row changes nothing */
    const uint32_t *cells;           /* of paint_stamp_cell */
};

/* The shared stamps that a job has used. It is valid until the job is rewound past it. */
struct crown_stamps *crown_stamps_create(struct job *job);

/* Stamps of a larger radius, in pixels, are drawn anew and only where the canvas shows them. */
enum { CROWN_LARGEST_SHARED = 32 };

/* A plant's foot from the centre of the canvas's first pixel, and its radius. They are whole parts
 * of a pixel, and so exactly the same in every picture that shows it. */
enum { CROWN_PIXEL_PARTS = 256 };

struct crown_place {
    int64_t x, y, radius;
};

struct crown_stamp crown_stamp_shared(struct job *job, struct crown_stamps *stamps,
                                      const struct plant *plant, struct crown_place place);
struct crown_stamp crown_stamp_own(struct job *job, const struct canvas *canvas,
                                   const struct plant *plant, struct crown_place place);

/* No stamp of a plant of at most this size reaches further from its foot, but for one pixel.
 * All are in one unit. */
double crown_stamp_reach(int32_t radius, int32_t height);
