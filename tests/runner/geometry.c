#include "tests/runner/geometry.h"

#include "tests/runner/decode.h"
#include "tests/runner/runner.h"

static double axis(json_t *position, size_t index) {
    return json_number_value(json_array_get(position, index));
}

static void expect_position(json_t *position) {
    EXPECT(json_array_size(position) == 2 || json_array_size(position) == 3, "%s",
           json_text(position));
    for (size_t i = 0; i < json_array_size(position); i++)
        EXPECT(json_is_number(json_array_get(position, i)) &&
                   round(axis(position, i) * 100) / 100 == axis(position, i),
               "%.17g", axis(position, i));
}

static void expect_path(json_t *path, size_t least) {
    EXPECT(json_array_size(path) >= least, "%s", json_text(path));
    for (size_t i = 0; i < json_array_size(path); i++)
        expect_position(json_array_get(path, i));
}

static void expect_ring(json_t *ring, bool hole) {
    expect_path(ring, 4);
    json_t *first = json_array_get(ring, 0);
    EXPECT(json_equal(first, json_array_get(ring, json_array_size(ring) - 1)), "%.200s is open",
           json_text(ring));
    double area = 0;
    for (size_t i = 1; i < json_array_size(ring); i++) {
        json_t *a = json_array_get(ring, i - 1), *b = json_array_get(ring, i);
        area += (axis(a, 0) - axis(first, 0)) * (axis(b, 1) - axis(first, 1)) -
                (axis(b, 0) - axis(first, 0)) * (axis(a, 1) - axis(first, 1));
    }
    EXPECT(hole ? area < 0 : area > 0, "%.200s", json_text(ring));
}

static void expect_geometry(const char *type, json_t *coordinates) {
    if (strcmp(type, "Point") == 0) {
        expect_position(coordinates);
    } else if (strcmp(type, "LineString") == 0) {
        expect_path(coordinates, 2);
    } else {
        EXPECT(strcmp(type, "Polygon") == 0 && json_array_size(coordinates) > 0, "%s", type);
        for (size_t i = 0; i < json_array_size(coordinates); i++)
            expect_ring(json_array_get(coordinates, i), i > 0);
    }
}

void expect_sound_features(json_t *features) {
    ck_assert(json_is_array(features));
    json_t *ids = json_object();
    for (size_t i = 0; i < json_array_size(features); i++) {
        json_t *feature = json_array_get(features, i);
        const char *id = text_at(feature, "id");
        EXPECT(strcmp(text_at(feature, "type"), "Feature") == 0 && !json_object_get(ids, id), "%s",
               id);
        json_object_set_new(ids, id, json_true());
        expect_geometry(text_at(feature, "geometry.type"),
                        json_at(feature, "geometry.coordinates"));
        expect_position(json_at(feature, "properties.anchor"));
    }
    json_decref(ids);
}

/* Flips `inside` for each crossing of a ray to the east. */
static double path_distance(json_t *path, double x, double y, bool *inside) {
    double least = INFINITY;
    for (size_t i = 1; i < json_array_size(path); i++) {
        json_t *from = json_array_get(path, i - 1), *to = json_array_get(path, i);
        const double ax = axis(from, 0) - x, ay = axis(from, 1) - y;
        const double dx = axis(to, 0) - axis(from, 0), dy = axis(to, 1) - axis(from, 1);
        const double along = fmin(fmax(-(ax * dx + ay * dy) / fmax(dx * dx + dy * dy, 1e-9), 0), 1);
        least = fmin(least, hypot(ax + along * dx, ay + along * dy));
        *inside ^= (ay > 0) != (axis(to, 1) > y) && ax - ay * dx / dy > 0;
    }
    return least;
}

double geometry_distance(json_t *feature, double x, double y) {
    json_t *geometry = json_object_get(feature, "geometry");
    json_t *coordinates = json_object_get(geometry, "coordinates");
    const char *type = json_string_value(json_object_get(geometry, "type"));
    bool inside = false;
    if (strcmp(type, "Point") == 0)
        return hypot(axis(coordinates, 0) - x, axis(coordinates, 1) - y);
    if (strcmp(type, "LineString") == 0)
        return path_distance(coordinates, x, y, &inside);
    double least = INFINITY;
    for (size_t i = 0; i < json_array_size(coordinates); i++)
        least = fmin(least, path_distance(json_array_get(coordinates, i), x, y, &inside));
    return inside ? 0 : least;
}
