#include "tests/fuzz/values.h"

#include "api/find.h"
#include "api/image.h"
#include "api/result.h"
#include "generators/base/maths.h"
#include "generators/base/text.h"
#include "tests/fuzz/png_file.h"

#include <math.h>

enum { FEW = 4, USUAL_IMAGE_SIDE = 12 };

json_t *values_to_json(struct job *job, const struct value *value) {
    const char *text = fuzz_write_json(job, value);
    return fuzz_parse_json(job, text, strlen(text));
}

static double draw_magnitude(struct dice *dice, double most) {
    return exp2(dice_fraction(dice) * log2(most + 1)) - 1;
}

static double draw_number(struct dice *dice, const struct parameter *row, double old) {
    const double low = row->minimum, high = row->maximum;
    const double sign = low < 0 && dice_one_in(dice, 2) ? -1 : 1;
    const double magnitude = draw_magnitude(dice, fmax(high, -low));
    const double fraction = dice_fraction(dice);
    const double candidates[] = {low,
                                 high,
                                 nextafter(low, high),
                                 nextafter(high, low),
                                 0,
                                 sign * exp2(-60 * fraction),
                                 low + fraction * (high - low),
                                 sign * magnitude,
                                 sign * magnitude,
                                 sign * exp2(floor(log2(magnitude + 1))),
                                 sign * exp2(floor(log2(magnitude + 1))) - 1,
                                 old * 2,
                                 old / 2,
                                 old + sign * fraction * 4,
                                 old * (1 + (fraction - 0.5) * 1e-5)};
    return maths_clamp(DICE_PICK(dice, candidates), low, high);
}

static json_t *draw_color(struct dice *dice) {
    return json_sprintf("#%06x", (unsigned)dice_below(dice, 1 << 24));
}

/* Such as must stay text in JSON, XML and a URL, or that means something in a list of names. */
static json_t *draw_text(struct dice *dice, json_t *old) {
    static const char *const pieces[] = {
        "a",  "B",  "7", " ", "<",   ">",    "&",     "\"",           "'",
        "\\", "|",  ",", ":", "%",   "+",    "\n",    "\x01",         "\x7f",
        "é",  "一", "🌍", "[", "]]>", ".png", "ocean", "\xef\xbf\xbf", "\xe2\x80\xa8"};
    if (json_is_string(old) && *json_string_value(old) == '#')
        return draw_color(dice);
    const char *start = json_is_string(old) && dice_one_in(dice, 2) ? json_string_value(old) : "";
    const char *before = dice_one_in(dice, 2) ? DICE_PICK(dice, pieces) : "";
    return json_sprintf("%s%s%s", before, start, DICE_PICK(dice, pieces));
}

static json_t *draw_image(struct job *job, struct dice *dice, const struct parameter *row) {
    static const char cells[] = "#.#.0123456789";
    size_t sides[2];
    for (size_t i = 0; i < 2; i++)
        sides[i] = 1 + dice_below(dice, size_minimum(USUAL_IMAGE_SIDE, (size_t)row->maximum));
    if (dice_one_in(dice, FEW)) {
        const size_t longer = dice_below(dice, 2);
        sides[longer] = (size_t)row->maximum / 2;
        sides[!longer] = 1;
    }
    if (dice_one_in(dice, 2)) {
        const uint64_t noise[] = {dice_bits(dice), hash_mix(dice->count + dice->seed)};
        const struct png_plan plan = {sides[0], sides[1], dice_below(dice, 256),
                                      .content = {(const char *)noise, sizeof noise - 1}};
        const struct blob file = png_file_write(job, &plan).file;
        return json_string(image_data_uri(job, file.bytes, file.size));
    }
    json_t *rows = json_array();
    char *line = JOB_ARRAY(job, char, sides[0]);
    for (size_t j = 0; j < sides[1]; j++) {
        for (size_t i = 0; i < sides[0]; i++)
            line[i] = cells[dice_below(dice, strlen(cells))];
        json_array_append_new(rows, json_stringn(line, sides[0]));
    }
    return rows;
}

static json_t *draw_object(struct job *job, struct dice *dice, const struct parameter_table *table,
                           json_t *old) {
    json_t *object = json_is_object(old) ? json_deep_copy(old) : json_object();
    const struct parameter *changed = &table->rows[dice_below(dice, table->count)];
    for (const struct parameter *row = table->rows; row < table->rows + table->count; row++) {
        json_t *member = json_object_get(object, row->name);
        if (row == changed && member && !row->required && dice_one_in(dice, FEW))
            json_object_del(object, row->name);
        else if (row == changed || (row->required && !member))
            json_object_set_new(object, row->name, values_draw(job, dice, row, member));
    }
    return object;
}

/* A new item is its neighbour changed a few times over, which keeps most of a table's order. */
static json_t *draw_array(struct job *job, struct dice *dice, const struct parameter *row,
                          json_t *old) {
    json_t *array = json_is_array(old) ? json_deep_copy(old) : json_array();
    const size_t count = json_array_size(array), index = dice_below(dice, size_maximum(count, 1));
    const size_t way = row->minimum == row->maximum ? 0 : dice_below(dice, 5);
    json_t *item = json_incref(json_array_get(array, index));
    for (size_t changes = way == 1 ? FEW : 1; changes > 0; changes--)
        item = values_draw(job, dice, row->item, fuzz_keep_json(job, item));
    fuzz_keep_json(job, item);
    if (way == 1)
        json_array_insert(array, index, item);
    else if (way == 2)
        for (size_t removed = 0; removed <= index && count - removed > 1; removed++)
            json_array_remove(array, 0);
    else if (way == 3)
        json_array_remove(array, index);
    else
        json_array_set(array, index, item);
    while ((double)json_array_size(array) < row->minimum)
        json_array_append_new(array, values_draw(job, dice, row->item, NULL));
    return array;
}

/* For a table that states no shape: one of its leaves changes, by its own kind. */
static json_t *draw_shapeless(struct job *job, struct dice *dice, json_t *old) {
    static const struct parameter any = {.type = PARAMETER_TYPE_JSON};
    static const struct parameter array = {.type = PARAMETER_TYPE_JSON, BOUNDS(0, 1), .item = &any};
    static const struct parameter number = {.type = PARAMETER_TYPE_NUMBER, BOUNDS(-1e9, 1e9)};
    if (json_is_array(old))
        return draw_array(job, dice, &array, old);
    if (json_object_size(old) == 0)
        return json_is_number(old) ? values_draw(job, dice, &number, old) : draw_text(dice, old);
    json_t *object = json_deep_copy(old);
    void *member = json_object_iter(object);
    for (size_t skipped = dice_below(dice, json_object_size(object)); skipped > 0; skipped--)
        member = json_object_iter_next(object, member);
    json_object_iter_set_new(object, member,
                             draw_shapeless(job, dice, json_object_iter_value(member)));
    return object;
}

static json_t *draw_choice(struct dice *dice, const char *const *choices) {
    size_t count = 1;
    while (choices[count])
        count++;
    return json_string(choices[dice_below(dice, count)]);
}

json_t *values_draw(struct job *job, struct dice *dice, const struct parameter *row, json_t *old) {
    if (!old && row->fallback)
        old = values_to_json(job, row->fallback);
    switch (row->type) {
    case PARAMETER_TYPE_INTEGER:
        return json_integer((json_int_t)round(draw_number(dice, row, json_number_value(old))));
    case PARAMETER_TYPE_NUMBER:
        return json_real(draw_number(dice, row, json_number_value(old)));
    case PARAMETER_TYPE_BOOLEAN:
        return json_boolean(dice_one_in(dice, 2));
    case PARAMETER_TYPE_CHOICE:
        return draw_choice(dice, row->choices);
    case PARAMETER_TYPE_TEXT:
        return draw_text(dice, old);
    case PARAMETER_TYPE_SEED:
        return json_integer(dice_one_in(dice, FEW) ? -1 : (json_int_t)dice_bits(dice));
    case PARAMETER_TYPE_IMAGE:
        return draw_image(job, dice, row);
    case PARAMETER_TYPE_LIST:
    case PARAMETER_TYPE_JSON:
        break;
    }
    return row->members ? draw_object(job, dice, row->members, old)
           : row->item  ? draw_array(job, dice, row, old)
                        : draw_shapeless(job, dice, old);
}

static const char *pick_name(struct dice *dice, struct value names) {
    return names.count > 0 ? names.items[dice_below(dice, names.count)].text : "none";
}

static json_t *draw_names(struct dice *dice, struct value names, bool joins) {
    json_t *list = json_array();
    for (size_t count = 1 + dice_below(dice, FEW); count > 0; count--) {
        const char *other = joins && dice_one_in(dice, FEW) ? pick_name(dice, names) : "";
        json_array_append_new(
            list, json_sprintf("%s%s%s", pick_name(dice, names), *other ? "|" : "", other));
    }
    return list;
}

static json_t *draw_colors(struct job *job, struct dice *dice, struct value names, json_t *old) {
    static const struct parameter rise = {.type = PARAMETER_TYPE_NUMBER, BOUNDS(0, 1e8)};
    json_t *colors = json_is_object(old) ? json_deep_copy(old) : json_object();
    json_t *gradient = fuzz_keep_json(job, json_array());
    const size_t way = dice_below(dice, 3);
    double value = -draw_number(dice, &rise, 1);
    for (size_t count = 2 + dice_below(dice, FEW); count > 0; count--) {
        json_t *color = draw_color(dice);
        json_array_append_new(gradient, way == 2 ? json_pack("[fo]", value, color) : color);
        value += draw_number(dice, &rise, 1);
    }
    json_object_set(colors, pick_name(dice, names), way ? gradient : json_array_get(gradient, 0));
    return colors;
}

static json_t *draw_path(struct job *job, struct dice *dice) {
    const char *name = json_string_value(fuzz_keep_json(job, draw_text(dice, NULL)));
    return json_sprintf("%s.%s", name, dice_one_in(dice, 2) ? "tsx" : "png");
}

json_t *values_draw_option(struct job *job, struct dice *dice, const struct catalog_entry *entry,
                           enum option option, json_t *old) {
    const struct generator *generator = entry->generator;
    const struct value layers = result_layer_names(job, generator, generator_all_layers(generator));
    struct value names = corpus_legend_names(job, entry), presets = VALUE_EMPTY_ARRAY;
    for (const struct preset *preset = entry->presets; preset; preset = preset->next)
        value_add(job, &presets, NULL, VALUE_OF_TEXT(preset->name));
    switch (option) {
    case OPTION_VERSION:
        return json_integer(generator->version);
    case OPTION_PRESET:
        return json_string(pick_name(dice, presets));
    case OPTION_KIND:
        return json_string(pick_name(dice, find_kind_names(job, generator, entry->defaults)));
    case OPTION_LAYERS:
        return dice_one_in(dice, FEW) ? json_string("all") : draw_names(dice, layers, false);
    case OPTION_ENTRIES:
        return draw_names(dice, names, true);
    case OPTION_COLORS:
        return draw_colors(job, dice, dice_one_in(dice, 2) ? layers : names, old);
    case OPTION_TILESET_SOURCE:
        return draw_path(job, dice);
    default:
        return values_draw(job, dice, &options_table.rows[option], old);
    }
}
