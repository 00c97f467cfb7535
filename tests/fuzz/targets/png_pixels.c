/* Sound PNG files, which must all be taken, and must give their very pixels. An input is four bytes
 * that choose the size and the kind of file, and then its samples. */
#include "api/image.h"
#include "tests/fuzz/images.h"
#include "tests/fuzz/png_file.h"

enum { WIDTH, HEIGHT, KIND, PACKING, HEAD };
enum { KINDS = 60, MOST_PIXELS = 600 };

static void run(struct job *job, struct input input) {
    if (input.size <= HEAD)
        return;
    const unsigned char *head = (const unsigned char *)input.bytes;
    const size_t width = 1 + (size_t)head[WIDTH];
    const struct png_plan plan = {width,
                                  1 + head[HEIGHT] % (MOST_PIXELS / width),
                                  head[KIND],
                                  head[PACKING],
                                  {input.bytes + HEAD, input.size - HEAD}};
    fuzz_forbid_failure("a sound PNG");
    const struct png_file png = png_file_write(job, &plan);
    CHECK(image_is_png(png.file.bytes, png.file.size), "no signature");
    const struct image_cells *image =
        images_bind(job, VALUE_OF_TEXT(image_data_uri(job, png.file.bytes, png.file.size))).parsed;
    CHECK(image->width == plan.width && image->height == plan.height && !image->characters,
          "%zu x %zu", image->width, image->height);
    for (size_t i = 0; i < plan.width * plan.height; i++)
        CHECK(image->cells[i] == png.pixels[i], "pixel %zu is %08x, not %08x", i, image->cells[i],
              png.pixels[i]);
}

static void sow(struct job *job, struct corpus *corpus) {
    (void)job;
    for (unsigned kind = 0; kind < KINDS; kind++) {
        const unsigned char seed[] = {8, 8, kind, 7 * kind, 0, 255, 127, 128, 1, 254, 37};
        corpus_add(corpus, seed, sizeof seed);
    }
    corpus_add_words(corpus, "\xff\xff|\x7f\xff|\x80\x80");
}

FUZZ_TARGET(.run = run, .sow = sow)
