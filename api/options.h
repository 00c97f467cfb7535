/* The parameters that belong to routes and formats rather than to a generator. */
#pragma once

#include "generators/model/parameter.h"

enum style {
    STYLE_MAP,
    STYLE_GREY16,
    STYLE_TERRARIUM,
    STYLE_TERRAIN_RGB,
    STYLE_HILLSHADE,
    STYLE_NORMAL,
    STYLE_INDEXED,
    STYLE_MASK,
    STYLE_TILESET,
    STYLE_COUNT
};

enum tile_format { TILE_FORMAT_PNG, TILE_FORMAT_MVT };
enum crs { CRS_WGS84, CRS_WORLD };

enum {
    TILE_SIZE = 256,
    TILE_UNIT_ZOOM = 17, /* at which a pixel is one unit */
    TILE_DEEPEST_ZOOM = 19,
};

struct chunk_position {
    int64_t x, y;
};

struct options {
    uint64_t seed;
    int64_t version;
    const char *preset;
    struct content layers;
    int64_t x, y, width, height, step;
    int64_t size;
    struct chunk_position chunk;
    int64_t rings;
    struct content chunks; /* an array of struct chunk_position */
    int64_t zoom, tile_x, tile_y;
    enum tile_format tile_format;
    enum style style;
    struct content range; /* a struct value_range */
    int64_t scale, look;
    struct content colors; /* a struct palette */
    struct content entries;
    double contour_interval;
    int64_t tile_size;
    const char *tileset_source;
    enum crs crs;
    bool echo, gradients;
    const char *kind;
    int64_t limit;
    int64_t seeds;
};

/* The rows of options_table. Two may share a name, but no route takes both. */
enum option {
    OPTION_SEED,
    OPTION_VERSION,
    OPTION_PRESET,
    OPTION_LAYERS,
    OPTION_X,
    OPTION_Y,
    OPTION_WIDTH,
    OPTION_HEIGHT,
    OPTION_STEP,
    OPTION_SIZE,
    OPTION_CHUNK_X,
    OPTION_CHUNK_Y,
    OPTION_RINGS,
    OPTION_CHUNKS,
    OPTION_ZOOM,
    OPTION_TILE_X,
    OPTION_TILE_Y,
    OPTION_TILE_FORMAT,
    OPTION_STYLE,
    OPTION_RANGE,
    OPTION_SCALE,
    OPTION_LOOK,
    OPTION_COLORS,
    OPTION_ENTRIES,
    OPTION_CONTOUR_INTERVAL,
    OPTION_TILE_SIZE,
    OPTION_TILESET_SOURCE,
    OPTION_CRS,
    OPTION_ECHO,
    OPTION_GRADIENTS,
    OPTION_KIND,
    OPTION_LIMIT,
    OPTION_SEEDS,
};

/* A bit for each. */
typedef uint64_t option_set;

#define OPTION_BIT(option) ((option_set)1 << (option))
#define OPTION(name) OPTION_BIT(OPTION_##name)

#define OPTIONS_OF_EVERY_GENERATOR                                                                 \
    (OPTION(SEED) | OPTION(VERSION) | OPTION(PRESET) | OPTION(LAYERS))
#define OPTIONS_OF_A_WINDOW (OPTION(X) | OPTION(Y) | OPTION(WIDTH) | OPTION(HEIGHT) | OPTION(STEP))
#define OPTIONS_OF_A_SEARCH (OPTION(KIND) | OPTION(X) | OPTION(Y) | OPTION(LIMIT))

extern const struct parameter_table options_table;

/* The `read` function of a list of names. */
const void *options_read_names(struct job *job, struct value *names, struct place place);

/* The row of that name among `among`, or NULL. */
const struct parameter *options_find(option_set among, const char *name);
