/* A face shows where the cell beyond it is clearer than its own: solid against water or empty
 * space, and water against empty space. One pass marks those faces. A second, in the same order,
 * meets each unmerged face at the least corner of a rectangle, and grows that greedily. */
#include "api/convert/voxel_mesh.h"

#include "generators/model/volume.h"

#include <string.h>

enum { AXES = 3, SIDES = 2 * AXES }; /* an axis's side toward less, then that toward more */

/* Each has the bits of the clearer ones, so `own & ~beyond` tells whether a face shows. */
enum opacity { OPACITY_EMPTY = 0, OPACITY_WATER = 1, OPACITY_SOLID = 3 };

enum { CELL_WORK = 2, WORD = sizeof(uint64_t) };

#define LOWEST_BITS UINT64_C(0x0101010101010101)

struct mesher {
    struct voxel_meshes meshes;
    const struct layer *volume;
    size_t margin;
    double step;
    size_t size[AXES];   /* of what is shown: east, south and up */
    size_t stride[AXES]; /* of `faces` */
    uint8_t *faces;      /* for each cell, a bit for each side that still needs its face */
};

struct cell {
    size_t at[AXES];
};

static uint32_t id_at(const struct mesher *mesher, struct cell cell) {
    const struct layer *volume = mesher->volume;
    const size_t margin = mesher->margin;
    const size_t row = (cell.at[2] + margin) * volume->height + cell.at[1] + margin;
    return samples_integer_at(&volume->samples, row * volume->width + cell.at[0] + margin);
}

static uint8_t *faces_at(const struct mesher *mesher, struct cell cell) {
    return mesher->faces + cell.at[2] * mesher->stride[2] + cell.at[1] * mesher->stride[1] +
           cell.at[0];
}

/* Of what is shown, and of one cell more on every side. */
static const uint8_t *read_opacities(struct job *job, const struct mesher *mesher,
                                     const size_t stride[AXES]) {
    const struct layer volume = *mesher->volume;
    const size_t inset = 1 - mesher->margin;
    uint8_t *opacities = job_allocate_zeroed(job, stride[2] * (mesher->size[2] + 2) + WORD, 1);
    for (size_t row = 0; row < volume.height * volume.depth; row++) {
        job_spend(job, CELL_WORK * volume.width);
        uint8_t *to = opacities + (row / volume.height + inset) * stride[2] +
                      (row % volume.height + inset) * stride[1] + inset;
        for (size_t i = 0; i < volume.width; i++) {
            const uint32_t id = samples_integer_at(&volume.samples, row * volume.width + i);
            to[i] = id > volume.last_water ? OPACITY_SOLID
                    : id == VOLUME_EMPTY   ? OPACITY_EMPTY
                                           : OPACITY_WATER;
        }
    }
    return opacities;
}

static uint64_t read_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, WORD);
    return word;
}

/* Eight cells at a time. What spills past a row's end is overwritten by the next row. */
static void mark_row(uint8_t *faces, const uint8_t *opacities, size_t count,
                     const size_t stride[AXES]) {
    for (size_t i = 0; i < count; i += WORD) {
        const uint8_t *own = opacities + i;
        uint64_t sides = 0;
        for (size_t side = 0; side < SIDES; side++) {
            const uint8_t *beyond = side % 2 ? own + stride[side / 2] : own - stride[side / 2];
            const uint64_t denser = read_word(own) & ~read_word(beyond);
            sides |= ((denser | denser >> 1) & LOWEST_BITS) << side;
        }
        memcpy(faces + i, &sides, WORD);
    }
}

static void mark_faces(struct job *job, const struct mesher *mesher) {
    const size_t *size = mesher->size;
    const size_t stride[AXES] = {1, size[0] + 2, (size[0] + 2) * (size[1] + 2)};
    const struct job_mark mark = job_mark(job);
    const uint8_t *opacities = read_opacities(job, mesher, stride);
    for (size_t level = 0; level < size[2]; level++)
        for (size_t row = 0; row < size[1]; row++) {
            job_spend(job, CELL_WORK * size[0]);
            mark_row(faces_at(mesher, (struct cell){{0, row, level}}),
                     opacities + (level + 1) * stride[2] + (row + 1) * stride[1] + 1, size[0],
                     stride);
        }
    job_rewind(job, mark);
}

struct rectangle {
    struct cell corner;
    size_t side;
    uint32_t id;
    size_t along, across; /* the axes of its plane */
    size_t length, breadth;
};

/* How many cells from this one on, up to `most`, could join the rectangle. */
static size_t run_length(const struct mesher *mesher, const struct rectangle *rectangle,
                         struct cell cell, size_t most) {
    size_t length = 0;
    for (; length < most && (*faces_at(mesher, cell) & BIT(rectangle->side)) &&
           id_at(mesher, cell) == rectangle->id;
         length++)
        cell.at[rectangle->along]++;
    return length;
}

/* As long as it will go, and then as broad. Its faces are marked as done. */
static struct rectangle take_rectangle(const struct mesher *mesher, struct cell cell, size_t side) {
    const size_t axis = side / 2, along = axis == 0 ? 1 : 0, across = axis == 2 ? 1 : 2;
    struct rectangle found = {cell, side, id_at(mesher, cell), along, .across = across};
    found.length = run_length(mesher, &found, cell, mesher->size[along] - cell.at[along]);
    do {
        uint8_t *faces = faces_at(mesher, cell);
        for (size_t i = 0; i < found.length; i++)
            faces[i * mesher->stride[along]] &= (uint8_t)~BIT(side);
        found.breadth++;
    } while (++cell.at[across] < mesher->size[across] &&
             run_length(mesher, &found, cell, found.length) == found.length);
    return found;
}

static void add_rectangle(const struct mesher *mesher, const struct rectangle *rectangle) {
    const struct layer *volume = mesher->volume;
    const size_t axis = rectangle->side / 2, far_side = rectangle->side % 2;
    /* Of the three planes' axes, only east and up turn the other way about their normal. */
    const bool length_first = far_side == (axis == 1);
    struct spot corners[4];
    for (size_t i = 0; i < 4; i++) {
        const bool first = i == 1 || i == 2, second = i >= 2;
        struct cell corner = rectangle->corner;
        corner.at[axis] += far_side;
        corner.at[rectangle->along] += (length_first ? first : second) * rectangle->length;
        corner.at[rectangle->across] += (length_first ? second : first) * rectangle->breadth;
        corners[i] =
            (struct spot){(double)corner.at[0] * mesher->step, (double)corner.at[1] * mesher->step,
                          (double)(volume->bottom + (int64_t)(mesher->margin + corner.at[2]))};
    }
    mesh_add_face(rectangle->id > volume->last_water ? mesher->meshes.solid : mesher->meshes.water,
                  corners, 4, legend_find(&volume->legend, rectangle->id)->color);
}

static void merge_row(const struct mesher *mesher, struct cell cell) {
    const uint8_t *faces = faces_at(mesher, cell);
    for (size_t i = 0; i < mesher->size[0]; i++)
        while (faces[i]) {
            cell.at[0] = i;
            const struct rectangle rectangle =
                take_rectangle(mesher, cell, (size_t)__builtin_ctz(faces[i]));
            add_rectangle(mesher, &rectangle);
        }
}

void voxel_mesh_add(struct job *job, struct voxel_meshes meshes, const struct layer *volume,
                    size_t margin, double step) {
    const size_t width = volume->width - 2 * margin, height = volume->height - 2 * margin,
                 depth = volume->depth - 2 * margin;
    struct mesher mesher = {
        meshes, volume, margin, step, {width, height, depth}, .stride = {1, width, width * height}};
    mesher.faces = job_allocate(job, width * height * depth + WORD, 1);
    mark_faces(job, &mesher);
    for (size_t level = 0; level < depth; level++)
        for (size_t row = 0; row < height; row++) {
            job_spend(job, width);
            merge_row(&mesher, (struct cell){{0, row, level}});
        }
}
