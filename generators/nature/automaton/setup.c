#include "generators/nature/automaton/setup.h"

#include "generators/base/hash.h"
#include "generators/base/text.h"
#include "generators/model/bind.h"

enum { USUAL_SIDE = 512, PATTERN_MARGIN = 64 };
enum edges { EDGES_UNSTATED, EDGES_WRAP, EDGES_DEAD, EDGES_ALIVE };

const char *const setup_neighborhood_names[] = {[NEIGHBORHOOD_UNSTATED] = SETUP_AUTOMATIC,
                                                [NEIGHBORHOOD_VON_NEUMANN] = "von-neumann",
                                                [NEIGHBORHOOD_MOORE] = "moore",
                                                NULL};
const char *const setup_edge_names[] = {[EDGES_UNSTATED] = SETUP_AUTOMATIC,
                                        [EDGES_WRAP] = "wrap",
                                        [EDGES_DEAD] = "dead",
                                        [EDGES_ALIVE] = "alive",
                                        NULL};

struct rule_source {
    struct job *job;
    const char *text;
    struct place place;
    bool requested; /* and not the pattern's */
};

static struct rule_source find_rule(struct job *job, const char *rule, const struct rle *pattern) {
    if (!text_equal(rule, SETUP_AUTOMATIC))
        return (struct rule_source){job, rule, place_of("rule"), true};
    if (!pattern->rule)
        return (struct rule_source){job, "B3/S23", place_of("rule"), false};
    const char *path =
        text_format(job, "pattern's rule \"%.40s\" at line %zu", pattern->rule, pattern->rule_line);
    return (struct rule_source){job, pattern->rule, {"pattern", path}, false};
}

/* What the parameter gives, or else what the rule states. `names` is NULL for a number. */
static size_t agree(const struct rule_source *rule, const char *parameter, size_t given,
                    size_t stated, const char *const *names) {
    struct job *job = rule->job;
    if (rule->requested && given && stated && given != stated)
        bind_fail(job, place_of(parameter), "is %s, but the rule %.60s says %s; leave it out",
                  names ? names[given] : text_format(job, "%zu", given), rule->text,
                  names ? names[stated] : text_format(job, "%zu", stated));
    return given ? given : stated;
}

static enum cellular_edges settle_edges(const struct rule_source *rule, unsigned given,
                                        enum surface surface) {
    const enum edges stated = surface == SURFACE_UNSTATED ? EDGES_UNSTATED
                              : surface == SURFACE_PLANE  ? EDGES_DEAD
                                                          : EDGES_WRAP;
    const size_t edges = agree(rule, "edges", given, stated, setup_edge_names);
    return edges == EDGES_WRAP    ? CELLULAR_WRAP
           : edges == EDGES_ALIVE ? CELLULAR_ALIVE
                                  : CELLULAR_DEAD;
}

static size_t settle_side(const struct rule_source *rule, const char *name, int64_t given,
                          struct seam seam, size_t of_pattern) {
    const size_t side = agree(rule, name, (size_t)given, seam.length, NULL);
    const size_t roomy = size_minimum(of_pattern + (size_t)2 * PATTERN_MARGIN, RLE_LONGEST_SIDE);
    return side ? side : size_maximum(USUAL_SIDE, roomy);
}

/* Along one axis. On the grid that it was saved from, a pattern lies where Golly puts it, since
 * its distance from the edges decides what becomes of it. */
static size_t place_pattern(struct job *job, size_t side, struct seam seam, size_t length,
                            const int64_t *position) {
    if (side != seam.length)
        return (side - length) / 2;
    const int64_t start = (int64_t)(side / 2) + (position ? *position : -(int64_t)(length / 2));
    if (start < 0 || (size_t)start + length > side)
        bind_fail(job, place_of("pattern"),
                  "has a #CXRLE Pos that puts it outside its bounded grid");
    return (size_t)start;
}

static void settle_pattern(struct job *job, struct setup *setup, bool on_own_grid) {
    const struct rle *pattern = &setup->pattern;
    const struct bounded_grid *grid = &setup->rule->grid;
    if (pattern->width > setup->width || pattern->height > setup->height)
        bind_fail(job, place_of("pattern"),
                  "is %zu x %zu cells, but the grid only %zu x %zu; raise width and height",
                  pattern->width, pattern->height, setup->width, setup->height);
    const bool placed = pattern->placed && on_own_grid;
    setup->left = place_pattern(job, setup->width, grid->horizontal, pattern->width,
                                placed ? &pattern->x : NULL);
    setup->top = place_pattern(job, setup->height, grid->vertical, pattern->height,
                               placed ? &pattern->y : NULL);
}

struct setup setup_settle(struct job *job, const struct automaton_parameters *automaton) {
    struct setup setup = {.fill = automaton->fill};
    if (*automaton->pattern)
        setup.pattern = rle_read(job, automaton->pattern, place_of("pattern"));
    const struct rule_source source = find_rule(job, automaton->rule, &setup.pattern);
    struct cell_rule *rule = cell_rule_parse(job, source.text, source.place);
    rule->radius = agree(&source, "radius", (size_t)automaton->radius, rule->radius, NULL);
    rule->neighborhood = (enum neighborhood)agree(&source, "neighborhood", automaton->neighborhood,
                                                  rule->neighborhood, setup_neighborhood_names);
    cell_rule_settle(job, rule, source.place);
    setup.rule = rule;

    const struct bounded_grid *grid = &rule->grid;
    setup.edges = settle_edges(&source, automaton->edges, grid->surface);
    setup.width =
        settle_side(&source, "width", automaton->width, grid->horizontal, setup.pattern.width);
    setup.height =
        settle_side(&source, "height", automaton->height, grid->vertical, setup.pattern.height);
    if (grid->surface == SURFACE_SPHERE && setup.edges == CELLULAR_WRAP &&
        setup.width != setup.height)
        bind_fail(job, place_of(automaton->width ? "width" : "height"),
                  "makes the grid %zu x %zu, but the pattern's sphere must be square", setup.width,
                  setup.height);
    if (setup.pattern.body)
        settle_pattern(job, &setup, !source.requested);
    return setup;
}

struct cellular setup_start(struct job *job, const struct setup *setup, uint64_t seed) {
    const struct cellular first =
        cellular_create(job, setup->rule, setup->edges, setup->width, setup->height);
    if (setup->pattern.body)
        rle_draw(job, &setup->pattern, &first.cells, setup->left, setup->top);
    else
        bit_grid_scatter(job, &first.cells, hash_purpose(seed, "fill"), setup->fill, 0, 0);
    return first;
}
