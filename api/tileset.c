#include "api/tileset.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"

#include <inttypes.h>

enum { NAME_DIGITS = 8 };

void tileset_check(struct job *job, const struct request *request, const struct layer *tilemap) {
    const struct options *options = &request->options;
    const uint32_t largest = legend_largest_id(&tilemap->legend);
    if (largest > TILED_LARGEST_ID)
        job_fail(job, FAILURE_UNSATISFIABLE, NULL,
                 "Tiled holds ids up to %d, and %s has the id %" PRIu32, TILED_LARGEST_ID,
                 tilemap->name, largest);
    if (options->tileset_source && options->colors.value)
        bind_fail(job, place_of("colors"), "does not apply to a tile set of your own");
    if (tilemap->hexagonal && options->tile_size % 2)
        bind_fail(job, place_of("tile_size"),
                  "must be even on a hex grid, whose rows shift by half a tile, but is %" PRId64,
                  options->tile_size);
    const struct tiled_sheet sheet =
        tiled_sheet(&tilemap->legend, tiled_tile_shape(tilemap, (size_t)options->tile_size));
    if (!options->tileset_source &&
        (size_maximum(sheet.width, sheet.height) > TILED_LONGEST_SHEET ||
         sheet.width * sheet.height > request->catalog->cell_limit))
        job_fail(job, FAILURE_OVER_BUDGET, "tile_size",
                 "with ids up to %" PRIu32
                 ", a tile set of %zu x %zu pixels is too large; use smaller ids or tiles, or name "
                 "your own as tileset_source",
                 largest, sheet.width, sheet.height);
}

static struct digest digest_image(const struct layer *tilemap, int64_t tile_size) {
    const struct legend *legend = &tilemap->legend;
    struct digester digester;
    digester_start(&digester);
    digester_add_integer(&digester, tilemap->hexagonal ? -tile_size : tile_size);
    for (size_t i = 0; i < legend->count; i++)
        digester_add_integer(&digester,
                             (int64_t)legend->entries[i].id << 24 | legend->entries[i].color);
    return digester_finish(&digester);
}

static const char *name_image(struct job *job, const struct request *request,
                              const struct layer *tilemap) {
    struct request plain = *request;
    plain.order.parameters = request->entry->defaults;
    plain.order.palette = NULL;
    const struct layer usual = request_describe_subject(job, &plain);
    const struct digest own = digest_image(tilemap, request->options.tile_size);
    const struct digest of_usual =
        digest_image(&usual, request->catalog->default_options.tile_size);
    char suffix[1 + NAME_DIGITS + 1] = "";
    if (!digest_equal(&own, &of_usual)) {
        suffix[0] = '-';
        digest_hex(&own, NAME_DIGITS, suffix + 1);
    }
    return text_format(job, "%s-%s%s.png", request->order.generator->name, tilemap->name, suffix);
}

struct tileset tileset_of(struct job *job, const struct request *request) {
    const struct layer tilemap = request_describe_subject(job, request);
    const char *source = request->options.tileset_source;
    return (struct tileset){.legend = tilemap.legend,
                            .tile = tiled_tile_shape(&tilemap, (size_t)request->options.tile_size),
                            .source = source ? source : name_image(job, request, &tilemap),
                            .is_ours = !source};
}

const char *tileset_companion(struct job *job, const struct request *map, struct request *image) {
    if (map->format != FORMAT_TMJ || map->options.tileset_source)
        return NULL;
    *image = *request_decode_images(job, map);
    image->format = image->content = FORMAT_PNG;
    image->options.style = STYLE_TILESET;
    image->output = &styles[STYLE_TILESET];
    image->order.layers &= generator_layers_of_kind(map->order.generator, LAYER_TILEMAP);
    return tileset_of(job, image).source;
}
