#include "api/encode/tiled.h"

#include "api/encode/png.h"

enum { USUAL_COLUMNS = 16 };

/* Of a regular hexagon, as a share of its width. */
#define REGULAR_TIP 0.28868

struct tile_shape tiled_tile_shape(const struct layer *tilemap, size_t tile_size) {
    const size_t tip = size_maximum((size_t)(REGULAR_TIP * (double)tile_size + 0.5), 1);
    return tilemap->hexagonal ? (struct tile_shape){tile_size, 4 * tip, tip}
                              : (struct tile_shape){tile_size, tile_size, 0};
}

/* How many pixels are clear at each end of a tile's row. A row of the southern tip is as wide as
 * the gap that it meets between two northern ones, so tiles neither overlap nor leave a crack. */
static size_t inset_of(struct tile_shape tile, size_t row) {
    const size_t half = tile.width / 2, shoulder = tile.height - tile.tip;
    if (row >= tile.tip && row < shoulder)
        return 0;
    const size_t filled = (half * (2 * (row % shoulder) + 1) + tile.tip) / (2 * tile.tip);
    return row < shoulder ? half - filled : filled;
}

struct tiled_sheet tiled_sheet(const struct legend *legend, struct tile_shape tile) {
    const size_t count = (size_t)legend_largest_id(legend) + 1;
    size_t columns = size_minimum(count, USUAL_COLUMNS);
    while (columns * columns < count)
        columns *= 2;
    const size_t rows = size_divide_up(count, columns);
    return (struct tiled_sheet){columns, rows, columns * tile.width, rows * tile.height};
}

struct swatches {
    struct tiled_sheet sheet;
    struct tile_shape tile;
    const uint32_t *colors; /* one for each tile */
};

static const uint32_t *sheet_row(void *context, size_t row, uint32_t *pixels) {
    const struct swatches *swatches = context;
    const struct tile_shape tile = swatches->tile;
    const uint32_t *colors = swatches->colors + row / tile.height * swatches->sheet.columns;
    const size_t inset = inset_of(tile, row % tile.height);
    for (size_t i = 0; i < swatches->sheet.width; i++) {
        const size_t across = i % tile.width;
        pixels[i] =
            across >= inset && across < tile.width - inset ? colors[i / tile.width] : CANVAS_CLEAR;
    }
    return pixels;
}

void tiled_write_sheet(struct buffer *out, const struct tileset *tileset) {
    const struct tiled_sheet sheet = tiled_sheet(&tileset->legend, tileset->tile);
    uint32_t *colors = JOB_ARRAY(out->job, uint32_t, sheet.columns * sheet.rows);
    for (size_t i = 0; i < sheet.columns * sheet.rows; i++)
        colors[i] = CANVAS_CLEAR;
    for (size_t i = 0; i < tileset->legend.count; i++)
        colors[tileset->legend.entries[i].id] = tileset->legend.entries[i].color;
    png_write_source(
        out, &(struct png_source){.width = sheet.width,
                                  .height = sheet.height,
                                  .layout = PNG_LAYOUT_RGBA,
                                  .row = sheet_row,
                                  .context = &(struct swatches){sheet, tileset->tile, colors}});
}
