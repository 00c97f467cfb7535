/* Sound PNG files of every kind, with any bytes for their samples. */
#pragma once

#include "api/encode/buffer.h"
#include "tests/fuzz/fuzz.h"

struct png_plan {
    size_t width, height;
    size_t kind;          /* picks the colour type, the depth, interlacing and transparency */
    size_t packing;       /* picks the filters, the compression and the size of the chunks */
    struct input content; /* repeated as often as it is needed; not empty */
};

struct png_file {
    struct blob file;       /* it lasts as long as the job */
    const uint32_t *pixels; /* 0xTTRRGGBB, worked out from the specification and not by libpng */
};

struct png_file png_file_write(struct job *job, const struct png_plan *plan);
