/* find.json, and all that is derived from a generator's searches. */
#include "generators/land/noise/noise.h"
#include "server/cli/help.h"
#include "tests/runner/ask.h"
#include "tests/runner/geometry.h"
#include "tests/runner/specimen.h"

#define FIND "/v1/specimen/find.json"

static void use_specimen(void) {
    test_catalog_use(
        (const struct generator *const[]){&noise_generator, &specimen_generator, NULL});
}

static json_t *find(const char *query) {
    return json_at(ask_json(format(FIND "?%s", query)), "found");
}

TEST(the_nearest_is_the_nearest_of_its_layer_and_the_very_same_feature) {
    use_specimen();
    json_t *ponds =
        json_at(ask_json("/v1/specimen.json?layers=ponds&x=-300&y=-300&width=600&height=600"),
                "layers.ponds.features");
    for (int x = -150; x < 150; x += 7) {
        json_t *found = find(format("kind=pond&x=%d&y=%d", x, x / 3)), *nearest = NULL;
        double least = INFINITY;
        for (size_t i = 0; i < json_array_size(ponds); i++) {
            const int y = x / 3;
            const double distance = geometry_distance(json_array_get(ponds, i), x, y);
            nearest = distance < least ? json_array_get(ponds, i) : nearest;
            least = fmin(least, distance);
        }
        EXPECT(json_array_size(found) == 1 && json_equal(json_at(found, "0"), nearest), "x %d", x);
    }
}

TEST(ties_go_by_id_and_the_limit_cuts_the_same_list) {
    use_specimen();
    json_t *many = find("kind=zone:marsh&limit=100"), *few = find("kind=zone:marsh&limit=5");
    size_t ties = 0;
    for (size_t i = 1; i < json_array_size(many); i++) {
        json_t *a = json_array_get(many, i - 1), *b = json_array_get(many, i);
        const double gain = geometry_distance(b, 0, 0) - geometry_distance(a, 0, 0);
        ties += fabs(gain) < 1e-9;
        ck_assert(fabs(gain) < 1e-9 ? strcmp(text_at(a, "id"), text_at(b, "id")) < 0 : gain > 0);
    }
    ck_assert(ties > 0 && json_array_size(few) == 5);
    for (size_t i = 0; i < 5; i++)
        ck_assert(json_equal(json_array_get(few, i), json_array_get(many, i)));
    ck_assert_uint_eq(json_array_size(find("kind=pond&limit=100")), 25);
}

TEST(finding_nothing_is_an_empty_list) {
    use_specimen();
    int empty = 0;
    for (int seed = 0; seed < 40; seed++)
        empty += strcmp(json_text(find(format("kind=zone:snow&zones=4&seed=%d", seed))), "[]") == 0;
    ck_assert(empty > 0 && empty < 40);
}

static const char *const mistakes[][3] = {
    {"", "kind", "is required: it says what to find (all: pond, zone:marsh,"},
    {"kind=", "kind", "must be"},
    {"kind=pnod", "kind", "the nearest is \"pond\""},
    {"kind=zone:crab", "kind", "the nearest is \"zone:crag\""},
    {"kind=zone:snow", "kind", "there is no kind \"zone:snow\""},
    {"kind=zone:crag&zones=2", "kind", "(all: pond, zone:marsh, zone:dry heath)"},
    {"kind=Zone", "kind", "as in \"zone:marsh\""},
    {"kind=crag", "kind", "\"zone:crag\""},
    {"kind=pond:deep", "kind", "there is no kind"},
    {"kind=pond&limit=0", "limit", "from 1 to 100"},
    {"kind=pond&limit=101", "limit", "from 1 to 100"},
    {"kind=pond&x=1099511627777", "x", "must be an integer"},
    {"kind=pond&layers=ponds", "layers", "does not apply"},
    {"kind=pond&step=2", "step", "does not apply"},
};

TEST_EACH(a_mistake_is_named, COUNT_OF(mistakes)) {
    use_specimen();
    EXPECT_CONTAINS(expect_refusal(format(FIND "?%s", mistakes[_i][0]), NULL, mistakes[_i][1]),
                    mistakes[_i][2]);
}

TEST(the_key_follows_the_search_and_not_its_spelling) {
    use_specimen();
    ck_assert(same_key(FIND "?kind=zone:dry+heath", FIND "?limit=1&x=0&kind=+ZONE:Dry%20Heath"));
    static const char *const queries[] = {
        "kind=pond",     "kind=zone:marsh",   "kind=zone:crag",   "kind=pond&x=1",
        "kind=pond&y=1", "kind=pond&limit=2", "kind=pond&seed=1", "kind=pond&zones=2"};
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        for (size_t k = 0; k < i; k++)
            EXPECT(!same_key(format(FIND "?%s", queries[i]), format(FIND "?%s", queries[k])),
                   "%s and %s", queries[i], queries[k]);
    const struct digest posted = try_binding(FIND, "{\"kind\": \"pond\", \"x\": 1}").request.key,
                        asked = ask(FIND "?kind=pond&x=1").request.key;
    ck_assert(digest_equal(&posted, &asked));
}

TEST(only_a_generator_with_searches_offers_them) {
    use_specimen();
    const struct failure failure = try_binding("/v1/noise/find.json?kind=pond", NULL).failure;
    ck_assert_int_eq(failure.kind, FAILURE_NOT_FOUND);
    EXPECT_CONTAINS(failure.detail, "noise has nothing to find");
    ck_assert_str_eq(json_text(json_at(ask_json("/v1/generators/specimen"), "finds")),
                     "[\"pond\",\"zone:marsh\",\"zone:dry heath\",\"zone:crag\"]");

    json_t *paths = json_at(ask_json("/openapi.json"), "paths"),
           *item = json_object_get(paths, FIND);
    ck_assert_ptr_null(json_object_get(paths, "/v1/noise/find.json"));
    const char *parameters = json_text(json_at(item, "get.parameters"));
    EXPECT_CONTAINS(parameters, "{\"name\":\"kind\",\"in\":\"query\",\"required\":true");
    ck_assert_ptr_null(strstr(parameters, "\"layers\""));
    ck_assert_str_eq(text_at(item, "get.responses.200.$ref"), "#/components/responses/Found");
    ck_assert_str_eq(text_at(item, "post.requestBody.content.application/json.schema.required.0"),
                     "kind");
}

TEST(help_lists_the_searches_and_where_layers_vanish) {
    use_specimen();
    struct buffer *help = buffer_create(lasting_job());
    help_write_generator(help, HELP_MARKDOWN, &test_catalog()->entries[1]);
    EXPECT_CONTAINS(buffer_text(help), "### Finds\n\n- `pond`: A pond.\n- `zone:NAME`: A place");
    EXPECT_CONTAINS(buffer_text(help), "- `wells` (features, up to step 4): Points.");
}
