#include "tests/http/http.h"

static json_t *next_line(char **rest) {
    const char *line = strsep(rest, "\n");
    ck_assert_ptr_nonnull(*rest);
    return decode_json(line, strlen(line));
}

static void expect_chunk(json_t *item, const char *query) {
    const char *target = format("/v1/terrain/chunks/%.0f/%.0f.json?%s", number_at(item, "chunk.0"),
                                number_at(item, "chunk.1"), query);
    json_object_del(item, "chunk");
    ck_assert(documents_agree(item, get_json(target)));
}

TEST(rings_come_nearest_first_and_are_the_chunks_themselves) {
    serve("");
    const struct reply reply =
        get("/v1/terrain/chunks.ndjson?cx=-1&cy=5&rings=3&size=16&step=4&seed=3");
    EXPECT_HEADER(reply, "Content-Type", "application/x-ndjson");
    bool seen[7][7] = {0};
    char *rest = reply.body;
    for (int i = 0, last = 0; i < 49; i++) {
        json_t *item = next_line(&rest);
        const int east = (int)number_at(item, "chunk.0") + 1,
                  south = (int)number_at(item, "chunk.1") - 5;
        ck_assert(abs(east) <= 3 && abs(south) <= 3 && !seen[east + 3][south + 3]);
        ck_assert_int_ge(east * east + south * south, last);
        seen[east + 3][south + 3] = true;
        last = east * east + south * south;
        expect_chunk(item, "size=16&step=4&seed=3");
    }
    ck_assert_str_eq(rest, "");
    ck_assert(metric("jobs_total") == 49);
}

TEST(a_list_keeps_its_order_and_a_bad_chunk_spoils_only_itself) {
    serve("--queue 0 --workers 1 --cache-mb 0");
    const char *const order[] = {"[9,9]", "[-4,0]", "[99999999999,0]", "[9,9]"};
    const struct reply reply =
        request("POST", "/v1/terrain/chunks.cborseq", "",
                "{\"size\":200,\"chunks\":[[9,9],[-4,0],[99999999999,0],[9,9]]}");
    EXPECT_HEADER(reply, "Content-Type", "application/cbor-seq");
    ck_assert_int_eq(stop_serving(), 0);
    serve("");
    size_t at = 0;
    for (size_t i = 0, used; i < COUNT_OF(order); i++, at += used) {
        json_t *item = decode_cbor(reply.body + at, reply.size - at, &used);
        ck_assert_str_eq(json_text(json_at(item, "chunk")), order[i]);
        if (i == 2)
            ck_assert_str_eq(text_at(item, "problem.parameter"), "cx");
        else
            expect_chunk(item, "size=200");
    }
    ck_assert_uint_eq(at, reply.size);
}

TEST(a_head_of_a_stream_generates_nothing_and_has_no_body) {
    const struct client client = client_connect(serve("").port);
    client_send(client, "HEAD", "/v1/noise/chunks.ndjson", "", NULL);
    ck_assert_int_eq(client_receive(client, true).status, 200);
    ck_assert_int_eq(fgetc(client.in), EOF);
    client_close(client);
    ck_assert(metric("jobs_total") == 0);
}

TEST(a_stream_that_is_not_read_is_not_generated) {
    serve("");
    const struct client client = begin_get("/v1/noise/chunks.ndjson?rings=32&size=256");
    char start[4096];
    ck_assert(fread(start, sizeof start, 1, client.in) == 1);
    client_close(client);
    await_metric("requests_waiting", 0);
    ck_assert_double_lt(metric("jobs_total"), 65 * 65 / 20.0);
}

TEST(a_stalled_reader_holds_a_few_chunks_and_then_gets_them_all) {
    serve("--cache-mb 0 --workers 1");
    const struct client client = begin_get("/v1/noise/chunks.cborseq?rings=9&size=128");
    while (metric("jobs_total") < 16 || metric("requests_waiting") > 0)
        continue;
    const double chunk_bytes = 128 * 128 * 4;
    ck_assert_double_lt(metric("job_memory_bytes"), 16 * 1.2 * chunk_bytes + (4 << 20));
    ck_assert_double_lt(metric("jobs_total"), 19 * 19);
    ck_assert_double_gt((double)finish_get(client).size, 19 * 19 * chunk_bytes);
    ck_assert(metric("jobs_total") == 19 * 19);
    await_metric("job_memory_bytes", 0);
}
