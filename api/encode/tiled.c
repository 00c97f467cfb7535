#include "api/encode/tiled.h"

#include "api/convert/shape.h"
#include "api/encode/decimal.h"
#include "api/encode/json.h"
#include "generators/base/text.h"
#include "generators/model/positions.h"

#include <string.h>

enum { SPOT_WORK = 1000, FEATURE_WORK = 4000 };

/* Layers and objects are numbered from 1. */
struct map {
    struct job *job;
    struct window window;
    struct spot pixels_a_unit;
    struct spot origin; /* where the first sample lies, in pixels */
    int64_t last_layer, last_object;
};

static struct value describe_property(struct job *job, const char *name, struct value value) {
    const char *type = value.kind == VALUE_BOOLEAN ? "bool" : "float";
    if (value.kind == VALUE_INTEGER && value.integer >= INT32_MIN && value.integer <= INT32_MAX)
        type = "int";
    if (value.kind > VALUE_TEXT) {
        const struct job_mark mark = job_mark(job);
        struct buffer *json = buffer_create(job);
        json_write(json, &value);
        const char *text = buffer_text(json);
        value = VALUE_OF_TEXT(job_keep(job, text, json->size + 1));
        job_rewind(job, mark);
    }
    return VALUE_OF_MEMBERS(job, {"name", VALUE_OF_TEXT(name)},
                            {"type", VALUE_OF_TEXT(value.kind == VALUE_TEXT ? "string" : type)},
                            {"value", value});
}

/* Tiled has no null, and holds arrays and objects only as JSON text. */
static struct value describe_properties(struct job *job, struct value object) {
    struct value properties = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < object.count; i++)
        if (object.items[i].kind != VALUE_NULL)
            value_add(job, &properties, NULL,
                      describe_property(job, object.items[i].name, object.items[i]));
    return properties;
}

static struct value describe_tiles(struct job *job, const struct legend *legend) {
    struct value tiles = VALUE_EMPTY_ARRAY;
    for (const struct legend_entry *entry = legend->entries;
         entry < legend->entries + legend->count; entry++) {
        struct value properties = VALUE_OF_MEMBERS(job, {"name", VALUE_OF_TEXT(entry->name)});
        if (entry->walkable != WALKABLE_UNSTATED)
            value_add(job, &properties, "walkable",
                      VALUE_OF_BOOLEAN(entry->walkable == WALKABLE_YES));
        value_add(job, &tiles, NULL,
                  VALUE_OF_MEMBERS(job, {"id", VALUE_OF_INTEGER(entry->id)},
                                   {"type", VALUE_OF_TEXT(entry->name)},
                                   {"properties", describe_properties(job, properties)}));
    }
    return tiles;
}

enum tiled_source tiled_source_kind(const char *path) {
    enum { OF_TILESETS = 4 };
    static const char *const extensions[] = {".tsx", ".tsj",  ".xml", ".json", ".png",
                                             ".jpg", ".jpeg", ".bmp", ".gif",  ".webp"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++)
        if (text_equal_ignoring_case(extension, extensions[i]))
            return i < OF_TILESETS ? TILED_SOURCE_TILESET : TILED_SOURCE_IMAGE;
    return TILED_SOURCE_UNKNOWN;
}

static struct value describe_tileset(struct job *job, const struct tileset *tileset,
                                     const char *name) {
    const bool image = tiled_source_kind(tileset->source) == TILED_SOURCE_IMAGE;
    struct value object =
        VALUE_OF_MEMBERS(job, {"firstgid", VALUE_OF_INTEGER(1)},
                         {image ? "image" : "source", VALUE_OF_TEXT(tileset->source)});
    if (!image)
        return object;
    value_add_members(
        job, &object,
        VALUE_OF_MEMBERS(
            job, {"name", VALUE_OF_TEXT(name)}, {"tilewidth", VALUE_OF_COUNT(tileset->tile.width)},
            {"tileheight", VALUE_OF_COUNT(tileset->tile.height)}, {"margin", VALUE_OF_COUNT(0)},
            {"spacing", VALUE_OF_COUNT(0)}, {"tiles", describe_tiles(job, &tileset->legend)}));
    /* Tiled measures a user's image for itself. */
    const struct tiled_sheet sheet = tiled_sheet(&tileset->legend, tileset->tile);
    if (tileset->is_ours)
        value_add_members(
            job, &object,
            VALUE_OF_MEMBERS(job, {"imagewidth", VALUE_OF_COUNT(sheet.width)},
                             {"imageheight", VALUE_OF_COUNT(sheet.height)},
                             {"columns", VALUE_OF_COUNT(sheet.columns)},
                             {"tilecount", VALUE_OF_COUNT(sheet.columns * sheet.rows)}));
    return object;
}

/* Without `opacity` and `visible`, Tiled draws nothing. */
static struct value begin_layer(struct map *map, const char *type, const char *name) {
    return VALUE_OF_MEMBERS(map->job, {"id", VALUE_OF_INTEGER(++map->last_layer)},
                            {"name", VALUE_OF_TEXT(name)}, {"type", VALUE_OF_TEXT(type)},
                            {"x", VALUE_OF_COUNT(0)}, {"y", VALUE_OF_COUNT(0)},
                            {"opacity", VALUE_OF_COUNT(1)}, {"visible", VALUE_OF_BOOLEAN(true)});
}

static struct value describe_tile_layer(struct map *map, const struct layer *tilemap) {
    struct job *job = map->job;
    uint32_t *gids = JOB_ARRAY(job, uint32_t, tilemap->samples.count);
    for (size_t row = 0; row < tilemap->height; row++) {
        job_spend(job, tilemap->width);
        for (size_t i = row * tilemap->width; i < (row + 1) * tilemap->width; i++)
            gids[i] = samples_integer_at(&tilemap->samples, i) + 1;
    }
    const struct samples data = {SAMPLE_UINT32, .count = tilemap->samples.count, .data = gids};
    struct value layer = begin_layer(map, "tilelayer", tilemap->name);
    value_add_members(
        job, &layer,
        VALUE_OF_MEMBERS(job, {"width", VALUE_OF_COUNT(tilemap->width)},
                         {"height", VALUE_OF_COUNT(tilemap->height)},
                         {"data", VALUE_OF_SAMPLES(job_copy(job, &data, sizeof data))}));
    return layer;
}

static struct spot in_pixels(const struct map *map, struct spot spot) {
    return (struct spot){map->origin.x + spot.x * map->pixels_a_unit.x,
                         map->origin.y + spot.y * map->pixels_a_unit.y, 0};
}

/* `from` is in pixels. */
static struct value describe_spot(const struct map *map, struct spot spot, struct spot from) {
    const int64_t x = decimal_round(in_pixels(map, spot).x, 2) - decimal_round(from.x, 2);
    const int64_t y = decimal_round(in_pixels(map, spot).y, 2) - decimal_round(from.y, 2);
    return VALUE_OF_MEMBERS(map->job, {"x", VALUE_OF_NUMBER((double)x / 100)},
                            {"y", VALUE_OF_NUMBER((double)y / 100)});
}

static const char *text_property(const struct feature *feature, const char *name,
                                 const char *fallback) {
    const struct value *value = value_member(&feature->properties, name);
    return value && value->kind == VALUE_TEXT ? value->text : fallback;
}

/* Tiled's polygons have no holes, so each hole is an object of its own that says so. */
static struct value describe_object(struct map *map, const struct feature *feature,
                                    struct polyline part, bool hole) {
    struct job *job = map->job;
    job_spend(job, FEATURE_WORK + SPOT_WORK * part.count);
    struct value properties = positions_feature_properties(job, feature, false);
    value_add(job, &properties, "id", VALUE_OF_TEXT(feature->id));
    if (hole)
        value_add(job, &properties, "hole", VALUE_OF_BOOLEAN(true));
    struct value object = describe_spot(map, part.spots[0], (struct spot){0});
    value_add_members(
        job, &object,
        VALUE_OF_MEMBERS(job, {"id", VALUE_OF_INTEGER(++map->last_object)},
                         {"name", VALUE_OF_TEXT(text_property(feature, "name", ""))},
                         {"type", VALUE_OF_TEXT(text_property(
                                      feature, "type", text_property(feature, "class", "")))},
                         {"width", VALUE_OF_COUNT(0)}, {"height", VALUE_OF_COUNT(0)},
                         {"rotation", VALUE_OF_COUNT(0)}, {"visible", VALUE_OF_BOOLEAN(true)},
                         {"properties", describe_properties(job, properties)}));
    struct value spots = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < part.count; i++)
        value_add(job, &spots, NULL,
                  describe_spot(map, part.spots[i], in_pixels(map, part.spots[0])));
    if (feature->type == GEOMETRY_POINT)
        value_add(job, &object, "point", VALUE_OF_BOOLEAN(true));
    else
        value_add(job, &object, feature->type == GEOMETRY_LINE ? "polyline" : "polygon", spots);
    return object;
}

static struct value describe_object_layer(struct map *map, const struct layer *layer) {
    struct job *job = map->job;
    struct value objects = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < layer->features.count; i++) {
        const struct shape shape = shape_of_feature(job, &layer->features.items[i], &map->window);
        for (size_t k = 0; k < shape.count; k++)
            value_add(job, &objects, NULL,
                      describe_object(map, &layer->features.items[i], shape.parts[k], k > 0));
    }
    struct value group = begin_layer(map, "objectgroup", layer->name);
    value_add_members(
        job, &group,
        VALUE_OF_MEMBERS(job, {"draworder", VALUE_OF_TEXT("index")},
                         {"color", VALUE_OF_TEXT(text_format(job, "#%06x", layer->color))},
                         {"objects", objects}));
    return group;
}

static struct value describe_grid(struct job *job, struct tile_shape tile) {
    struct value grid = VALUE_OF_MEMBERS(
        job, {"orientation", VALUE_OF_TEXT(tile.tip ? "hexagonal" : "orthogonal")},
        {"tilewidth", VALUE_OF_COUNT(tile.width)}, {"tileheight", VALUE_OF_COUNT(tile.height)});
    if (tile.tip)
        value_add_members(
            job, &grid,
            VALUE_OF_MEMBERS(job, {"staggeraxis", VALUE_OF_TEXT("y")},
                             {"staggerindex", VALUE_OF_TEXT("odd")},
                             {"hexsidelength", VALUE_OF_COUNT(tile.height - 2 * tile.tip)}));
    return grid;
}

struct value tiled_map(struct job *job, const struct scene *scene, const struct tileset *tileset,
                       struct value properties) {
    const struct layer *tilemap = scene_first(scene, layer_is_tilemap);
    const struct tile_shape tile = tileset->tile;
    const double step = (double)scene->order.window.step;
    struct map map = {
        job, scene->order.window,
        .pixels_a_unit = {(double)tile.width / step, (double)(tile.height - tile.tip) / step, 0}};
    if (tilemap->hexagonal)
        map.origin = (struct spot){(double)tile.width / 2, (double)tile.height / 2, 0};
    struct value layers = VALUE_OF_ITEMS(job, describe_tile_layer(&map, tilemap));
    for (layer_set rest = scene->order.layers & generator_shape_layers(scene->order.generator);
         rest; rest &= rest - 1)
        value_add(job, &layers, NULL,
                  describe_object_layer(&map, &scene->layers[__builtin_ctz(rest)]));
    struct value document = VALUE_OF_MEMBERS(
        job, {"type", VALUE_OF_TEXT("map")}, {"version", VALUE_OF_TEXT("1.8")},
        {"renderorder", VALUE_OF_TEXT("right-down")}, {"infinite", VALUE_OF_BOOLEAN(false)},
        {"width", VALUE_OF_COUNT(tilemap->width)}, {"height", VALUE_OF_COUNT(tilemap->height)},
        {"nextlayerid", VALUE_OF_INTEGER(map.last_layer + 1)},
        {"nextobjectid", VALUE_OF_INTEGER(map.last_object + 1)},
        {"properties", describe_properties(job, properties)},
        {"tilesets", VALUE_OF_ITEMS(job, describe_tileset(job, tileset, tilemap->name))},
        {"layers", layers});
    value_add_members(job, &document, describe_grid(job, tile));
    return document;
}
