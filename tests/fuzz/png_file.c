#include "tests/fuzz/png_file.h"

#include <png.h>

static const struct layout {
    int color_type, depth;
    size_t channels;
} layouts[] = {{PNG_COLOR_TYPE_GRAY, 1, 1},        {PNG_COLOR_TYPE_GRAY, 2, 1},
               {PNG_COLOR_TYPE_GRAY, 4, 1},        {PNG_COLOR_TYPE_GRAY, 8, 1},
               {PNG_COLOR_TYPE_GRAY, 16, 1},       {PNG_COLOR_TYPE_PALETTE, 1, 1},
               {PNG_COLOR_TYPE_PALETTE, 2, 1},     {PNG_COLOR_TYPE_PALETTE, 4, 1},
               {PNG_COLOR_TYPE_PALETTE, 8, 1},     {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 2},
               {PNG_COLOR_TYPE_GRAY_ALPHA, 16, 2}, {PNG_COLOR_TYPE_RGB, 8, 3},
               {PNG_COLOR_TYPE_RGB, 16, 3},        {PNG_COLOR_TYPE_RGB_ALPHA, 8, 4},
               {PNG_COLOR_TYPE_RGB_ALPHA, 16, 4}};

struct drawing {
    const struct png_plan *plan;
    struct layout layout;
    bool interlaced;
    bool keyed; /* the first pixel's colour, or the palette's first half, has a transparency */
    png_bytep *rows;
    png_color palette[PNG_MAX_PALETTE_LENGTH];
    png_byte alphas[PNG_MAX_PALETTE_LENGTH];
};

static png_byte byte_at(const struct png_plan *plan, size_t index) {
    return (png_byte)plan->content.bytes[index % plan->content.size];
}

static void fill(struct job *job, struct drawing *drawing) {
    const struct png_plan *plan = drawing->plan;
    const size_t row_size =
        size_divide_up(plan->width * drawing->layout.channels * drawing->layout.depth, 8);
    drawing->rows = JOB_ARRAY(job, png_bytep, plan->height);
    for (size_t j = 0; j < plan->height; j++) {
        drawing->rows[j] = JOB_ARRAY(job, png_byte, row_size);
        for (size_t i = 0; i < row_size; i++)
            drawing->rows[j][i] = byte_at(plan, j * row_size + i);
    }
    for (size_t i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
        drawing->palette[i] = (png_color){byte_at(plan, i), (png_byte)i, byte_at(plan, 3 * i + 1)};
        drawing->alphas[i] = byte_at(plan, i + 2);
    }
}

static uint32_t sample_at(const struct drawing *drawing, size_t column, size_t row,
                          size_t channel) {
    const size_t depth = drawing->layout.depth, channels = drawing->layout.channels;
    const size_t bit = (column * channels + channel % channels) * depth;
    const png_byte *byte = drawing->rows[row] + bit / 8;
    return depth == 16 ? (uint32_t)byte[0] << 8 | byte[1]
                       : (uint32_t)*byte >> (8 - depth - bit % 8) & (BIT(depth) - 1);
}

static uint32_t pixel_at(const struct drawing *drawing, size_t column, size_t row) {
    const struct layout layout = drawing->layout;
    if (layout.color_type == PNG_COLOR_TYPE_PALETTE) {
        const uint32_t index = sample_at(drawing, column, row, 0);
        const png_color color = drawing->palette[index];
        const uint32_t alpha =
            drawing->keyed && index < BIT(layout.depth - 1) ? drawing->alphas[index] : 255;
        return (255 - alpha) << 24 | color.red << 16 | color.green << 8 | color.blue;
    }
    const uint32_t most = BIT(layout.depth) - 1;
    uint32_t levels[4];
    bool is_key = drawing->keyed;
    for (size_t i = 0; i < 4; i++) {
        const size_t channel = i == 3 ? layout.channels - 1 : layout.channels > 2 ? i : 0;
        const uint32_t sample = sample_at(drawing, column, row, channel);
        levels[i] = (sample * 255 + most / 2) / most;
        is_key &= sample == sample_at(drawing, 0, 0, channel);
    }
    const uint32_t alpha = layout.color_type & PNG_COLOR_MASK_ALPHA ? levels[3] : is_key ? 0 : 255;
    return (255 - alpha) << 24 | levels[0] << 16 | levels[1] << 8 | levels[2];
}

static void append_bytes(png_structp png, png_bytep bytes, size_t size) {
    buffer_append(png_get_io_ptr(png), bytes, size);
}

static void describe(png_structp png, png_infop info, const struct drawing *drawing) {
    const struct layout layout = drawing->layout;
    const bool indexed = layout.color_type == PNG_COLOR_TYPE_PALETTE;
    png_set_IHDR(png, info, drawing->plan->width, drawing->plan->height, layout.depth,
                 layout.color_type, drawing->interlaced, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 0.7); /* which the reader must pass over */
    if (indexed)
        png_set_PLTE(png, info, drawing->palette, (int)BIT(layout.depth));
    const png_color_16 key = {.gray = sample_at(drawing, 0, 0, 0),
                              .red = sample_at(drawing, 0, 0, 0),
                              .green = sample_at(drawing, 0, 0, 1),
                              .blue = sample_at(drawing, 0, 0, 2)};
    if (drawing->keyed && indexed)
        png_set_tRNS(png, info, drawing->alphas, (int)BIT(layout.depth - 1), NULL);
    else if (drawing->keyed && !(layout.color_type & PNG_COLOR_MASK_ALPHA))
        png_set_tRNS(png, info, NULL, 1, &key);
}

static struct blob encode(struct job *job, const struct drawing *drawing) {
    const size_t packing = drawing->plan->packing;
    struct buffer *out = buffer_create(job);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, append_bytes, NULL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE << packing % 5);
    png_set_compression_level(png, (int)(packing / 5 % 2));
    png_set_compression_mem_level(png, 1);
    png_set_compression_buffer_size(png, (size_t)64 << packing / 10 % 8);
    describe(png, info, drawing);
    png_set_rows(png, info, drawing->rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    return (struct blob){out->bytes, out->size};
}

struct png_file png_file_write(struct job *job, const struct png_plan *plan) {
    const size_t variant = plan->kind / COUNT_OF(layouts);
    struct drawing drawing = {plan, layouts[plan->kind % COUNT_OF(layouts)],
                              .interlaced = variant & 1, .keyed = variant & 2};
    fill(job, &drawing);
    uint32_t *pixels = JOB_ARRAY(job, uint32_t, plan->width * plan->height);
    for (size_t i = 0; i < plan->width * plan->height; i++)
        pixels[i] = pixel_at(&drawing, i % plan->width, i / plan->width);
    return (struct png_file){encode(job, &drawing), pixels};
}
