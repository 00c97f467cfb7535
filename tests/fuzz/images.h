/* An `image` parameter of no generator, for the targets that fuzz images. */
#pragma once

#include "generators/model/image.h"
#include "tests/fuzz/fuzz.h"

enum { IMAGES_LONGEST_SIDE = 300 };

/* Binds the value and, as a worker would, decodes it. Its `parsed` is NULL for no image. */
struct content images_bind(struct job *job, struct value value);
