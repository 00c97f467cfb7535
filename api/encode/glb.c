#include "api/encode/glb.h"

#include "api/encode/json.h"
#include "generators/base/kernel.h"

#include <string.h>

/* The specification's numbers. */
enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    VERTICES = 34962,
    INDICES = 34963
};
enum { FILE_HEAD = 12, CHUNK_HEAD = 8, ALIGNMENT = 4, VERTICES_A_BATCH = 1 << 16 };

struct document {
    struct job *job;
    struct value nodes, meshes, materials, accessors, views;
    size_t size; /* of the binary chunk so far */
};

/* Returns its index. */
static struct value append(struct job *job, struct value *array, struct value item) {
    value_add(job, array, NULL, item);
    return VALUE_OF_COUNT(array->count - 1);
}

static size_t index_count(const struct mesh *mesh) {
    return mesh->indices->size / sizeof(uint32_t);
}

/* The largest index of each size is reserved. */
static size_t index_size(const struct mesh *mesh) {
    return mesh_vertex_count(mesh) <= UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
}

static struct value add_view(struct document *document, size_t size, int target) {
    struct job *job = document->job;
    struct value view = VALUE_OF_MEMBERS(
        job, {"buffer", VALUE_OF_COUNT(0)}, {"byteOffset", VALUE_OF_COUNT(document->size)},
        {"byteLength", VALUE_OF_COUNT(size)}, {"target", VALUE_OF_INTEGER(target)});
    if (target == VERTICES)
        value_add(job, &view, "byteStride", VALUE_OF_COUNT(sizeof(struct mesh_vertex)));
    document->size += size_round_up(size, ALIGNMENT);
    return append(job, &document->views, view);
}

static struct value describe_accessor(struct job *job, struct value view, size_t offset,
                                      int component, const char *type, size_t count) {
    return VALUE_OF_MEMBERS(job, {"bufferView", view}, {"byteOffset", VALUE_OF_COUNT(offset)},
                            {"componentType", VALUE_OF_INTEGER(component)},
                            {"type", VALUE_OF_TEXT(type)}, {"count", VALUE_OF_COUNT(count)});
}

static void add_bounds(struct job *job, const struct mesh *mesh, struct value *accessor) {
    const struct mesh_vertex *vertices = (const struct mesh_vertex *)mesh->vertices->bytes;
    struct mesh_vertex least = vertices[0], most = vertices[0];
    for (size_t i = 1; i < mesh_vertex_count(mesh); i++) {
        if (i % VERTICES_A_BATCH == 0)
            job_spend(job, 0);
        for (size_t axis = 0; axis < 3; axis++) {
            least.position[axis] = kernel_minimum(least.position[axis], vertices[i].position[axis]);
            most.position[axis] = kernel_maximum(most.position[axis], vertices[i].position[axis]);
        }
    }
    struct value low = VALUE_EMPTY_ARRAY, high = VALUE_EMPTY_ARRAY;
    for (size_t axis = 0; axis < 3; axis++) {
        value_add(job, &low, NULL, VALUE_OF_NUMBER(least.position[axis]));
        value_add(job, &high, NULL, VALUE_OF_NUMBER(most.position[axis]));
    }
    value_add(job, accessor, "min", low);
    value_add(job, accessor, "max", high);
}

static struct value add_attributes(struct document *document, const struct mesh *mesh) {
    struct job *job = document->job;
    const size_t count = mesh_vertex_count(mesh);
    const struct value view = add_view(document, mesh->vertices->size, VERTICES);
    struct value position =
        describe_accessor(job, view, offsetof(struct mesh_vertex, position), FLOAT, "VEC3", count);
    add_bounds(job, mesh, &position);
    const struct value normal =
        describe_accessor(job, view, offsetof(struct mesh_vertex, normal), FLOAT, "VEC3", count);
    struct value color = describe_accessor(job, view, offsetof(struct mesh_vertex, color),
                                           UNSIGNED_SHORT, "VEC4", count);
    value_add(job, &color, "normalized", VALUE_OF_BOOLEAN(true));

    struct value attributes = VALUE_EMPTY_OBJECT;
    value_add(job, &attributes, "POSITION", append(job, &document->accessors, position));
    value_add(job, &attributes, "NORMAL", append(job, &document->accessors, normal));
    value_add(job, &attributes, "COLOR_0", append(job, &document->accessors, color));
    return attributes;
}

/* glTF's default is polished metal. */
static struct value describe_material(struct job *job, const struct mesh *mesh) {
    const struct value one = VALUE_OF_COUNT(1);
    const struct value surface = VALUE_OF_MEMBERS(
        job,
        {"baseColorFactor",
         VALUE_OF_ITEMS(job, one, one, one, VALUE_OF_NUMBER(mesh->is_water ? 0.8 : 1))},
        {"metallicFactor", VALUE_OF_COUNT(0)},
        {"roughnessFactor", VALUE_OF_NUMBER(mesh->is_water ? 0.3 : 1)});
    return VALUE_OF_MEMBERS(job, {"name", VALUE_OF_TEXT(mesh->name)},
                            {"pbrMetallicRoughness", surface},
                            {"alphaMode", VALUE_OF_TEXT(mesh->is_water ? "BLEND" : "OPAQUE")});
}

static struct value add_mesh(struct document *document, const struct mesh *mesh) {
    struct job *job = document->job;
    struct value primitive = VALUE_OF_MEMBERS(job, {"attributes", add_attributes(document, mesh)});
    const struct value view = add_view(document, index_count(mesh) * index_size(mesh), INDICES);
    const int component = index_size(mesh) == sizeof(uint16_t) ? UNSIGNED_SHORT : UNSIGNED_INT;
    value_add(job, &primitive, "indices",
              append(job, &document->accessors,
                     describe_accessor(job, view, 0, component, "SCALAR", index_count(mesh))));
    value_add(job, &primitive, "material",
              append(job, &document->materials, describe_material(job, mesh)));
    return append(job, &document->meshes,
                  VALUE_OF_MEMBERS(job, {"name", VALUE_OF_TEXT(mesh->name)},
                                   {"primitives", VALUE_OF_ITEMS(job, primitive)}));
}

/* glTF allows no empty array and no empty mesh, so a layer with nothing in it is a bare node. */
static struct value describe_model(struct document *document, struct model model) {
    struct job *job = document->job;
    struct value roots = VALUE_EMPTY_ARRAY;
    for (const struct mesh *mesh = model.meshes; mesh < model.meshes + model.count; mesh++) {
        struct value node = VALUE_OF_MEMBERS(job, {"name", VALUE_OF_TEXT(mesh->name)});
        if (index_count(mesh) > 0)
            value_add(job, &node, "mesh", add_mesh(document, mesh));
        value_add(job, &roots, NULL, append(job, &document->nodes, node));
    }
    struct value root =
        VALUE_OF_MEMBERS(job,
                         {"asset", VALUE_OF_MEMBERS(job, {"version", VALUE_OF_TEXT("2.0")},
                                                    {"generator", VALUE_OF_TEXT("Worldseed")})},
                         {"scene", VALUE_OF_COUNT(0)},
                         {"scenes", VALUE_OF_ITEMS(job, VALUE_OF_MEMBERS(job, {"nodes", roots}))},
                         {"nodes", document->nodes});
    if (document->size > 0)
        value_add_members(
            job, &root,
            VALUE_OF_MEMBERS(
                job, {"meshes", document->meshes}, {"materials", document->materials},
                {"accessors", document->accessors}, {"bufferViews", document->views},
                {"buffers",
                 VALUE_OF_ITEMS(
                     job, VALUE_OF_MEMBERS(job, {"byteLength", VALUE_OF_COUNT(document->size)}))}));
    return root;
}

static void put_word(struct buffer *out, size_t number) {
    buffer_append(out, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
}

static void write_mesh(struct buffer *out, const struct mesh *mesh) {
    const size_t count = index_count(mesh), size = index_size(mesh);
    job_spend(out->job, count + mesh->vertices->size / ALIGNMENT);
    buffer_append(out, mesh->vertices->bytes, mesh->vertices->size);
    if (size == sizeof(uint32_t)) {
        buffer_append(out, mesh->indices->bytes, mesh->indices->size);
        return;
    }
    unsigned char *room = buffer_reserve(out, count * size);
    for (size_t i = 0; i < count; i++)
        memcpy(room + i * sizeof(uint16_t), mesh->indices->bytes + i * sizeof(uint32_t),
               sizeof(uint16_t));
    out->size += count * size;
    buffer_append(out, "\0", count * size % ALIGNMENT);
}

void glb_write(struct buffer *out, struct model model) {
    struct document document = {out->job,
                                VALUE_EMPTY_ARRAY,
                                VALUE_EMPTY_ARRAY,
                                VALUE_EMPTY_ARRAY,
                                VALUE_EMPTY_ARRAY,
                                VALUE_EMPTY_ARRAY,
                                0};
    const struct value root = describe_model(&document, model);
    struct buffer *json = buffer_create(out->job);
    json_write(json, &root);
    buffer_append(json, "   ", -json->size % ALIGNMENT);
    const size_t size =
        FILE_HEAD + CHUNK_HEAD + json->size + (document.size ? CHUNK_HEAD + document.size : 0);
    if (size > UINT32_MAX)
        job_fail(out->job, FAILURE_OVER_BUDGET, NULL,
                 "a glb holds 4 GB at most; ask for it in parts");

    buffer_reserve(out, size);
    buffer_append_text(out, "glTF");
    put_word(out, 2);
    put_word(out, size);
    put_word(out, json->size);
    buffer_append_text(out, "JSON");
    buffer_append(out, json->bytes, json->size);
    if (document.size == 0)
        return;
    put_word(out, document.size);
    buffer_append(out, "BIN", sizeof "BIN");
    for (size_t i = 0; i < model.count; i++)
        if (index_count(&model.meshes[i]) > 0)
            write_mesh(out, &model.meshes[i]);
}
