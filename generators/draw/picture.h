/* From an order to a picture: pad the window, generate, resample to pixels, paint. The padding
 * makes each pixel depend on its position alone, so that neighbouring pictures join. */
#pragma once

#include "generators/draw/canvas.h"

enum picture_style {
    PICTURE_MAP,       /* of the order's layers */
    PICTURE_HILLSHADE, /* of its one field */
    PICTURE_NORMALS,   /* likewise */
};

/* `scale` is pixels per sample. */
struct canvas picture_draw(struct job *job, const struct order *order, enum picture_style style,
                           size_t scale);
