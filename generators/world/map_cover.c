#include "generators/world/map_cover.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"
#include "generators/draw/crown_shapes.h"
#include "generators/world/cover_kernels.h"
#include "generators/world/groves.h"
#include "generators/world/sample_kernels.h"

#include <string.h>

enum { PIXEL_WORK = 6 };

#define HECTARE 10000.F
#define MEAN_SQUARE_SIZE ((FLORA_SMALLEST * FLORA_SMALLEST + FLORA_SMALLEST + 1) / 3)

/* In metres. */
#define CLEAREST_PIXEL 4.0 /* beyond which the cover fades evenly with each zoom */
#define CROWN_WIDTH 4.0    /* in a larger pixel, a single crown counts for less */
enum { LARGEST_CANOPY_STEP = 16 };

struct map_cover {
    const struct cover_style *style;
    const struct map_planes *planes;
    ptrdiff_t west, north; /* where the first node is, from the first pixel: before it */
    size_t across, stride; /* the nodes in a row, and the pixels that they widen to */
    float *summary;        /* of one row of nodes */
    float *lines[2];       /* of an even row of nodes and an odd one, widened to pixels */
    float *shares[2];      /* of an even row of pixels and an odd one */
    float *specks;         /* over the pixels and one more on every side, if there is a canopy */
    const float *groves;   /* over the nodes, if there is no canopy */
    struct flora_run run;  /* scratch */
};

struct cover_style map_cover_style(const struct nursery *nursery, const struct legend *colors,
                                   const struct picture *picture) {
    const int64_t step = picture->window.step;
    /* The nodes lie on a lattice of the groves only at a scale of 1. */
    const bool has_canopy = step <= LARGEST_CANOPY_STEP || picture->scale > 1;
    const double haze =
        maths_log(picture->pixel_size / CLEAREST_PIXEL) / maths_log(COVER_FADED / CLEAREST_PIXEL);
    struct cover_style style = {nursery,
                                colors,
                                .has_canopy = has_canopy,
                                .deviation = groves_deviation(__builtin_ctzll((uint64_t)step) +
                                                              (has_canopy ? 0 : COVER_LEVELS)),
                                .speckle = (float)maths_clamp(CROWN_WIDTH / (double)step, 0, 1),
                                .opacity = (float)maths_clamp(1 - haze, 0, 1),
                                .specks = hash_purpose(picture->scene->order.seed, "specks")};
    for (size_t i = 0; i < colors->count; i++) {
        const struct species *species = &nursery->flora.species->rows[i];
        const float radius = species->radius * crown_fullness(species->form);
        style.areas[i] =
            (float)MATHS_PI * radius * radius * MEAN_SQUARE_SIZE * (FLORA_SITES / HECTARE);
    }
    return style;
}

/* The sea mirrors the land, or every coast would have a bare fringe as wide as the lattice. */
static void weigh_nodes(struct job *job, struct map_cover *cover, ptrdiff_t pixel, size_t first,
                        size_t count) {
    const struct map_planes *planes = cover->planes;
    const struct flora *flora = &cover->style->nursery->flora;
    float measures[BIOME_MEASURES][BIOMES_RUN];
    for (size_t i = 0; i < count; i++, pixel += COVER_SPACING) {
        const float height = planes->height[pixel];
        measures[MEASURE_TEMPERATURE][i] =
            planes->temperature[pixel] - SAMPLE_LAPSE_RATE * kernel_maximum(height, 0);
        measures[MEASURE_MOISTURE][i] = kernel_clamp(planes->moisture[pixel], 0, 1);
        measures[MEASURE_ELEVATION][i] = fabsf(height);
        measures[MEASURE_SLOPE][i] = planes->relief[pixel];
        measures[MEASURE_SHORE][i] = fabsf(planes->shore[pixel]);
    }
    struct biome_inputs inputs;
    for (size_t k = 0; k < BIOME_MEASURES; k++)
        inputs.rows[k] = measures[k];
    uint8_t biomes[BIOMES_RUN];
    biomes_classify(job, flora->biomes, &inputs, biomes, count);
    flora_weigh(job, flora, &inputs, biomes, count, &cover->run);
    cover_kernels(job->host->kernels)
        ->summarize(cover->summary + first, cover->across, cover->style, &cover->run, count);
}

static void fill_line(struct job *job, struct map_cover *cover, size_t line) {
    const size_t width = cover->across;
    const ptrdiff_t row = cover->north + (ptrdiff_t)line * COVER_SPACING;
    memset(cover->summary, 0, COVER_AREA * width * sizeof *cover->summary);
    for (size_t first = 0; first < width; first += BIOMES_RUN)
        weigh_nodes(job, cover,
                    row * (ptrdiff_t)cover->planes->stride + cover->west +
                        (ptrdiff_t)first * COVER_SPACING,
                    first, size_minimum(width - first, BIOMES_RUN));
    const struct cover_kernels *kernels = cover_kernels(job->host->kernels);
    if (!cover->style->has_canopy)
        kernels->flatten(cover->summary, cover->groves + line * width, cover->style, width);
    for (size_t i = 0; i < (cover->style->has_canopy ? COVER_MEASURES : COVER_AREA); i++)
        kernels->widen(cover->lines[line % 2] + i * cover->stride, cover->summary + i * width,
                       width - 1);
}

/* `index` counts from the row before the first. */
static struct cover_row prepare_row(struct job *job, struct map_cover *cover, size_t index) {
    const struct map_planes *planes = cover->planes;
    const size_t down = index + (size_t)(-1 - cover->north), line = down / COVER_SPACING;
    job_spend(job, PIXEL_WORK * planes->pixels.width);
    if (index == 0 || down % COVER_SPACING == 0)
        fill_line(job, cover, line + 1);
    struct cover_row row = {.north = cover->lines[line % 2] + (-1 - cover->west),
                            .south = cover->lines[(line + 1) % 2] + (-1 - cover->west),
                            .stride = cover->stride,
                            .southward = (float)(down % COVER_SPACING) / COVER_SPACING};
    if (!cover->style->has_canopy)
        return row;
    const ptrdiff_t pixel = ((ptrdiff_t)index - 1) * (ptrdiff_t)planes->stride - 1;
    row.groves = planes->groves + pixel;
    row.relief = planes->relief + pixel;
    row.specks = cover->specks + index * (planes->pixels.width + 2);
    row.shares = cover->shares[index % 2];
    row.above = cover->shares[(index + 1) % 2];
    cover_kernels(job->host->kernels)->share(&row, cover->style, planes->pixels.width + 1);
    return row;
}

struct map_cover *map_cover_start(struct job *job, const struct cover_style *style,
                                  const struct map_planes *planes) {
    const struct patch pixels = planes->pixels, around = patch_pad(pixels, 1);
    const struct window corners = {around.column, around.row, pixels.width + 1 + COVER_SPACING,
                                   pixels.height + 1 + COVER_SPACING, 1};
    struct patch nodes = patch_under(&corners, COVER_LEVELS);
    nodes.level += pixels.level;
    struct map_cover *cover = JOB_NEW(job, struct map_cover);
    cover->style = style;
    cover->planes = planes;
    cover->west = nodes.column * COVER_SPACING - pixels.column;
    cover->north = nodes.row * COVER_SPACING - pixels.row;
    cover->across = nodes.width;
    cover->stride = nodes.width * COVER_SPACING;
    cover->summary = JOB_ARRAY(job, float, COVER_MEASURES *nodes.width);
    for (size_t i = 0; i < 2; i++) {
        cover->lines[i] = JOB_ARRAY(job, float, COVER_MEASURES * cover->stride);
        cover->shares[i] = JOB_ARRAY(job, float, pixels.width + 1);
    }
    if (style->has_canopy) {
        cover->specks = patch_allocate_zeroed(job, around);
        patch_roughen(job, cover->specks, around,
                      (struct roughness){style->specks, .amplitude = 1});
    } else {
        cover->groves = groves_noise(job, nodes, style->nursery->groves);
    }
    fill_line(job, cover, 0);
    prepare_row(job, cover, 0);
    return cover;
}

void map_cover_lay(struct job *job, struct map_cover *cover, size_t row,
                   const struct color_row *colors) {
    const struct cover_kernels *kernels = cover_kernels(job->host->kernels);
    const struct cover_row prepared = prepare_row(job, cover, row + 1);
    kernels->wash(colors, &prepared, cover->planes->pixels.width);
    if (cover->style->has_canopy)
        kernels->canopy(colors, &prepared, cover->style, cover->planes->pixels.width);
}
