#include "api/options.h"

#include "api/colors.h"
#include "api/encode/raster.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"
#include "generators/model/search.h"
#include "generators/model/window.h"

#include <string.h>

enum { LONGEST_SIDE = 65536, MOST_RINGS = 32, MOST_SEEDS = 1024 };

#define COORDINATE BOUNDS(-WINDOW_COORDINATE_LIMIT, WINDOW_COORDINATE_LIMIT)

static const struct parameter layer_name = {.type = PARAMETER_TYPE_TEXT, BOUNDS(1, 64)};
static const struct parameter entry_names = {.type = PARAMETER_TYPE_TEXT, BOUNDS(1, 4096)};
static const struct parameter range_end = {.type = PARAMETER_TYPE_NUMBER, BOUNDS(-1e9, 1e9)};
static const struct parameter chunk_index = {.type = PARAMETER_TYPE_INTEGER, COORDINATE};
static const struct parameter chunk_pair = {
    .type = PARAMETER_TYPE_JSON, BOUNDS(2, 2), .item = &chunk_index};

/* A legend's names are the user's own, so a space may be part of one. */
static const void *read_exact_names(struct job *job, struct value *names, struct place place) {
    for (size_t i = 0; i < names->count; i++)
        if (names->items[i].kind != VALUE_TEXT)
            bind_fail(job, place_item(job, place, i), "must be a name, but is %s",
                      value_describe(job, &names->items[i]));
    return names;
}

const void *options_read_names(struct job *job, struct value *names, struct place place) {
    read_exact_names(job, names, place);
    struct value *items = job_copy(job, names->items, names->count * sizeof *items);
    for (size_t i = 0; i < names->count; i++)
        items[i].text = text_trim(job, items[i].text, strlen(items[i].text));
    names->items = items;
    return names;
}

static const void *read_chunks(struct job *job, struct value *pairs, struct place place) {
    const double limit = chunk_index.maximum;
    struct chunk_position *chunks = JOB_ARRAY(job, struct chunk_position, pairs->count);
    for (size_t i = 0; i < pairs->count; i++) {
        const struct value *pair = &pairs->items[i];
        const struct place item = place_item(job, place, i);
        if (pair->kind != VALUE_ARRAY || pair->count != 2)
            bind_fail(job, item, "must be a pair [cx, cy], but is %s", value_describe(job, pair));
        chunks[i].x = bind_integer(job, &pair->items[0], -limit, limit, item);
        chunks[i].y = bind_integer(job, &pair->items[1], -limit, limit, item);
    }
    return chunks;
}

static const void *read_range(struct job *job, struct value *ends, struct place place) {
    const double limit = range_end.maximum;
    struct value_range range;
    range.low = bind_number(job, &ends->items[0], -limit, limit, place_item(job, place, 0));
    range.high = bind_number(job, &ends->items[1], -limit, limit, place_item(job, place, 1));
    if (range.low >= range.high)
        bind_fail(job, place, "must be low,high with low below high, but is %g,%g", range.low,
                  range.high);
    return job_copy(job, &range, sizeof range);
}

static const struct parameter rows[] = {
    [OPTION_SEED] =
        {"seed", PARAMETER_SEED(struct options, seed), DEFAULT_INTEGER(0), BOUNDS(1, 1024),
         .description = "Which world. An integer of up to 64 bits is itself; other text stands for "
                        "the first eight bytes of its SHA-256."},
    [OPTION_VERSION] = {"version", PARAMETER_INTEGER(struct options, version), BOUNDS(1, INT32_MAX),
                        .description = "The generator's version. Default: its newest."},
    [OPTION_PRESET] =
        {"preset", PARAMETER_TEXT(struct options, preset), BOUNDS(1, 160),
         .description = "A named set of parameters. NAME@DIGEST pins the content of an operator's "
                        "preset."},
    [OPTION_LAYERS] =
        {"layers", PARAMETER_LIST(struct options, layers), BOUNDS(1, 32),
         .read = options_read_names, .item = &layer_name,
         .description = "The layers to make, or all. An output of one layer takes the first that "
                        "suits it."},
    [OPTION_X] = {"x", PARAMETER_INTEGER(struct options, x), DEFAULT_INTEGER(0), COORDINATE,
                  .unit = "units",
                  .description = "How far east the first sample lies, or a search starts."},
    [OPTION_Y] = {"y", PARAMETER_INTEGER(struct options, y), DEFAULT_INTEGER(0), COORDINATE,
                  .unit = "units",
                  .description = "How far south the first sample lies, or a search starts."},
    [OPTION_WIDTH] = {"width", PARAMETER_INTEGER(struct options, width), DEFAULT_INTEGER(256),
                      BOUNDS(1, LONGEST_SIDE), .description = "Samples in a row."},
    [OPTION_HEIGHT] = {"height", PARAMETER_INTEGER(struct options, height), DEFAULT_INTEGER(256),
                       BOUNDS(1, LONGEST_SIDE), .description = "Rows of samples."},
    [OPTION_STEP] = {"step", PARAMETER_INTEGER(struct options, step), DEFAULT_INTEGER(1),
                     BOUNDS(1, 1 << TILE_UNIT_ZOOM), .unit = "units",
                     .description =
                         "The distance between samples: a power of two up to the generator's "
                         "max_step. A larger step leaves out finer detail."},
    [OPTION_SIZE] = {"size", PARAMETER_INTEGER(struct options, size), DEFAULT_INTEGER(64),
                     BOUNDS(1, LONGEST_SIDE), .description = "Samples along a chunk's side."},
    [OPTION_CHUNK_X] = {"cx", PARAMETER_INTEGER(struct options, chunk.x), DEFAULT_INTEGER(0),
                        COORDINATE,
                        .description = "The chunk that starts at x = cx * size * step."},
    [OPTION_CHUNK_Y] = {"cy", PARAMETER_INTEGER(struct options, chunk.y), DEFAULT_INTEGER(0),
                        COORDINATE,
                        .description = "The chunk that starts at y = cy * size * step."},
    [OPTION_RINGS] = {"rings", PARAMETER_INTEGER(struct options, rings), DEFAULT_INTEGER(1),
                      BOUNDS(0, MOST_RINGS),
                      .description =
                          "How many rings of chunks around cx, cy to send with it, nearest first."},
    [OPTION_CHUNKS] = {"chunks", PARAMETER_JSON(struct options, chunks),
                       BOUNDS(1, (2 * MOST_RINGS + 1) * (2 * MOST_RINGS + 1)), .read = read_chunks,
                       .item = &chunk_pair,
                       .description =
                           "The chunks to send, as [[cx, cy], ...], instead of cx, cy and rings."},
    [OPTION_ZOOM] = {"z", PARAMETER_INTEGER(struct options, zoom), BOUNDS(0, TILE_DEEPEST_ZOOM),
                     .description =
                         "The zoom: a pixel is 2^(17 - z) units. Only pictures go past 17."},
    [OPTION_TILE_X] = {"x", PARAMETER_INTEGER(struct options, tile_x), COORDINATE,
                       .description =
                           "The tile's column. The origin is the corner of column 2^(z - 1)."},
    [OPTION_TILE_Y] = {"y", PARAMETER_INTEGER(struct options, tile_y), COORDINATE,
                       .description = "The tile's row, from the north."},
    [OPTION_TILE_FORMAT] = {"format", PARAMETER_CHOICE(struct options, tile_format),
                            DEFAULT_TEXT("png"),
                            .choices = (const char *const[]){"png", "mvt", NULL},
                            .description =
                                "The format of the tiles: pictures, or features as vectors."},
    [OPTION_STYLE] = {"style", PARAMETER_CHOICE(struct options, style), DEFAULT_TEXT("map"),
                      .choices = (const char *const[]){"map", "grey16", "terrarium", "terrain-rgb",
                                                       "hillshade", "normal", "indexed", "mask",
                                                       "tileset", NULL},
                      .description =
                          "What a PNG holds: the finished map, or one layer in an encoding."},
    [OPTION_RANGE] = {"range", PARAMETER_LIST(struct options, range), BOUNDS(2, 2),
                      .read = read_range, .item = &range_end,
                      .description =
                          "For r16 and grey16: the values low,high that 0 and 65535 stand for. "
                          "Default: the field's min and max."},
    [OPTION_SCALE] = {"scale", PARAMETER_INTEGER(struct options, scale), DEFAULT_INTEGER(1),
                      BOUNDS(1, 64),
                      .description = "For map, hillshade and svg: pixels per sample."},
    [OPTION_LOOK] = {"look", PARAMETER_INTEGER(struct options, look), BOUNDS(1, INT32_MAX),
                     .description =
                         "Changes when a release restyles pictures. With the current look and a "
                         "version, a picture may be cached for a year."},
    [OPTION_COLORS] = {"colors", PARAMETER_JSON(struct options, colors), .read = colors_read,
                       .shorthand = "forest:204020,rivers:00f",
                       .description =
                           "Your own colours, by the name of a legend entry or a layer. A field "
                           "takes a gradient: an array of colours, or of pairs [value, colour]."},
    [OPTION_ENTRIES] = {"entries", PARAMETER_LIST(struct options, entries),
                        BOUNDS(1, MASK_MOST_CHANNELS), .read = read_exact_names,
                        .item = &entry_names,
                        .description = "For mask: the legend entry of each channel, or several "
                                       "joined by |. Default: the first four."},
    [OPTION_CONTOUR_INTERVAL] = {"contour_interval",
                                 PARAMETER_NUMBER(struct options, contour_interval),
                                 BOUNDS(1e-6, 1e6),
                                 .description =
                                     "For svg: the difference between one contour and the next. "
                                     "Default: a round number that suits the window."},
    [OPTION_TILE_SIZE] = {"tile_size", PARAMETER_INTEGER(struct options, tile_size),
                          DEFAULT_INTEGER(16), BOUNDS(1, 1024), .unit = "pixels",
                          .description = "For tmj and tileset: the side of a tile."},
    [OPTION_TILESET_SOURCE] = {"tileset_source", PARAMETER_TEXT(struct options, tileset_source),
                               BOUNDS(1, 1024),
                               .description = "For tmj: the path of your own tile set, a .tsx, a "
                                              ".tsj or an image, as seen from the map."},
    [OPTION_CRS] = {"crs", PARAMETER_CHOICE(struct options, crs), DEFAULT_TEXT("wgs84"),
                    .choices = (const char *const[]){"wgs84", "world", NULL},
                    .description = "For geojson: longitude and latitude that line up with the "
                                   "tiles, or the world's own units."},
    [OPTION_ECHO] = {"echo", PARAMETER_BOOLEAN(struct options, echo), DEFAULT_BOOLEAN(true),
                     .description = "Whether the result repeats its parameters."},
    [OPTION_GRADIENTS] =
        {"gradients", PARAMETER_BOOLEAN(struct options, gradients), DEFAULT_BOOLEAN(false),
         .description = "Whether each field states the colours that it is drawn in, for a legend."},
    [OPTION_KIND] = {"kind", PARAMETER_TEXT(struct options, kind), BOUNDS(1, 160), .required = true,
                     .description = "What to find: one of the generator's finds. Required."},
    [OPTION_LIMIT] = {"limit", PARAMETER_INTEGER(struct options, limit), DEFAULT_INTEGER(1),
                      BOUNDS(1, SEARCH_MOST_RESULTS), .description = "The most features to find."},
    [OPTION_SEEDS] = {"seeds", PARAMETER_INTEGER(struct options, seeds), DEFAULT_INTEGER(16),
                      BOUNDS(1, MOST_SEEDS),
                      .description = "How many seeds to survey, from seed upward."},
};

const struct parameter_table options_table = PARAMETER_TABLE(rows, struct options);

const struct parameter *options_find(option_set among, const char *name) {
    for (; among; among &= among - 1)
        if (text_equal(rows[__builtin_ctzll(among)].name, name))
            return &rows[__builtin_ctzll(among)];
    return NULL;
}
