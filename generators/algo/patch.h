/* Patches: rectangles of nodes on the lattices whose spacings are the powers of two.
 *
 * A plane holds one float for each node of a patch, row by row. Refining a plane halves its
 * spacing, and a node's value then depends on its position alone, whichever patch it was made in.
 * Detail can thus be added level by level, and all the coarser levels together cost a third of the
 * finest. */
#pragma once

#include "generators/model/window.h"

/* Node (i, j) lies at ((column + i) * 2^level, (row + j) * 2^level). */
struct patch {
    int64_t column, row;
    size_t width, height;
    int level;
};

static inline size_t patch_size(struct patch patch) {
    return patch.width * patch.height;
}

static inline int64_t patch_spacing(struct patch patch) {
    return INT64_C(1) << patch.level;
}

/* Where a node of the lattice is in a plane. The patch holds it. */
static inline size_t patch_index(struct patch patch, int64_t column, int64_t row) {
    return (size_t)(row - patch.row) * patch.width + (size_t)(column - patch.column);
}

/* The nodes at or before the window's samples. */
struct patch patch_under(const struct window *window, int level);

struct window patch_window(struct patch patch);
struct patch patch_pad(struct patch patch, size_t margin);

/* The nodes that two patches of one level share, which may be none. */
struct patch patch_overlap(struct patch a, struct patch b);

/* What refining reads, one level up. */
struct patch patch_parent(struct patch patch);

/* Every plane comes from these. It has room at its end, so that a kernel may finish a row with a
 * whole vector. */
float *patch_allocate(struct job *job, struct patch patch);
float *patch_allocate_zeroed(struct job *job, struct patch patch);

/* `from` holds `to`. */
float *patch_crop(struct job *job, const float *plane, struct patch from, struct patch to);

/* Drops the columns past `width`, in place. */
void patch_narrow(float *plane, struct patch patch, size_t width);

/* The four-point scheme of Dyn, Levin and Gregory (1987): old nodes keep their values, and new ones
 * lie on the cubic through four of them. `from` holds the parent of `to`. */
float *patch_refine(struct job *job, const float *plane, struct patch from, struct patch to);

/* The plane at the samples of a window whose step is its spacing, by Catmull-Rom interpolation.
 * `from` holds the nodes under the window and two more on every side. */
float *patch_shift(struct job *job, const float *plane, struct patch from, const struct window *to);

struct roughness {
    uint64_t key;
    float amplitude;
    const float *scale; /* optional: a plane that multiplies the amplitude */
    bool new_nodes;     /* leave those of the coarser level as they are */
};

/* Adds white noise. */
void patch_roughen(struct job *job, float *plane, struct patch patch, struct roughness roughness);

/* White noise on the coarser level, refined. */
float *patch_smooth_noise(struct job *job, struct patch patch, uint64_t key, float amplitude);
