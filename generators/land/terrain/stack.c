#include "generators/land/terrain/stack.h"

#include "generators/base/hash.h"
#include "generators/model/bind.h"

enum { MOST_ZOOMS = 20, NODE_WORK = 4 };

enum kind { ZOOM, FUZZY, ISLAND, BIOMES, EDGE, SMOOTH };

static const char *const kind_names[] = {"zoom", "fuzzy",  "island", "biomes",
                                         "edge", "smooth", NULL};

const struct parameter terrain_layer_item = {.type = PARAMETER_TYPE_CHOICE, .choices = kind_names};

struct terrain_stack {
    enum kind kinds[TERRAIN_MOST_LAYERS];
    size_t count;
    int zooms;
};

static bool zooms(enum kind kind) {
    return kind == ZOOM || kind == FUZZY;
}

const void *terrain_stack_read(struct job *job, struct value *names, struct place place) {
    struct terrain_stack *stack = JOB_NEW(job, struct terrain_stack);
    struct value canonical = VALUE_EMPTY_ARRAY;
    for (; stack->count < names->count; stack->count++) {
        const struct place item = place_item(job, place, stack->count);
        enum kind *kind = &stack->kinds[stack->count];
        bind_value(job, &terrain_layer_item, &names->items[stack->count], kind, item);
        stack->zooms += zooms(*kind);
        if (stack->zooms > MOST_ZOOMS)
            bind_fail(job, item, "is one zoom more than the %d that a stack may have", MOST_ZOOMS);
        value_add(job, &canonical, NULL, VALUE_OF_TEXT(kind_names[*kind]));
    }
    *names = canonical;
    return stack;
}

/* One layer at work. */
struct pass {
    enum kind kind;
    const struct terrain_biomes *biomes;
    uint64_t key;
    int64_t stride; /* the layer's own nodes to one of the chart's */
    struct terrain_chart from;
};

static uint64_t hash_node(const struct pass *pass, int64_t x, int64_t y) {
    return hash_position(pass->key, x * pass->stride, y * pass->stride);
}

static const terrain_biome_index *node_before(const struct pass *pass, int64_t x, int64_t y) {
    const struct terrain_chart *from = &pass->from;
    return from->nodes + (size_t)(y - from->row) * from->width + (size_t)(x - from->column);
}

/* The commonest of four, looking from a random one so that a tie favours none. */
static terrain_biome_index commonest(const terrain_biome_index four[4], size_t first) {
    terrain_biome_index best = four[first];
    int most = 0;
    for (size_t i = 0; i < 4; i++) {
        const terrain_biome_index own = four[(first + i) % 4];
        const int votes = (own == four[0]) + (own == four[1]) + (own == four[2]) + (own == four[3]);
        best = votes > most ? own : best;
        most = votes > most ? votes : most;
    }
    return best;
}

/* Old nodes stay. A new one between two takes either's biome, and one amid four the commonest, or
 * if the zoom is fuzzy any. */
static terrain_biome_index zoom(const struct pass *pass, int64_t x, int64_t y) {
    const terrain_biome_index *corner =
        node_before(pass, integer_floor_divide(x, 2), integer_floor_divide(y, 2));
    const size_t east = (size_t)x & 1, south = ((size_t)y & 1) * pass->from.width;
    const terrain_biome_index four[] = {corner[0], corner[east], corner[south],
                                        corner[south + east]};
    if (four[0] == four[1] && four[0] == four[2] && four[0] == four[3])
        return four[0];
    const size_t any = hash_node(pass, x, y) % 4;
    return pass->kind == FUZZY ? four[any] : commonest(four, any);
}

/* Half the time, a node goes over to a random diagonal neighbour that is across the coast. Land
 * thus wins as often as the sea does. */
static terrain_biome_index island(const struct pass *pass, int64_t x, int64_t y) {
    const uint64_t hash = hash_node(pass, x, y);
    const terrain_biome_index own = *node_before(pass, x, y);
    const terrain_biome_index other =
        *node_before(pass, hash & 1 ? x + 1 : x - 1, hash & 2 ? y + 1 : y - 1);
    const struct terrain_biome *rows = pass->biomes->rows;
    return (hash & 4) && rows[own].is_sea != rows[other].is_sea ? other : own;
}

/* An edge may have brought a node to a side of the coast that has no weight, and there it stays. */
static terrain_biome_index redraw(const struct pass *pass, int64_t x, int64_t y) {
    const struct terrain_biomes *biomes = pass->biomes;
    const terrain_biome_index own = *node_before(pass, x, y);
    const bool sea = biomes->rows[own].is_sea;
    return (sea ? biomes->sea_weight : biomes->land_weight) > 0
               ? terrain_biomes_draw(biomes, sea, hash_node(pass, x, y))
               : own;
}

static terrain_biome_index edge(const struct pass *pass, int64_t x, int64_t y) {
    const terrain_biome_index *node = node_before(pass, x, y);
    const terrain_biome_index around[] = {node[-1], node[1], *(node - pass->from.width),
                                          node[pass->from.width]};
    for (size_t i = 0; i < COUNT_OF(around); i++)
        if (terrain_biomes_differ(pass->biomes, *node, around[i]))
            return pass->biomes->rows[*node].edge;
    return *node;
}

/* A node between two of one biome joins them. */
static terrain_biome_index smooth(const struct pass *pass, int64_t x, int64_t y) {
    const terrain_biome_index *node = node_before(pass, x, y);
    const terrain_biome_index west = node[-1], north = *(node - pass->from.width);
    const bool across = west == node[1], down = north == node[pass->from.width];
    if (across && down && west != north)
        return hash_node(pass, x, y) & 1 ? west : north;
    return across ? west : down ? north : *node;
}

static terrain_biome_index first_draw(const struct pass *pass, int64_t x, int64_t y) {
    const uint64_t hash = hash_node(pass, x, y);
    return terrain_biomes_draw(pass->biomes, terrain_biomes_draw_sea(pass->biomes, hash),
                               hash_mix(hash));
}

typedef terrain_biome_index rule(const struct pass *pass, int64_t x, int64_t y);

static void apply(struct job *job, rule *of_node, const struct pass *pass,
                  const struct terrain_chart *to) {
    terrain_biome_index *node = to->nodes;
    for (int64_t y = to->row; y < to->row + (int64_t)to->height; y++) {
        job_spend(job, NODE_WORK * to->width);
        for (int64_t x = to->column; x < to->column + (int64_t)to->width; x++)
            *node++ = of_node(pass, x, y);
    }
}

/* The nodes that a layer reads to make those of `to`. */
static struct terrain_chart source_of(struct job *job, enum kind kind, struct terrain_chart to) {
    struct terrain_chart from = to;
    if (zooms(kind)) {
        from = (struct terrain_chart){integer_floor_divide(to.column, 2),
                                      integer_floor_divide(to.row, 2), to.width / 2 + 2,
                                      to.height / 2 + 2, .level = to.level + 1};
    } else if (kind != BIOMES) {
        from = (struct terrain_chart){to.column - 1, to.row - 1, to.width + 2, to.height + 2,
                                      .level = to.level};
    }
    from.nodes = JOB_ARRAY(job, terrain_biome_index, from.width * from.height);
    return from;
}

/* Runs the first `count` layers, whose last map has the level `level`. */
static void run(struct job *job, const struct terrain_stack *stack, struct pass shared,
                size_t count, int level, const struct terrain_chart *to) {
    static rule *const rules[] = {[ZOOM] = zoom,     [FUZZY] = zoom, [ISLAND] = island,
                                  [BIOMES] = redraw, [EDGE] = edge,  [SMOOTH] = smooth};
    struct pass pass = shared;
    pass.key = hash_index(shared.key, count);
    pass.stride = INT64_C(1) << (to->level - level);
    if (count == 0) {
        apply(job, first_draw, &pass, to);
        return;
    }
    pass.kind = stack->kinds[count - 1];
    const int level_before = level + zooms(pass.kind);
    if (level < to->level && pass.kind != BIOMES) {
        run(job, stack, shared, count - 1, level_before, to);
        return;
    }
    pass.from = source_of(job, pass.kind, *to);
    run(job, stack, shared, count - 1, level_before, &pass.from);
    apply(job, rules[pass.kind], &pass, to);
}

void terrain_stack_run(struct job *job, const struct terrain_stack *stack,
                       const struct terrain_biomes *biomes, uint64_t key,
                       const struct terrain_chart *chart) {
    const struct job_mark mark = job_mark(job);
    run(job, stack, (struct pass){.biomes = biomes, .key = key}, stack->count, 0, chart);
    job_rewind(job, mark);
}
