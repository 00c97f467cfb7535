#include "api/convert/ground_mesh.h"

#include "generators/draw/ramp.h"

enum { VERTEX_WORK = 40 };

/* A sample and its neighbours along one axis, as far as the layer has them. */
struct reach {
    size_t first, last;
};

static struct reach reach_of(size_t index, size_t count) {
    return (struct reach){index - (index > 0), index + (index + 1 < count)};
}

static struct spot normal_at(const struct ground_layers *ground, size_t column, size_t row,
                             double scale) {
    const struct layer *field = ground->field;
    const struct reach x = reach_of(column, field->width), y = reach_of(row, field->height);
    const double east = field_row(field, row)[x.last] - field_row(field, row)[x.first];
    const double south = field_row(field, y.last)[column] - field_row(field, y.first)[column];
    return (struct spot){-east * scale / (double)(x.last - x.first),
                         -south * scale / (double)(y.last - y.first), ground->step};
}

static struct spot position_of(const struct ground_layers *ground, size_t column, size_t row,
                               double height) {
    const double stagger = ground->field->hexagonal && row % 2 ? 0.5 : 0;
    return (struct spot){((double)(column - ground->margin) + stagger) * ground->step,
                         (double)(row - ground->margin) * ground->step, height};
}

static void color_row(struct job *job, const struct ground_layers *ground,
                      const struct tinter *tinter, size_t row, uint32_t *colors) {
    if (!ground->cover) {
        ramp_tint(job, tinter, field_row(ground->field, row), colors);
        return;
    }
    tilemap_read_entries(ground->cover, row, colors);
    for (size_t i = 0; i < ground->cover->width; i++)
        colors[i] = ground->cover->legend.entries[colors[i]].color;
}

/* Cut along the diagonal whose ends are nearer in height, so that banks and ridges have no teeth.
 */
static void add_cell(const struct mesh *mesh, uint32_t north_west, uint32_t north_east,
                     uint32_t south_west, uint32_t south_east) {
    const struct mesh_vertex *vertices = (const struct mesh_vertex *)mesh->vertices->bytes;
    const float falling = vertices[north_west].position[1] - vertices[south_east].position[1];
    const float rising = vertices[south_west].position[1] - vertices[north_east].position[1];
    const bool falls = falling * falling <= rising * rising;
    mesh_add_triangle(mesh, north_west, south_west, falls ? south_east : north_east);
    mesh_add_triangle(mesh, falls ? north_west : south_west, south_east, north_east);
}

void ground_mesh_add(struct job *job, const struct mesh *mesh, const struct ground_layers *ground) {
    const struct layer *field = ground->field;
    const size_t margin = ground->margin, width = field->width - 2 * margin,
                 height = field->height - 2 * margin;
    if (width < 2 || height < 2)
        return;
    buffer_reserve(mesh->vertices, width * height * sizeof(struct mesh_vertex));
    buffer_reserve(mesh->indices, (width - 1) * (height - 1) * 6 * sizeof(uint32_t));
    const double scale = field_height_scale(field);
    const struct tinter tinter = ramp_tinter(job, ramp_of_field(job, field), field->width);
    uint32_t *colors = JOB_ARRAY(job, uint32_t, field->width);
    for (size_t row = margin; row < margin + height; row++) {
        job_spend(job, VERTEX_WORK * width);
        color_row(job, ground, &tinter, row, colors);
        for (size_t column = margin; column < margin + width; column++) {
            const struct spot position =
                position_of(ground, column, row, field_row(field, row)[column] * scale);
            const uint32_t index = mesh_add_vertex(
                mesh, position, normal_at(ground, column, row, scale), colors[column]);
            if (row > margin && column > margin)
                add_cell(mesh, index - (uint32_t)width - 1, index - (uint32_t)width, index - 1,
                         index);
        }
    }
}

struct pond {
    const struct mesh *mesh;
    const struct ground_layers *ground;
    const struct layer *depth;
    uint32_t *colors, *indices; /* for each sample; an index is UINT32_MAX until it has a vertex */
};

static bool is_wet(const struct pond *pond, size_t column, size_t row) {
    return field_row(pond->depth, row)[column] > (float)pond->depth->minimum;
}

/* A dry sample takes the mean surface of the wet ones around it, but stays under its own ground. */
static double surface_at(const struct pond *pond, size_t column, size_t row) {
    const struct layer *field = pond->ground->field;
    const double own = field_row(field, row)[column];
    if (is_wet(pond, column, row))
        return own + field_row(pond->depth, row)[column];
    const struct reach x = reach_of(column, field->width), y = reach_of(row, field->height);
    double sum = 0, count = 0;
    for (size_t j = y.first; j <= y.last; j++)
        for (size_t i = x.first; i <= x.last; i++)
            if (is_wet(pond, i, j)) {
                sum += (double)field_row(field, j)[i] + field_row(pond->depth, j)[i];
                count++;
            }
    return sum / count < own ? sum / count : own;
}

static uint32_t water_vertex(const struct pond *pond, size_t column, size_t row) {
    const size_t sample = row * pond->depth->width + column;
    if (pond->indices[sample] == UINT32_MAX)
        pond->indices[sample] = mesh_add_vertex(
            pond->mesh, position_of(pond->ground, column, row, surface_at(pond, column, row)),
            (struct spot){0, 0, 1}, pond->colors[sample]);
    return pond->indices[sample];
}

static void add_water_cell(const struct pond *pond, size_t column, size_t row) {
    bool wet = false;
    for (size_t i = 0; i < 4; i++)
        wet |= is_wet(pond, column + i % 2, row + i / 2);
    uint32_t corners[4];
    for (size_t i = 0; wet && i < 4; i++)
        corners[i] = water_vertex(pond, column + i % 2, row + i / 2);
    if (wet)
        add_cell(pond->mesh, corners[0], corners[1], corners[2], corners[3]);
}

void ground_mesh_add_water(struct job *job, const struct mesh *mesh,
                           const struct ground_layers *ground, const struct layer *depth) {
    struct pond pond = {mesh, ground, depth,
                        .colors = JOB_ARRAY(job, uint32_t, depth->samples.count)};
    pond.indices = JOB_ARRAY(job, uint32_t, depth->samples.count);
    const struct tinter tinter = ramp_tinter(job, ramp_of_field(job, depth), depth->width);
    for (size_t row = 0; row < depth->height; row++)
        ramp_tint(job, &tinter, field_row(depth, row), pond.colors + row * depth->width);
    for (size_t i = 0; i < depth->samples.count; i++)
        pond.indices[i] = UINT32_MAX;
    for (size_t row = ground->margin; row + 1 + ground->margin < depth->height; row++) {
        job_spend(job, VERTEX_WORK * depth->width);
        for (size_t column = ground->margin; column + 1 + ground->margin < depth->width; column++)
            add_water_cell(&pond, column, row);
    }
}
