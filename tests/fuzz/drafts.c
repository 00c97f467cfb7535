#include "tests/fuzz/drafts.h"

#include "api/json_input.h"
#include "generators/base/text.h"
#include "tests/fuzz/binding.h"
#include "tests/fuzz/values.h"

#include <stdlib.h>

enum {
    SMALL_SIDE = 24,
    NEAR_ZOOMS = 6, /* the deepest, where a tile shows little ground and is quick */
    USUAL_CELLS = 4096,
    LARGE_ONE_IN = 24,
    UNBOUND_ONE_IN = 24,
    MOST_ATTEMPTS = 12,
};

static const char *write_arguments(struct job *job, const struct draft *draft) {
    char *text = json_dumps(draft->arguments, JSON_COMPACT | JSON_SORT_KEYS);
    job_defer(job, free, text);
    return text;
}

const char *draft_write(struct job *job, const struct draft *draft) {
    return text_format(job, "%s\n%s", draft->path, write_arguments(job, draft));
}

struct value draft_arguments(struct job *job, const struct draft *draft) {
    const char *text = write_arguments(job, draft);
    return json_input_read(job, text, strlen(text), (struct place){NULL, "a draft"});
}

struct trial {
    const struct draft *draft;
    struct request request;
};

static void bind_trial(struct job *job, void *context) {
    struct trial *trial = context;
    trial->request = binding_bind_text(job, trial->draft->path, write_arguments(job, trial->draft));
}

/* Drops what the binder objects to, unless that is the argument `kept`. False if it still does. */
static bool prune(struct job *job, const struct draft *draft, const char *kept,
                  struct request *request) {
    struct trial trial = {.draft = draft};
    while (!job_try(job, bind_trial, &trial))
        if (text_equal(job->failure.parameter, kept) ||
            json_object_del(draft->arguments, job->failure.parameter) != 0)
            return false;
    *request = trial.request;
    return true;
}

static option_set options_of(const struct draft *draft) {
    return route_options(draft->route, draft->format, draft->entry->generator);
}

static void set_option(struct job *job, struct dice *dice, const struct draft *draft,
                       enum option option) {
    const char *name = options_table.rows[option].name;
    json_object_set_new(draft->arguments, name,
                        values_draw_option(job, dice, draft->entry, option,
                                           json_object_get(draft->arguments, name)));
}

/* Near the origin, or now and then as far from it as an index goes. */
static struct value draw_index(struct dice *dice, int64_t middle, int64_t farthest) {
    const int64_t offset = dice_one_in(dice, 8) ? farthest : (int64_t)dice_below(dice, 3);
    return VALUE_OF_INTEGER(middle + (dice_one_in(dice, 2) ? offset : -offset));
}

static void draw_path(struct job *job, struct dice *dice, struct draft *draft) {
    const size_t zooms = dice_one_in(dice, 4) ? TILE_DEEPEST_ZOOM + 1 : NEAR_ZOOMS;
    const int64_t zoom = TILE_DEEPEST_ZOOM - (int64_t)dice_below(dice, zooms);
    const int64_t last_tile = WINDOW_COORDINATE_LIMIT / TILE_SIZE >> TILE_UNIT_ZOOM << zoom;
    struct value variables = VALUE_OF_MEMBERS(job, {"z", VALUE_OF_INTEGER(zoom)});
    for (size_t axis = 0; axis < 2; axis++) {
        value_add(job, &variables, axis ? "y" : "x",
                  draw_index(dice, (INT64_C(1) << zoom) / 2, last_tile));
        value_add(job, &variables, axis ? "cy" : "cx",
                  draw_index(dice, 0, WINDOW_COORDINATE_LIMIT / SMALL_SIDE));
    }
    draft->path = binding_path(job, draft->route, draft->entry->generator->name,
                               formats[draft->format].name, &variables);
}

/* With a small size, and with what the route requires. */
static void move_to(struct job *job, struct dice *dice, struct draft *draft,
                    const struct route *route, enum format format) {
    static const enum option sizes[] = {OPTION_WIDTH, OPTION_HEIGHT, OPTION_SIZE, OPTION_SEEDS};
    draft->route = route;
    draft->format = route_names_format(route) ? format : route->format;
    draw_path(job, dice, draft);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const char *name = options_table.rows[sizes[i]].name;
        if ((options_of(draft) & OPTION_BIT(sizes[i])) && !json_object_get(draft->arguments, name))
            json_object_set_new(draft->arguments, name,
                                json_integer(sizes[i] == OPTION_SEEDS ? 2 : SMALL_SIDE));
    }
    for (option_set rest = options_of(draft); rest; rest &= rest - 1)
        if (options_table.rows[__builtin_ctzll(rest)].required)
            set_option(job, dice, draft, (enum option)__builtin_ctzll(rest));
}

static const struct route *window_route(void) {
    const struct route *route = routes;
    while (route->kind != ROUTE_WINDOW)
        route++;
    return route;
}

static struct draft copy_of(struct job *job, struct draft draft) {
    draft.arguments = fuzz_keep_json(job, json_deep_copy(draft.arguments));
    return draft;
}

static void read_draft(struct job *job, void *context) {
    struct draft *draft = context;
    const struct route_match match = route_match(job, draft->path);
    draft->entry = catalog_find(job, fuzz_catalog(), match.generator ? match.generator : "", 0);
    draft->route = match.route;
    draft->format = match.route->format;
    for (enum format format = 0; match.format && format < FORMAT_COUNT; format++)
        draft->format = text_equal(formats[format].name, match.format) ? format : draft->format;
}

struct draft draft_read(struct job *job, struct input input) {
    struct draft draft = {.path = fuzz_take_line(job, &input)};
    draft.arguments = fuzz_keep_json(job, json_loadb(input.bytes, input.size, 0, NULL));
    if (json_is_object(draft.arguments) && job_try(job, read_draft, &draft))
        return draft;
    draft =
        (struct draft){fuzz_catalog()->entries, .arguments = fuzz_keep_json(job, json_object())};
    move_to(job, &(struct dice){0}, &draft, window_route(), FORMAT_JSON);
    return draft;
}

/* These three return the name of the argument that they set. */

static const char *vary_route(struct job *job, struct dice *dice, struct draft *draft) {
    const struct route *route =
        dice_one_in(dice, 2) ? window_route() : &routes[dice_below(dice, route_count)];
    if (route_takes_parameters(route))
        move_to(job, dice, draft, route, (enum format)dice_below(dice, FORMAT_COUNT));
    return "";
}

static const char *vary_option(struct job *job, struct dice *dice, struct draft *draft) {
    option_set rest = options_of(draft);
    for (size_t skipped = rest ? dice_below(dice, __builtin_popcountll(rest)) : 0; skipped > 0;
         skipped--)
        rest &= rest - 1;
    const enum option option = rest ? (enum option)__builtin_ctzll(rest) : OPTION_SEED;
    set_option(job, dice, draft, option);
    return options_table.rows[option].name;
}

static const char *vary_parameter(struct job *job, struct dice *dice, struct draft *draft) {
    const struct parameter_table *table = &draft->entry->generator->parameters;
    if (table->count == 0)
        return "";
    const struct parameter *row = &table->rows[dice_below(dice, table->count)];
    /* A table has far more to vary than a number, so it gets more chances. */
    for (int chance = 0; chance < 2 && row->type < PARAMETER_TYPE_LIST; chance++)
        row = &table->rows[dice_below(dice, table->count)];
    json_object_set_new(draft->arguments, row->name,
                        values_draw(job, dice, row, json_object_get(draft->arguments, row->name)));
    return row->name;
}

static bool is_large(const struct request *request) {
    const struct window *window = &request->order.window;
    const size_t seeds = request->route->kind == ROUTE_SURVEY ? request->options.seeds : 1;
    return window->width * window->height * request->scale * request->scale * seeds > USUAL_CELLS;
}

struct draft draft_vary(struct job *job, struct draft draft, uint64_t seed) {
    static const char *(*const ways[])(struct job *, struct dice *, struct draft *) = {
        vary_route, vary_option, vary_option, vary_parameter, vary_parameter};
    struct dice dice = {.seed = seed};
    const bool may_be_large = dice_one_in(&dice, LARGE_ONE_IN);
    for (size_t changes = 1 + dice_below(&dice, 3), i = 0; changes > 0 && i < MOST_ATTEMPTS; i++) {
        struct draft changed = copy_of(job, draft);
        struct request request;
        const bool binds =
            prune(job, &changed, DICE_PICK(&dice, ways)(job, &dice, &changed), &request);
        if (!binds && dice_one_in(&dice, UNBOUND_ONE_IN * MOST_ATTEMPTS))
            return changed;
        if (binds && (may_be_large || !is_large(&request))) {
            draft = changed;
            changes--;
        }
    }
    return draft;
}

static void add_draft(struct job *job, struct draft_list *list, struct draft draft) {
    if (!prune(job, &draft, "", &(struct request){0}))
        return;
    list->items = job_grow(job, list->items, list->count, sizeof draft);
    list->items[list->count++] = draft;
}

static json_t *with_markup(json_t *table, const char *member) {
    json_t *copy = json_deep_copy(table);
    for (size_t i = 0; i < json_array_size(copy); i++) {
        json_t *item = json_array_get(copy, i);
        const char *text = json_string_value(json_object_get(item, member));
        if (text)
            json_object_set_new(item, member, json_sprintf("%s<&\"\\\n", text));
    }
    return copy;
}

/* Each text in its tables that may hold markup gets some, for the formats to keep as text. */
static struct draft mark_up(struct job *job, struct draft draft) {
    const struct parameter_table *table = &draft.entry->generator->parameters;
    for (const struct parameter *row = table->rows; row < table->rows + table->count; row++) {
        const struct parameter_table *members = row->item ? row->item->members : NULL;
        for (size_t i = 0; members && row->fallback && i < members->count; i++) {
            const struct draft changed = copy_of(job, draft);
            json_t *own = json_object_get(draft.arguments, row->name);
            json_object_set_new(
                changed.arguments, row->name,
                with_markup(own ? own : values_to_json(job, row->fallback), members->rows[i].name));
            if (members->rows[i].type == PARAMETER_TYPE_TEXT &&
                prune(job, &changed, row->name, &(struct request){0}))
                draft = changed;
        }
    }
    return draft;
}

static void add_styles(struct job *job, struct draft_list *list, struct draft draft) {
    const struct parameter *row = &options_table.rows[OPTION_STYLE];
    for (const char *const *style = row->choices + 1; *style; style++) {
        draft = copy_of(job, draft);
        json_object_set_new(draft.arguments, row->name, json_string(*style));
        if (prune(job, &draft, row->name, &(struct request){0}))
            add_draft(job, list, draft);
    }
}

/* Each request starts from the next of the examples. */
static void add_generator(struct job *job, struct draft_list *list,
                          const struct catalog_entry *entry) {
    const struct value *examples = entry->generator->examples;
    struct dice dice = {0};
    size_t count = 0;
    for (const struct route *route = routes; route < routes + route_count; route++)
        for (enum format format = 0; format < FORMAT_COUNT; format++) {
            if (!route_takes_parameters(route) ||
                (route != window_route() && format != route->format))
                continue;
            const struct value *example = &examples->items[count++ % examples->count];
            struct draft draft = {entry, .arguments =
                                             values_to_json(job, value_member(example, "params"))};
            move_to(job, &dice, &draft, route, format);
            if (route == window_route() && format != FORMAT_PNG)
                json_object_set_new(draft.arguments, "layers", json_string("all"));
            add_draft(job, list, formats[draft.format].text ? mark_up(job, draft) : draft);
            if (route == window_route() && format == FORMAT_PNG)
                add_styles(job, list, draft);
        }
}

struct draft_list drafts_of_catalog(struct job *job) {
    struct draft_list list = {0};
    for (size_t i = 0; i < fuzz_catalog()->count; i++)
        add_generator(job, &list, &fuzz_catalog()->entries[i]);
    return list;
}
