#include "tests/unit/world.h"

#include "api/url.h"

struct setting world_setting(int index) {
    static const char *const variations[] = {
        "",
        "&preset=archipelago",
        "&preset=frozen&continent_size=90000",
        "&preset=arid",
        "&mountains=1&erosion=0&river_density=2&continent_size=70000",
        "&mountains=0&erosion=1&moisture=1&lake_density=2.5",
        ""};
    const int64_t far = (index % 3 - 1) * (WINDOW_COORDINATE_LIMIT - (1 << 24));
    const char *query = format("seed=%d%s", index, variations[index % COUNT_OF(variations)]);
    return (struct setting){
        query, anchor_of(json_at(world_find(query, "spawn", (struct spot){far, -far}, 1), "0"))};
}

struct window window_around(struct spot spot, size_t side, int64_t step) {
    const int64_t half = (int64_t)side / 2 * step;
    return (struct window){spot.x - half, spot.y - half, side, side, step};
}

const char *window_query(struct window window) {
    return format("x=%" PRId64 "&y=%" PRId64 "&width=%zu&height=%zu&step=%" PRId64, window.x,
                  window.y, window.width, window.height, window.step);
}

const char *world_table(const char *name, const char *table) {
    struct buffer *query = buffer_create(lasting_job());
    const struct value pairs = VALUE_OF_MEMBERS(lasting_job(), {name, VALUE_OF_TEXT(table)});
    url_write_query(query, &pairs);
    return buffer_text(query);
}

const float *world_field(const char *query, const char *layer, struct window window) {
    return (const float *)ask(
               format("/v1/world.r32?%s&layers=%s&%s", query, layer, window_query(window)))
        .body.bytes;
}

const uint32_t *world_biomes(const char *query, struct window window) {
    return ask_png(format("/v1/world.png?%s&style=indexed&%s", query, window_query(window))).pixels;
}

json_t *world_features(const char *query, const char *layer, struct window window) {
    return json_at(
        ask_json(format("/v1/world.json?%s&layers=%s&%s", query, layer, window_query(window))),
        format("layers.%s.features", layer));
}

json_t *world_find(const char *query, const char *kind, struct spot from, int limit) {
    return json_at(
        ask_json(format("/v1/world/find.json?%s&kind=%s&x=%" PRId64 "&y=%" PRId64 "&limit=%d",
                        query, kind, from.x, from.y, limit)),
        "found");
}

struct spot anchor_of(json_t *feature) {
    return (struct spot){(int64_t)floor(number_at(feature, "properties.anchor.0")),
                         (int64_t)floor(number_at(feature, "properties.anchor.1"))};
}

double coordinate(json_t *vertices, size_t vertex, size_t axis) {
    return json_number_value(json_array_get(json_array_get(vertices, vertex), axis));
}

json_t *by_id(json_t *features) {
    json_t *index = json_object();
    job_defer(lasting_job(), (void (*)(void *))json_delete, index);
    for (size_t i = 0; i < json_array_size(features); i++)
        json_object_set(index, text_at(json_array_get(features, i), "id"),
                        json_array_get(features, i));
    return index;
}

int label_patches(const bool *apart, size_t side, int *labels) {
    size_t *queue = JOB_ARRAY(lasting_job(), size_t, side * side);
    int count = 0;
    memset(labels, 0, side * side * sizeof *labels);
    for (size_t seed = 0; seed < side * side; seed++) {
        if (apart[seed] || labels[seed])
            continue;
        labels[queue[0] = seed] = ++count;
        for (size_t next = 0, end = 1; next < end; next++) {
            const size_t cell = queue[next], column = cell % side, row = cell / side;
            const size_t around[] = {cell - (column > 0), cell + (column + 1 < side),
                                     row > 0 ? cell - side : cell,
                                     row + 1 < side ? cell + side : cell};
            for (size_t k = 0; k < 4; k++)
                if (!apart[around[k]] && !labels[around[k]])
                    labels[queue[end++] = around[k]] = count;
        }
    }
    return count;
}
