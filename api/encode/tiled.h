/* Maps for the Tiled editor, in its JSON format, and a plain tile set for them. A cell's gid is its
 * id plus one. */
#pragma once

#include "api/encode/buffer.h"
#include "generators/model/scene.h"

enum {
    TILED_LARGEST_ID = (1 << 28) - 2, /* a gid's top four bits flip and turn its tile */
    TILED_LONGEST_SHEET = 16384,      /* in pixels: what graphics cards take */
};

struct tileset {
    struct legend legend;
    size_t tile_size;
    const char *source; /* the path of an image, or of a tile set's own file */
    bool is_ours;       /* the image that tiled_write_sheet makes */
};

enum tiled_source { TILED_SOURCE_UNKNOWN, TILED_SOURCE_IMAGE, TILED_SOURCE_TILESET };

/* By the path's extension. */
enum tiled_source tiled_source_kind(const char *path);

/* Tiles lie in the order of their ids, row by row. */
struct tiled_sheet {
    size_t columns, rows;
    size_t width, height;
};

struct tiled_sheet tiled_sheet(const struct legend *legend, size_t tile_size);

/* A PNG with each tile in its entry's colour, and clear where the legend has no such id. */
void tiled_write_sheet(struct buffer *out, const struct tileset *tileset);

/* The scene's first tilemap as a tile layer, and each layer of features as an object layer.
 * `properties` is an object that becomes the map's own. */
struct value tiled_map(struct job *job, const struct scene *scene, const struct tileset *tileset,
                       struct value properties);
