/* sand: sand, water, oil, wood, fire and smoke in a closed box, seen from the side.
 *
 * Method: a falling-sand automaton, as in Noita. In each step fire burns, what is heavy falls, what
 * is light rises, and pressure carries liquid from the top of each body to its lowest openings.
 * Guarantee: nothing but burning changes how much there is of a material, and liquids come to a
 * level, in vessels that are joined too. */
#include "generators/nature/sand/sand.h"

#include "generators/model/bind.h"
#include "generators/nature/sand/avalanche.h"
#include "generators/nature/sand/fire.h"
#include "generators/nature/sand/layouts.h"
#include "generators/nature/sand/motion.h"
#include "generators/nature/sand/night.h"
#include "generators/nature/sand/pressure.h"

enum { LAYER_CELLS };
enum { USUAL_WIDTH = 400, USUAL_HEIGHT = 300, LONGEST_SIDE = 16384, STRIP_WORK = 8 };

struct sand_parameters {
    int64_t width, height;
    unsigned layout;
    struct content scene; /* a struct image_cells, or nothing */
    int64_t iterations;
};

static const struct parameter parameters[] = {
    {"width", PARAMETER_INTEGER(struct sand_parameters, width), DEFAULT_INTEGER(0),
     BOUNDS(0, LONGEST_SIDE),
     .description = "Cells from side to side. 0 is the scene's own, or 400 for a layout."},
    {"height", PARAMETER_INTEGER(struct sand_parameters, height), DEFAULT_INTEGER(0),
     BOUNDS(0, LONGEST_SIDE),
     .description = "Cells from top to bottom. 0 is the scene's own, or 300 for a layout."},
    {"layout", PARAMETER_CHOICE(struct sand_parameters, layout), DEFAULT_TEXT("cascade"),
     .choices = layout_names, .when = {"scene", BIT(PARAMETER_EMPTY)},
     .description = "What to generate."},
    {"scene", PARAMETER_IMAGE(struct sand_parameters, scene), BOUNDS(1, 2048),
     .description = "Your own start, stretched to width and height. In a PNG each pixel is the "
                    "material of the nearest colour. In rows of text . is air, s sand, w water, o "
                    "oil, W wood, f fire, S smoke and # stone."},
    {"iterations", PARAMETER_INTEGER(struct sand_parameters, iterations), DEFAULT_INTEGER(280),
     BOUNDS(0, 100000), .description = "Steps to run. In each, what falls freely falls one cell."},
};

static void check(struct job *job, const void *context) {
    const struct sand_parameters *sand = context;
    if (sand->scene.parsed)
        materials_check(job, sand->scene.parsed, place_of("scene"));
}

static struct window choose_window(struct job *job, const void *context) {
    (void)job;
    const struct sand_parameters *sand = context;
    const struct image_cells *scene = sand->scene.parsed;
    const size_t width = scene ? scene->width : USUAL_WIDTH;
    const size_t height = scene ? scene->height : USUAL_HEIGHT;
    return (struct window){0, 0, sand->width ? (size_t)sand->width : width,
                           sand->height ? (size_t)sand->height : height, 1};
}

/* Pressure takes the two liquids in turn, which is quick enough for both. */
static void step(struct job *job, struct box *box, enum rank liquid) {
    const size_t count = box->stride * box->height;
    uint64_t fire = 0, smoke = 0, wet = 0;
    job_spend(job, STRIP_WORK * count);
    for (size_t i = 0; i < count; i++) {
        box->strips[i].spent = 0;
        fire |= strip_is(box->strips[i], RANK_FIRE);
        smoke |= strip_is(box->strips[i], RANK_SMOKE);
        wet |= strip_is(box->strips[i], liquid);
    }
    if (fire)
        fire_burn(job, box);
    motion_fall(job, box);
    if (fire | smoke)
        motion_rise(job, box);
    box_spend_airborne(box);
    avalanche_run(job, box);
    if (wet)
        pressure_level(job, box, liquid);
}

static void add_stats(struct job *job, struct scene *scene, const struct layer *cells) {
    size_t counts[MATERIAL_COUNT] = {0};
    job_spend(job, cells->samples.count);
    for (size_t i = 0; i < cells->samples.count; i++)
        counts[samples_integer_at(&cells->samples, i)]++;
    for (size_t i = 0; i < MATERIAL_COUNT; i++)
        scene_add_stat(job, scene, materials_legend.entries[i].name, (double)counts[i]);
}

static void generate(struct job *job, struct scene *scene) {
    const struct sand_parameters *sand = scene->order.parameters;
    const struct layer *cells = scene_add_layer(job, scene, LAYER_CELLS);
    if (sand->scene.parsed)
        materials_read(job, sand->scene.parsed, cells);
    else
        layout_draw(job, sand->layout, hash_purpose(scene->order.seed, "layout"), cells);
    struct box box = box_create(job, cells, hash_purpose(scene->order.seed, "motion"));
    for (int64_t i = 0; i < sand->iterations; i++)
        step(job, &box, i % 2 ? RANK_OIL : RANK_WATER);
    box_store(job, &box, cells);
    if (scene->order.wants_stats)
        add_stats(job, scene, cells);
}

static uint64_t least_work(const void *context, const struct window *window) {
    const struct sand_parameters *sand = context;
    return window->height * (window->width + (uint64_t)sand->iterations * STRIP_WORK *
                                                 size_divide_up(window->width, STRIP_CELLS));
}

static void describe_cells(struct job *job, const void *context, struct layer *layer) {
    (void)job;
    (void)context;
    layer_describe_tilemap(layer, materials_legend);
}

static const struct layer_definition layers[] = {
    [LAYER_CELLS] = {"cells", LAYER_TILEMAP, "Each cell's material. Down is toward the last row.",
                     .describe = describe_cells},
};

extern const struct value sand_examples_json;

const struct generator sand_generator = {
    .name = "sand",
    .summary = "Falling sand, water, oil, wood, fire and smoke, from a generated scene or yours.",
    .version = 1,
    .stable = true,
    .parameters = PARAMETER_TABLE(parameters, struct sand_parameters),
    .layers = layers,
    .layer_count = COUNT_OF(layers),
    .examples = &sand_examples_json,
    .check = check,
    .choose_window = choose_window,
    .least_work = least_work,
    .generate = generate,
    .painter = {night_paint, .reads = BIT(LAYER_CELLS), .shows = BIT(LAYER_CELLS)},
};
