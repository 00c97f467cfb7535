#include "api/geojson.h"

#include "generators/model/positions.h"

/* Building and writing a feature's members; the encoders count its vertices. */
enum { FEATURE_WORK = 400, MEMBER_WORK = 100 };

static struct value describe_path(struct job *job, const struct feature *feature, struct path path,
                                  enum positions_shape shape, bool heights) {
    const struct positions positions = {path, feature->x, feature->y, shape, heights ? 3 : 2};
    return VALUE_OF_POSITIONS(job_copy(job, &positions, sizeof positions));
}

static struct value describe_coordinates(struct job *job, const struct feature *feature) {
    if (feature->type != GEOMETRY_POLYGON)
        return describe_path(job, feature, feature->paths[0],
                             feature->type == GEOMETRY_POINT ? POSITIONS_ONE : POSITIONS_LINE,
                             feature->has_heights);
    struct value rings = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < feature->path_count; i++) {
        const bool as_given = path_area_is_positive(&feature->paths[i]) == (i == 0);
        value_add(job, &rings, NULL,
                  describe_path(job, feature, feature->paths[i],
                                as_given ? POSITIONS_RING : POSITIONS_REVERSED_RING,
                                feature->has_heights));
    }
    return rings;
}

/* A copy, since the feature's own may lie in a memo that other jobs read. */
static struct value describe_properties(struct job *job, const struct feature *feature) {
    struct value properties = VALUE_EMPTY_OBJECT;
    for (size_t i = 0; i < feature->properties.count; i++)
        value_add(job, &properties, feature->properties.items[i].name,
                  feature->properties.items[i]);
    value_add(
        job, &properties, "anchor",
        describe_path(job, feature, (struct path){&feature->anchor, 1}, POSITIONS_ONE, false));
    const int64_t width = feature_width_in_parts(feature);
    if (width > 0)
        value_add(job, &properties, "width", VALUE_OF_NUMBER((double)width / FEATURE_PARTS));
    return properties;
}

static struct value describe_feature(struct job *job, const struct feature *feature) {
    static const char *const types[] = {
        [GEOMETRY_POINT] = "Point", [GEOMETRY_LINE] = "LineString", [GEOMETRY_POLYGON] = "Polygon"};
    job_spend(job, FEATURE_WORK + MEMBER_WORK * feature->properties.count);
    const struct value geometry =
        VALUE_OF_MEMBERS(job, {"type", VALUE_OF_TEXT(types[feature->type])},
                         {"coordinates", describe_coordinates(job, feature)});
    return VALUE_OF_MEMBERS(job, {"type", VALUE_OF_TEXT("Feature")},
                            {"id", VALUE_OF_TEXT(feature->id)}, {"geometry", geometry},
                            {"properties", describe_properties(job, feature)});
}

struct value geojson_features(struct job *job, const struct feature_list *features) {
    struct value array = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < features->count; i++)
        value_add(job, &array, NULL, describe_feature(job, &features->items[i]));
    return array;
}
