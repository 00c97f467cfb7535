#include "tests/fuzz/images.h"

#include "api/image.h"
#include "generators/model/bind.h"

struct holder {
    struct content image;
};

static const struct parameter rows[] = {
    {"image", PARAMETER_IMAGE(struct holder, image), BOUNDS(1, IMAGES_LONGEST_SIDE)}};
static const struct parameter_table table = PARAMETER_TABLE(rows, struct holder);

struct content images_bind(struct job *job, struct value value) {
    struct holder holder = {0};
    bind_value(job, rows, &value, &holder, place_of(rows->name));
    const struct holder *decoded = image_decode_all(job, &table, &holder);
    const struct image_cells *cells = decoded->image.parsed;
    CHECK(!cells || (!cells->undecoded && size_minimum(cells->width, cells->height) > 0 &&
                     size_maximum(cells->width, cells->height) <= IMAGES_LONGEST_SIDE),
          "%zu x %zu", cells->width, cells->height);
    return decoded->image;
}
