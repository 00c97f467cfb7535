/* Rules and patterns as people write them. */
#include "tests/runner/ask.h"

static const char *const spellings[][2] = {
    {"b3s23", "B3/S23"},
    {"23/3", "B3/S23"},
    {"S32/B3", "B3/S23"},
    {"+B3+/+S23%0D%0A", "B3/S23"},
    {"B3/S2,3", "B3/S23"},
    {"life", "B3/S23"},
    {"/2", "B2/S"},
    {"b2/s013v", "B2/S013V"},
    {"B12-12/S3,10..11,12&radius=2", "B12..12/S3,10..12"},
    {"r5,+c2,+m1,+s34-58,+b34..45,+nm", "R5,C0,M1,S34..58,B34..45,NM"},
    {"R2,C2,S6-9,B7-8,11", "R2,C0,M0,S6..9,B7..8,11"},
    {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45"},
    {"2,3/3", "B3/S23"},
    {"b3/s23:t4", "B3/S23:T4,4"},
    {"B3/S23:T4+1,4", "B3/S23:T4+1,4"},
    {"B3/S23:K4,4*%2B1", "B3/S23:K4,4*+1"},
    {"R2,C0,M1,S3..5,B3..4,NN:P0,4", "R2,C0,M1,S3..5,B3..4,NN:P0,4"},
};

TEST_EACH(a_rule_has_one_spelling, COUNT_OF(spellings)) {
    const char *target = format("/v1/automaton.json?width=4&height=4&rule=%s", spellings[_i][0]);
    ck_assert_str_eq(text_at(ask_json(target), "params.rule"), spellings[_i][1]);
}

static const char *const gliders[] = {
    "bo$2bo$3o!",
    "bo$2bo$3o",
    "#N Glider\\n#C x = 9!\\nx = 3, y = 3, rule = B3/S23\\nbob$2bo$3o!\\nThat is all.",
    "\\ufeff#CXRLE Pos=-1,-1\\r\\n\\r\\nx=3,y=3\\r\\nbo$2\\r\\nbo$3\\r\\no!\\r\\n",
    "#CXRLE Pos=-123456789012345678901234567890,5 Gen=9\\nx = 3, y = 3\\nbo$2bo$3o!",
    "x = 3, y = 3, rule = B3/S23:T30,20\\nbo$2bo$3o!",
    "x = 0, y = 0, rule = 23/3\\r.A$2.A$ 3A!",
};

static const char *picture_of(const char *pattern, const char *query) {
    const struct outcome outcome = try_asking(NULL, format("/v1/automaton.txt?%s", query),
                                              format("{\"pattern\": \"%s\"}", pattern));
    EXPECT(outcome.failure.kind == FAILURE_NONE, "%s", outcome.failure.detail);
    return format("%.*s", (int)outcome.body.size, (const char *)outcome.body.bytes);
}

TEST_EACH(a_pattern_is_centred_however_it_was_saved, COUNT_OF(gliders)) {
    ck_assert_str_eq(picture_of(gliders[_i], "width=7&height=5&iterations=0"),
                     "ddddddd\ndddaddd\nddddadd\nddaaadd\nddddddd\n");
}

TEST(a_count_may_span_lines_and_rows) {
    ck_assert_str_eq(picture_of("1\\n1o2$o!", "width=11&height=3&iterations=0"),
                     "aaaaaaaaaaa\nddddddddddd\nadddddddddd\n");
}

TEST(the_rule_of_a_header_holds_unless_the_request_has_one) {
    const char *pattern = "x = 1, y = 1, rule = B1/SV\\no!",
               *size = "width=3&height=3&iterations=1";
    ck_assert_str_eq(picture_of(pattern, size), "dad\nada\ndad\n");
    ck_assert_str_eq(picture_of(pattern, format("%s&rule=B1/S", size)), "aaa\nada\naaa\n");
}

TEST(an_old_file_has_its_rule_in_a_comment) {
    ck_assert_str_eq(picture_of("#r /1V\\nx = 1, y = 1\\no!", "width=3&height=3&iterations=1"),
                     "dad\nada\ndad\n");
}

TEST(a_bounded_grid_gives_the_size_the_edges_and_the_place) {
    const char *corner = "#CXRLE Pos=-2,-1\\nx = 1, y = 1, rule = B1/SV:T4,3\\no!";
    ck_assert_str_eq(picture_of(corner, "iterations=1"), "dada\naddd\naddd\n");
    ck_assert_str_eq(picture_of(corner, "iterations=1&edges=dead"), "dadd\naddd\ndddd\n");
    ck_assert_str_eq(picture_of("x = 1, y = 1, rule = B3/S23:P4,0\\no!", "iterations=0&height=2"),
                     "ddad\ndddd\n");
}

TEST(a_grid_of_no_stated_size_has_room_for_the_pattern) {
    json_t *result = ask_json("/v1/automaton.json?pattern=600o!&height=1&iterations=0");
    ck_assert(number_at(result, "layers.cells.width") == 728);
}

TEST(a_bounded_grid_counts_against_the_limit_of_cells) {
    const struct outcome outcome =
        try_binding("/v1/automaton.png?rule=B3/S23:T16384&scale=4", NULL);
    EXPECT_CONTAINS(outcome.failure.detail, "65536 x 65536 is more than");
}

static const struct {
    const char *members, *parameter, *detail;
} mistakes[] = {
    {"\"rule\": \"B3/S2x\"", "rule", "\"x\" at character 6"},
    {"\"rule\": \"B3\"", "rule", "ends too soon, at character 3"},
    {"\"rule\": \"B39/S23\"", "rule", "count 9 after B"},
    {"\"rule\": \"B3/S25V\"", "rule", "only 4 cells"},
    {"\"rule\": \"B2-a/S12\"", "rule", "non-totalistic"},
    {"\"rule\": \"345/2/4\"", "rule", "Generations"},
    {"\"rule\": \"B2/S34H\"", "rule", "hexagonal"},
    {"\"rule\": \"B3/S23:X9,9\"", "rule", "character 8: expected a bounded grid"},
    {"\"rule\": \"B3/S23:T99999\"", "rule", "side from 0 to 16384"},
    {"\"rule\": \"B3/S23:T9+1,9+1\"", "rule", "\"+\" at character 14"},
    {"\"rule\": \"B3/S23:K9,9\"", "rule", "needs a *"},
    {"\"rule\": \"B3/S23:C9,0\"", "rule", "side from 1"},
    {"\"rule\": \"B3/S23:S9\", \"radius\": 2", "rule", "needs a radius of 1"},
    {"\"rule\": \"B3/S23:T9,9\", \"width\": 8", "width", "says 9"},
    {"\"rule\": \"B3/S23:T9,9\", \"edges\": \"dead\"", "edges", "says wrap"},
    {"\"rule\": \"5,34,45,34\"", "rule", "character 11: expected five numbers"},
    {"\"pattern\": \"x=1,y=1,rule=B3/S23:S9\\no!\", \"height\": 8", "height", "must be square"},
    {"\"pattern\": \"#CXRLE Pos=5,0\\nx=1,y=1,rule=B3/S23:T9\\no!\"", "pattern", "outside"},
    {"\"pattern\": \"#CXRLE Pos=5\\no!\"", "pattern", "stops at line 1, column 13"},
    {"\"rule\": \"R5,C3,M1,S34..58,B34..45,NM\"", "rule", "character 5: expected two states"},
    {"\"rule\": \"R5,C0,M1,S58..34,B34..45,NM\"", "rule", "character 15"},
    {"\"rule\": \"R5,C0,M1,S34..58,B34..45,NC\"", "rule", "only NM"},
    {"\"rule\": \"R99999999999999999999\"", "rule", "radius from 1 to 64"},
    {"\"rule\": \"R2,C0,M1,S3..5,B3..4,NM\", \"radius\": 3", "radius", "says 2"},
    {"\"rule\": \"B2/S013V\", \"neighborhood\": \"moore\"", "neighborhood", "says von-neumann"},
    {"\"pattern\": \"#C\\r\\nx = 3, y = 3\\r\\nbo$2q!\"", "pattern", "\"q\" at line 3, column 5"},
    {"\"pattern\": \"x = 3 y = 3\\no!\"", "pattern", "\"y\" at line 1, column 7"},
    {"\"pattern\": \"x = 2, y = 2\\n3o!\"", "pattern", "3 columns, but the header says 2"},
    {"\"pattern\": \"x = 2, y = 2\\no2$o!\"", "pattern", "3 rows, but the header says 2"},
    {"\"pattern\": \"x = 3, y = 3\\nbo$2b\"", "pattern", "stops at line 2, column 6"},
    {"\"pattern\": \"x = 1, y = 1, rule = WireWorld\\no!\"", "pattern", "\"WireWorld\" at line 1"},
    {"\"pattern\": \"2o3!\"", "pattern", "after a count"},
    {"\"pattern\": \"0o!\"", "pattern", "must not be 0"},
    {"\"pattern\": \"A2B!\"", "pattern", "only two states"},
    {"\"pattern\": \"#C nothing\"", "pattern", "expected runs"},
    {"\"pattern\": \"99999999999999999999999o!\"", "pattern", "column 5"},
    {"\"pattern\": \"9o!\", \"width\": 8", "pattern", "raise width"},
    {"\"pattern\": \"o!\", \"fill\": 0.2", "fill", "pattern is empty"},
};

TEST_EACH(a_mistake_is_refused_with_its_place, COUNT_OF(mistakes)) {
    const char *detail = expect_refusal("/v1/automaton.json", format("{%s}", mistakes[_i].members),
                                        mistakes[_i].parameter);
    EXPECT_CONTAINS(detail, mistakes[_i].detail);
}
