/* What endless generators promise: a value depends on its position alone. */
#include "tests/contract/contract.h"

#include "generators/model/volume.h"

#include <inttypes.h>

static struct scene generate_at(const struct generator *generator, size_t example,
                                struct window window) {
    const struct job_host host = plain_host();
    return generate_with(&host, contract_order(generator, example, window));
}

static void expect_part_of(const struct scene *whole, size_t example, size_t column, size_t row,
                           size_t width, size_t height) {
    const struct window *window = &whole->order.window;
    const struct scene part =
        generate_at(whole->order.generator, example,
                    (struct window){window_column_x(window, column), window_row_y(window, row),
                                    width, height, window->step});
    for (size_t i = 0; i < whole->order.generator->layer_count; i++) {
        if (part.layers[i].kind == LAYER_FEATURES) {
            contract_expect_features_of_part(whole, &part, i);
            continue;
        }
        const size_t size = sample_size(part.layers[i].samples.type);
        const char *own = part.layers[i].samples.data, *all = whole->layers[i].samples.data;
        for (size_t j = 0; j < part.layers[i].samples.count / width; j++)
            EXPECT(memcmp(own + j * width * size,
                          all + ((j / height * window->height + row + j % height) * window->width +
                                 column) *
                                    size,
                          width * size) == 0,
                   "example %zu, layer %zu, x %" PRId64 ", step %" PRId64, example, i, window->x,
                   window->step);
    }
}

CONTRACT(a_window_equals_its_parts_at_the_origin_and_at_the_limit) {
    const struct generator *generator = contract_generator(_i);
    const int64_t steps[] = {1, generator->max_step < 16 ? 1 : 16, generator->max_step};
    const int64_t centres[] = {0, WINDOW_COORDINATE_LIMIT, -WINDOW_COORDINATE_LIMIT};
    for (size_t trial = 0; generator->endless && trial < 9 * generator->examples->count; trial++) {
        const int64_t step = steps[trial % 3], centre = centres[trial / 3 % 3];
        const struct scene whole =
            generate_at(generator, trial / 9,
                        (struct window){centre - 37 * step, -centre - 21 * step, 70, 50, step});
        expect_part_of(&whole, trial / 9, 0, 0, 37, 21);
        expect_part_of(&whole, trial / 9, 37, 0, 33, 21);
        expect_part_of(&whole, trial / 9, 0, 21, 37, 29);
        expect_part_of(&whole, trial / 9, 37, 21, 33, 29);
        expect_part_of(&whole, trial / 9, 36, 20, 1, 1);
    }
}

CONTRACT(the_blocks_of_a_large_window_join) {
    if (!contract_generator(_i)->endless)
        return;
    const struct scene whole =
        generate_at(contract_generator(_i), 0, (struct window){-7, -5, 643, 401, 1});
    expect_part_of(&whole, 0, 170, 100, 300, 301);
}

CONTRACT(the_chunk_before_the_origin_neither_repeats_nor_mirrors_the_one_after) {
    const struct generator *generator = contract_generator(_i);
    if (!generator->endless || generator->layers[0].kind != LAYER_FIELD)
        return;
    const struct layer field =
        generate_at(generator, 0, (struct window){-64, -64, 129, 129, 1}).layers[0];
    size_t alike = 0;
    for (size_t j = 1; j < 64; j++)
        for (size_t i = 1; i < 64; i++) {
            const float value = field_row(&field, 64 + j)[64 + i];
            for (size_t shift = 0; shift < 2; shift++)
                alike += (value == field_row(&field, 64 + j)[64 - i - shift]) +
                         (value == field_row(&field, 64 - j - shift)[64 + i]);
            alike +=
                (value == field_row(&field, 64 + j)[i]) + (value == field_row(&field, j)[64 + i]);
        }
    ck_assert_uint_lt(alike, 63 * 63 / 10);
}

static void expect_tile_within(struct image whole, const char *tile_target, size_t column,
                               size_t row) {
    const struct image tile = ask_png(tile_target);
    ck_assert(2 * tile.width == whole.width && 2 * tile.height == whole.height);
    for (size_t j = 0; j < tile.height; j++)
        EXPECT(memcmp(tile.pixels + j * tile.width,
                      whole.pixels + (row * tile.height + j) * whole.width + column * tile.width,
                      tile.width * sizeof(uint32_t)) == 0,
               "%s, row %zu", tile_target, j);
}

CONTRACT_ALWAYS(four_tiles_equal_one_picture_of_their_ground) {
    static const struct {
        const char *style;
        int zoom;
    } views[] = {{"map", 13},       {"map", 17},    {"map", 19},
                 {"hillshade", 18}, {"normal", 15}, {"grey16", 15}};
    const struct generator *generator = contract_generator(_i);
    for (size_t i = 0; generator->endless && i < COUNT_OF(views); i++) {
        const int zoom = views[i].zoom, span = 1 << (25 - zoom), middle = 1 << (zoom - 1);
        const int step = span > 256 ? span / 256 : 1, scale = span < 256 ? 256 / span : 1;
        if (step > generator->max_step || (i > 2 && !format_suits(FORMAT_R16, generator)))
            continue;
        const struct image whole =
            ask_png(format("/v1/%s.png?style=%s&x=%d&y=%d&width=%d&height=%d&step=%d%s",
                           generator->name, views[i].style, -span, -span, 512 / scale, 512 / scale,
                           step, scale > 1 ? format("&scale=%d", scale) : ""));
        for (int tile = 0; tile < 4; tile++)
            expect_tile_within(whole,
                               format("/v1/%s/tiles/%d/%d/%d.png?style=%s", generator->name, zoom,
                                      middle - 1 + tile % 2, middle - 1 + tile / 2, views[i].style),
                               tile % 2, tile / 2);
    }
}

CONTRACT(each_layer_draws_alone_and_its_tiles_join) {
    const struct generator *generator = contract_generator(_i);
    for (size_t i = 0; generator->endless && i < generator->layer_count; i++) {
        const struct layer_definition *layer = &generator->layers[i];
        const int64_t most = layer->max_step ? layer->max_step : generator->max_step;
        const int step = most < 32 ? (int)most : 32, zoom = TILE_UNIT_ZOOM - __builtin_ctz(step);
        const struct image whole =
            ask_png(format("/v1/%s.png?layers=%s&x=%d&y=%d&width=512&height=512&step=%d",
                           generator->name, layer->name, -256 * step, -256 * step, step));
        for (int tile = 0, first = (1 << (zoom - 1)) - 1; tile < 4; tile++)
            expect_tile_within(whole,
                               format("/v1/%s/tiles/%d/%d/%d.png?layers=%s", generator->name, zoom,
                                      first + tile % 2, first + tile / 2, layer->name),
                               tile % 2, tile / 2);
    }
}

/* The last sample of a row; of a volume's, the highest that is not empty. */
static json_t *last_from_above(json_t *data, size_t width) {
    size_t index = json_array_size(data) - 1;
    while (index >= width && json_integer_value(json_array_get(data, index)) == VOLUME_EMPTY)
        index -= width;
    return json_array_get(data, index);
}

static const char *query_at(const struct generator *generator, size_t example, int x) {
    return contract_query_with(generator, example,
                               VALUE_OF_MEMBERS(lasting_job(), {"layers", VALUE_OF_TEXT("all")},
                                                {"x", VALUE_OF_INTEGER(x)},
                                                {"y", VALUE_OF_INTEGER(77)}));
}

CONTRACT(a_point_equals_its_sample_of_a_window) {
    const struct generator *generator = contract_generator(_i);
    for (size_t i = 0; generator->endless && i < generator->examples->count; i++) {
        json_t *window = ask_json(format("/v1/%s.json?%s&width=9&height=1", generator->name,
                                         query_at(generator, i, -500)));
        const int x = -500 + 8 * (int)number_at(window, "window.step");
        json_t *point = ask_json(
                   format("/v1/%s/point.json?%s", generator->name, query_at(generator, i, x))),
               *layer;
        ck_assert(number_at(point, "x") == x && number_at(point, "y") == 77);
        const char *name;
        json_object_foreach (json_at(window, "layers"), name, layer) {
            if (json_object_get(layer, "features")) {
                ck_assert_ptr_null(json_object_get(json_at(point, "values"), name));
                continue;
            }
            json_t *sample = last_from_above(json_at(layer, "data"), 9),
                   *legend = json_object_get(layer, "legend");
            for (size_t k = 0; k < json_array_size(legend); k++)
                if (json_equal(json_at(json_array_get(legend, k), "id"), sample))
                    sample = json_at(json_array_get(legend, k), "name");
            ck_assert_str_eq(json_text(json_at(point, format("values.%s", name))),
                             json_text(sample));
        }
    }
}
