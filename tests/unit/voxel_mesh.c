/* The meshes of made-up volumes, against a look at each side of each cell. */
#include "api/convert/voxel_mesh.h"

#include "generators/base/hash.h"
#include "generators/model/volume.h"
#include "tests/runner/runner.h"

enum { MOST = 13, BOTTOM = -5, STEP = 2, WATERS = 2 };

/* A vertex tells its entry by its red. */
static const struct legend_entry entries[] = {{0, "air", 0, 0},
                                              {1, "sea", 0x400000, 0},
                                              {2, "river", 0x800000, 0},
                                              {3, "stone", 0xc00000, 0},
                                              {300, "sand", 0xff0000, 0}};

static struct layer make_volume(const size_t size[3], uint64_t key, size_t kinds) {
    struct layer volume = {.kind = LAYER_TILEMAP, .last_water = WATERS};
    volume_describe(&volume, (struct legend){entries, COUNT_OF(entries)}, BOTTOM, size[2]);
    layer_allocate(lasting_job(), &volume, size[0], size[1]);
    for (size_t i = 0; i < volume.samples.count; i++) /* in runs, so that faces merge */
        ((uint16_t *)volume.samples.data)[i] =
            entries[COUNT_OF(entries) - 1 - hash_index(key, i / (1 + key % 7)) % kinds].id;
    return volume;
}

static uint32_t id_at(const struct layer *volume, const size_t at[3]) {
    if (at[0] >= volume->width || at[1] >= volume->height || at[2] >= volume->depth)
        return 0;
    return samples_integer_at(&volume->samples,
                              (at[2] * volume->height + at[1]) * volume->width + at[0]);
}

static int opacity(uint32_t id) {
    return (id > 0) + (id > WATERS);
}

/* East, south and up, in cells of the volume. */
static void locate(const struct mesh_vertex *vertex, size_t margin, double place[3]) {
    place[0] = vertex->position[0] / STEP + margin;
    place[1] = vertex->position[2] / STEP + margin;
    place[2] = vertex->position[1] - BOTTOM;
}

/* Ticks off the faces that each rectangle covers. */
static void tick_faces(const struct mesh *mesh, const struct layer *volume, size_t margin,
                       int wanted_opacity, bool ticked[MOST][MOST][MOST][6]) {
    const struct mesh_vertex *vertices = (const struct mesh_vertex *)mesh->vertices->bytes;
    for (size_t first = 0; first < mesh_vertex_count(mesh); first += 4) {
        const float *turned = vertices[first].normal, normal[] = {turned[0], turned[2], turned[1]};
        const size_t axis = normal[0] ? 0 : normal[1] ? 1 : 2, far = normal[axis] > 0;
        double low[3], high[3];
        locate(&vertices[first], margin, low);
        locate(&vertices[first + 2], margin, high);
        high[axis] = (low[axis] -= far) + 1;
        for (size_t z = low[2]; z < high[2]; z++)
            for (size_t y = low[1]; y < high[1]; y++)
                for (size_t x = low[0]; x < high[0]; x++) {
                    const uint32_t id = id_at(volume, (size_t[]){x, y, z});
                    const uint32_t red = legend_find(&volume->legend, id)->color >> 16;
                    EXPECT(opacity(id) == wanted_opacity && !ticked[z][y][x][2 * axis + far] &&
                               vertices[first].color[0] == mesh->linear[red],
                           "%zu, %zu, %zu", x, y, z);
                    ticked[z][y][x][2 * axis + far] = true;
                }
    }
}

TEST(each_face_that_can_be_seen_is_there_once_and_no_other) {
    for (uint64_t trial = 0; trial < 200; trial++) {
        const size_t margin = trial % 2;
        size_t size[3];
        for (size_t axis = 0; axis < 3; axis++)
            size[axis] = 1 + 2 * margin + hash_index(trial, axis) % (MOST - 2);
        const struct layer volume = make_volume(size, trial, 3 + trial % 3);
        const struct mesh solid = mesh_create(lasting_job(), ""),
                          water = mesh_create(lasting_job(), "");
        voxel_mesh_add(lasting_job(), (struct voxel_meshes){&solid, &water}, &volume, margin, STEP);
        bool ticked[MOST][MOST][MOST][6] = {0};
        tick_faces(&solid, &volume, margin, 2, ticked);
        tick_faces(&water, &volume, margin, 1, ticked);
        for (size_t i = 0; i < 6 * volume.samples.count; i++) {
            const size_t at[] = {i / 6 % size[0], i / 6 / size[0] % size[1],
                                 i / 6 / size[0] / size[1]};
            size_t beyond[] = {at[0], at[1], at[2]};
            beyond[i % 6 / 2] += i % 2 ? 1 : -1;
            bool shown = opacity(id_at(&volume, at)) > opacity(id_at(&volume, beyond));
            for (size_t axis = 0; axis < 3; axis++)
                shown &= at[axis] >= margin && at[axis] + margin < size[axis];
            EXPECT(ticked[at[2]][at[1]][at[0]][i % 6] == shown, "trial %d, face %zu", (int)trial,
                   i);
        }
    }
}

TEST(a_block_of_one_kind_is_six_rectangles) {
    const struct layer volume = make_volume((size_t[]){11, 7, 9}, 0, 1);
    const struct mesh solid = mesh_create(lasting_job(), "");
    voxel_mesh_add(lasting_job(), (struct voxel_meshes){&solid, NULL}, &volume, 0, 1);
    ck_assert_uint_eq(mesh_vertex_count(&solid), 6 * 4);
}
