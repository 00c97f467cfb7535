/* Who gets in: keys, the rate limit and trusted proxies. */
#include "tests/http/http.h"

#include <signal.h>

#define POINT "/v1/noise/point.json"
#define FIRST_KEY "first-s3cret-of-two"
#define SECOND_KEY "s3c+ret/2-of-two=="
#define BEARER(key) "Authorization: Bearer " key "\r\n"

static const char *key_file(const char *text) {
    const char *path = format("%s/keys", temporary_folder());
    write_file(path, text, strlen(text));
    return path;
}

static const char *log_path(void) {
    return format("%s/log", temporary_folder());
}

static struct server serve_with_keys(const char *flags) {
    return serve(
        format("--api-keys %s --access-log %s >%s",
               key_file("\xef\xbb\xbf" FIRST_KEY "\r\n\r\n# the map\r\n  " SECOND_KEY "\t"), flags,
               log_path()));
}

static int status_of(const char *target, const char *headers) {
    return request("GET", target, headers, NULL).status;
}

TEST(by_default_it_listens_on_loopback_alone) {
    const struct server server = serve("");
    const char *listeners = shell(format("awk '$4 == \"0A\" && $2 ~ /:%04X$/ { print $2 }' "
                                         "/proc/%d/net/tcp*",
                                         server.port, (int)server.pid))
                                .text;
    ck_assert_str_eq(listeners, format("0100007F:%04X\n", server.port));
}

static const struct {
    const char *target, *headers;
    int status;
} attempts[] = {
    {POINT, BEARER(FIRST_KEY), 200},
    {POINT, "authorization: bearer   " SECOND_KEY " \r\n", 200},
    {POINT "?key=" FIRST_KEY, "", 200},
    {POINT "?x=1&key=" SECOND_KEY "&y=2", "", 200},
    {POINT "?%6Bey=s3c%2Bret%2F2-of-two%3D%3D", "", 200},
    {POINT "?key=" FIRST_KEY, "Authorization: Basic YTpi\r\n", 200},
    {POINT "?key=" FIRST_KEY, BEARER(FIRST_KEY), 200},
    {POINT "?KEY=" FIRST_KEY "&octavs=1", "", 400},
    {"/v1/nothing?key=" FIRST_KEY, "", 404},
    {POINT, "", 401},
    {POINT "?key=", "", 401},
    {POINT "?key=%ff", "", 401},
    {POINT "?key=" FIRST_KEY "%00", "", 401},
    {POINT "?key=first-s3cre", "", 401},
    {POINT "?api_key=" FIRST_KEY, "", 401},
    {POINT "&key=" FIRST_KEY, "", 401},
    {POINT "%3Ftoken%3D" FIRST_KEY, "", 401},
    {POINT ";key=" FIRST_KEY, "", 401},
    {POINT "?seed=1?key=" FIRST_KEY, BEARER(FIRST_KEY), 200},
    {POINT "?x=1&amp;Key=" FIRST_KEY, BEARER(FIRST_KEY), 400},
    {POINT "?key=" FIRST_KEY "&key=" SECOND_KEY, "", 401},
    {POINT "?key=" SECOND_KEY, BEARER(FIRST_KEY), 401},
    {POINT, BEARER(FIRST_KEY "x"), 401},
    {POINT, BEARER("# the map"), 401},
    {POINT, BEARER(""), 401},
    {"/%761/noise/point.json", "", 401},
    {"http://localhost" POINT, "", 401},
    {"/v1/generators", "", 401},
    {"/v1/noise/chunks.ndjson", "", 401},
    {"/healthz", "", 200},
    {"/readyz", "", 200},
    {"/metrics", "", 200},
    {"/openapi.json", "", 200},
    {"/?key=" FIRST_KEY, "", 200},
};

/* Three times each, so that the open way to an answer is well trodden. */
TEST(all_of_v1_needs_a_key_which_is_never_repeated) {
    serve_with_keys("");
    for (size_t i = 0; i < 3 * COUNT_OF(attempts); i++) {
        const size_t k = i % COUNT_OF(attempts);
        const struct reply reply = request("GET", attempts[k].target, attempts[k].headers, NULL);
        EXPECT(reply.status == attempts[k].status, "%s %s: %d", attempts[k].target,
               attempts[k].headers, reply.status);
        EXPECT(!strstr(reply.headers, "s3c") && !strstr(reply.body, "s3c"), "%s", reply.body);
        if (reply.status == 401) {
            expect_problem(reply, 401);
            EXPECT_CONTAINS(reply_header(reply, "WWW-Authenticate"), "Bearer");
        }
    }
    ck_assert_int_eq(stop_serving(), 0);
    const char *log = shell(format("cat %s", log_path())).text;
    EXPECT(!strstr(log, "s3c"), "%s", strstr(log, "s3c") - 100);
    EXPECT_CONTAINS(log, "\"target\":\"" POINT "?x=1&y=2\"");
    EXPECT_CONTAINS(log, "\"caller\":4");
}

TEST(keys_share_a_cache_and_make_replies_private) {
    serve_with_keys("");
    const struct reply first = get(POINT "?version=1&key=" FIRST_KEY);
    EXPECT_HEADER(first, "Cache-Control", "private, max-age=31536000, immutable");
    for (int i = 0; i < 3; i++) {
        const struct reply other = request("GET", POINT, BEARER(SECOND_KEY), NULL);
        EXPECT_HEADER(other, "Cache-Status", "worldseed; hit");
        EXPECT_HEADER(other, "Cache-Control", "private, max-age=60");
        EXPECT_HEADER(other, "ETag", reply_header(first, "ETag"));
    }
    ck_assert_int_eq(status_of(POINT, format("If-None-Match: %s\r\n", reply_header(first, "ETag"))),
                     401);
    ck_assert_int_eq(request("HEAD", POINT, "", NULL).status, 401);
    expect_problem(request("POST", POINT, "", repeated(" ", 3000000)), 401);
    expect_problem(request("POST", POINT, "Content-Length: 9\r\nExpect: 100-continue\r\n", NULL),
                   401);

    const struct reply preflight = request("OPTIONS", POINT, "Origin: http://a\r\n", NULL);
    ck_assert_int_eq(preflight.status, 204);
    EXPECT_CONTAINS(reply_header(preflight, "Access-Control-Allow-Headers"), "Authorization");
}

static const char *tile_url(const char *query, const char *headers) {
    const struct reply reply =
        request("GET", format("/v1/noise/tiles.json%s", query), headers, NULL);
    return text_at(decode_json(reply.body, reply.size), "tiles.0");
}

TEST(tilejson_passes_on_the_key_of_its_own_query_and_no_other) {
    serve_with_keys("");
    const char *first = tile_url("?key=" FIRST_KEY, ""), *plain = tile_url("", BEARER(SECOND_KEY));
    const char *second = tile_url("?key=" SECOND_KEY, "Accept-Encoding: gzip\r\n");
    ck_assert_str_eq(first, format("%s&key=" FIRST_KEY, plain));
    ck_assert_str_eq(second, format("%s&key=s3c%%2Bret%%2F2-of-two%%3D%%3D", plain));
    ck_assert(metric("jobs_total") == 1);
    get(format("/v1/noise/tiles/14/0/0.png%s", strchr(second, '?')));
}

TEST(a_server_without_keys_ignores_one) {
    serve("");
    EXPECT_HEADER(get(POINT "?key=any"), "Cache-Control", "public, max-age=60");
    ck_assert_str_eq(tile_url("?key=any", ""), tile_url("", ""));
}

TEST(a_setting_that_cannot_work_stops_the_start) {
    const struct {
        const char *flags, *keys, *message;
    } cases[] = {
        {"--api-keys", "\n# none yet\n", "holds no key"},
        {"--api-keys", "good\r\nmy s3cret\r\n", "keys:2: a key must be"},
        {"--api-keys", "\"s3cret\"\n", "keys:1: a key must be"},
        {"--api-keys", "s3cret,other\n", "keys:1: a key must be"},
        {"--rate-burst 5", NULL, "needs --rate-limit"},
        {"--api-keys my-s3cret", NULL, "--api-keys must name a file"},
        {"--trusted-proxies 10.0.0.0/33", NULL, "10.0.0.0/33"},
        {"--trusted-proxies proxy.example", NULL, "addresses or networks"},
        {"--jobs-mb 1000", NULL, "twice --max-job-mb"},
        {"--bodies-mb 39", NULL, "at least 40"},
        {"--stop-delay 26", NULL, "part of --grace"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct output output =
            shell(format("timeout 20 \"$WORLDSEED\" serve --port 0 %s %s 2>&1", cases[i].flags,
                         cases[i].keys ? key_file(cases[i].keys) : ""));
        EXPECT_CONTAINS(output.text, cases[i].message);
        ck_assert((output.status == 1 || output.status == 2) && !strstr(output.text, "s3cret"));
    }
}

TEST(an_empty_variable_does_not_turn_the_keys_off) {
    const struct output output =
        shell("WORLDSEED_API_KEYS= timeout 20 \"$WORLDSEED\" serve --port 0 2>&1");
    EXPECT_CONTAINS(output.text, "WORLDSEED_API_KEYS is empty");
}

static const char *next_line(struct server server) {
    char line[512] = "";
    ck_assert_ptr_nonnull(fgets(line, sizeof line, server.errors));
    return format("%s", line);
}

TEST(a_misspelt_variable_draws_a_warning) {
    EXPECT_CONTAINS(next_line(serve_under("WORLDSEED_WORKERS=1 WORLDSEED_API_KEY=s3cret", "")),
                    "WORLDSEED_API_KEY means nothing; the nearest is WORLDSEED_API_KEYS\n");
}

TEST(sighup_reads_the_keys_again_and_a_broken_file_changes_nothing) {
    const struct server server = serve_with_keys("");
    static const char *const files[][2] = {{SECOND_KEY "\nthe-third-of-three", "were read again"},
                                           {"two words", "changed nothing: "}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        key_file(files[i][0]);
        kill(server.pid, SIGHUP);
        EXPECT_CONTAINS(next_line(server), files[i][1]);
        ck_assert_int_eq(status_of(POINT, BEARER("the-third-of-three")), 200);
        ck_assert_int_eq(status_of(POINT, BEARER(FIRST_KEY)), 401);
    }
}

TEST(a_short_key_or_secret_seed_works_with_a_warning) {
    const char *folder = format("%s/presets", temporary_folder());
    static const char *const seeds[][2] = {{"short", "\"dragons\""},
                                           {"small", "-123456789"},
                                           {"good", "\"5c0be53e01d0e1ce047bc1a94cab8e56\""}};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        const char *text =
            format("{\"secret\": true, \"layers\": [\" value \"], \"seed\": %s}", seeds[i][1]);
        write_file(format("%s/noise/%s.json", folder, seeds[i][0]), text, strlen(text));
    }
    const struct server server = serve(
        format("--presets %s --api-keys %s --access-log >&2", folder, key_file(FIRST_KEY "\nabc")));
    get(POINT "?preset=small&key=abc");
    ck_assert_int_eq(status_of(POINT "?preset=short&key=abc&seed=dragons", ""), 400);
    kill(server.pid, SIGTERM);
    char said[2048] = "";
    ck_assert(fread(said, 1, sizeof said - 1, server.errors) > 0);
    EXPECT_CONTAINS(said, "keys:2: a key of fewer than 16");
    ck_assert(strstr(said, "noise/short") && strstr(said, "noise/small") && !strstr(said, "/good"));
    ck_assert(!strstr(said, "dragons") && !strstr(said, "123456789"));
}

TEST(the_open_routes_let_a_stranger_take_no_memory) {
    const int port = serve_with_keys("--max-body-kb 65536").port;
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(status_of("/openapi.json", format("Host: h%d\r\n", i)), 200);
    ck_assert(metric("jobs_total") == 1);

    const char *megabyte = repeated(" ", 1000000);
    const struct client client = client_connect(port);
    client_send(client, "OPTIONS", POINT, "Content-Length: 40000001\r\n", NULL);
    for (int i = 0; i < 40; i++)
        client_write(client, megabyte, strlen(megabyte));
    ck_assert(metric("body_memory_bytes") == 0);
    client_close(client);
}

#define TWO_AND_NO_MORE "--rate-limit 0.001 --rate-burst 2"

static void expect_two_and_no_more(const char *target, const char *headers, int status) {
    for (int i = 0; i < 4; i++)
        EXPECT(status_of(target, headers) == (i < 2 ? status : 429), "%d: %s %s", i, target,
               headers);
}

TEST(each_key_has_a_rate_and_strangers_have_that_of_their_address) {
    serve_with_keys(TWO_AND_NO_MORE);
    expect_two_and_no_more(POINT "?key=guess", "", 401);
    expect_two_and_no_more(POINT, BEARER(FIRST_KEY), 200);
    expect_two_and_no_more(POINT, BEARER(SECOND_KEY), 200);
    const struct reply reply = request("GET", POINT "?key=" FIRST_KEY, "", NULL);
    expect_problem(reply, 429);
    const long seconds = strtol(reply_header(reply, "Retry-After"), NULL, 10);
    ck_assert(seconds > 900 && seconds <= 1000);
    get("/healthz");
    get("/");
    ck_assert(metric("http_requests_total{code=\"429\"}") == 7);
}

#define FORGED                                                                                     \
    "Host: localhost\r\n"                                                                          \
    "X-Forwarded-Proto: https\r\nX-Forwarded-Host: maps.example, inner\r\nX-Request-Id: "          \
    "given-1\r\n"

TEST_EACH(forwarded_headers_from_a_stranger_count_for_nothing, 2) {
    serve(
        format("--rate-limit 0.001 --rate-burst 3 %s", _i ? "--trusted-proxies 127.0.0.2/31" : ""));
    EXPECT_CONTAINS(tile_url("", FORGED), "http://localhost/");
    for (int i = 0; i < 4; i++) {
        const struct reply reply =
            request("GET", POINT, format(FORGED "X-Forwarded-For: 192.0.2.%d\r\n", i), NULL);
        ck_assert_int_eq(reply.status, i < 2 ? 200 : 429);
        EXPECT_HEADER(reply, "X-Request-Id", "");
    }
}

TEST(a_trusted_proxy_speaks_for_its_clients) {
    serve(TWO_AND_NO_MORE " --trusted-proxies 127.0.0.1,10.0.0.0/9");
    EXPECT_CONTAINS(tile_url("", FORGED), "https://maps.example/");
    EXPECT_HEADER(request("GET", POINT, FORGED, NULL), "X-Request-Id", "given-1");
    expect_two_and_no_more(POINT, "X-Forwarded-For: 192.0.2.1\r\n", 200);
    expect_two_and_no_more(POINT, "X-Forwarded-For: 2001:db8::1\r\n", 200);
    expect_two_and_no_more(POINT, "X-Forwarded-For: 192.0.2.1, 10.128.0.1\r\n", 200);

    static const char *const spent[] = {
        "192.0.2.9, 192.0.2.1",      "192.0.2.9\r\nX-Forwarded-For: 192.0.2.1",
        "192.0.2.1:5000,10.127.0.1", "rubbish, ::ffff:192.0.2.1",
        "[2001:db8::2]:443",         "192.0.2.9, unknown",
    };
    for (size_t i = 0; i < COUNT_OF(spent); i++)
        EXPECT(status_of(POINT, format("X-Forwarded-For: %s\r\n", spent[i])) == 429, "%s",
               spent[i]);
}
