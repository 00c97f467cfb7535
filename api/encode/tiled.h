/* Maps for the Tiled editor, in its JSON format, and a plain tile set for them. A cell's gid is its
 * id plus one. */
#pragma once

#include "api/encode/buffer.h"
#include "generators/model/scene.h"

enum {
    TILED_LARGEST_ID = (1 << 28) - 2, /* a gid's top four bits flip and turn its tile */
    TILED_LONGEST_SHEET = 16384,      /* in pixels: what graphics cards take */
};

/* In pixels. A hexagon points north, and the tips of one row reach in between those of the next. */
struct tile_shape {
    size_t width, height;
    size_t tip; /* how far a hexagon rises above its upright sides; 0 for a square */
};

/* A hexagon is about regular, with a height that divides by four. Its width must be even. */
struct tile_shape tiled_tile_shape(const struct layer *tilemap, size_t tile_size);

struct tileset {
    struct legend legend;
    struct tile_shape tile;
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

struct tiled_sheet tiled_sheet(const struct legend *legend, struct tile_shape tile);

/* A PNG with each tile in its entry's colour, and clear where the legend has no such id. */
void tiled_write_sheet(struct buffer *out, const struct tileset *tileset);

/* The scene's first tilemap as a tile layer, and each layer of features as an object layer.
 * `properties` is an object that becomes the map's own. */
struct value tiled_map(struct job *job, const struct scene *scene, const struct tileset *tileset,
                       struct value properties);
