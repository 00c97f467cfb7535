#include "server/settings.h"

#include "generators/base/text.h"
#include "generators/model/bind.h"
#include "server/address.h"
#include "server/machine.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMMON_ROWS = 7,
    MOST_MEGABYTES = 1 << 20,
    WORKERS_PER_HTTP_THREAD = 2,
    MEGABYTES_PER_WORKER = 64,
};

static bool is_web_address(const char *text) {
    const char *rest = text_after(text, "http://");
    rest = rest ? rest : text_after(text, "https://");
    if (!rest || *rest == '\0' || *rest == '/')
        return false;
    while (isgraph((unsigned char)*rest) && !strchr("?#\"<>{}\\", *rest))
        rest++;
    return *rest == '\0';
}

static const void *read_origins(struct job *job, struct value *origins, struct place place) {
    for (size_t i = 0; i < origins->count; i++) {
        const char *origin = origins->items[i].kind == VALUE_TEXT ? origins->items[i].text : "";
        const bool alone =
            origins->count == 1 && (text_equal(origin, "*") || text_equal(origin, "none"));
        if (!alone && (!is_web_address(origin) || strchr(strstr(origin, "//") + 2, '/')))
            bind_fail(job, place,
                      "must be *, none, or origins such as https://example.com with no path, but "
                      "has %s",
                      value_describe(job, &origins->items[i]));
    }
    return origins;
}

static const struct parameter rows[] = {
    {"presets", PARAMETER_TEXT(struct settings, presets), BOUNDS(1, 4096),
     .description = "A folder of your own presets, as GENERATOR/NAME.json."},
    {"workers", PARAMETER_INTEGER(struct settings, workers), DEFAULT_INTEGER(0), BOUNDS(0, 1024),
     .description = "Threads that generate, in each of a server's two lanes; 0 is one for each "
                    "core."},
    {"memo-mb", PARAMETER_INTEGER(struct settings, memo_mb), DEFAULT_INTEGER(128),
     BOUNDS(0, MOST_MEGABYTES),
     .description = "Memory for intermediate results that jobs share; 0 turns that off."},
    {"max-cells", PARAMETER_INTEGER(struct settings, max_cells), DEFAULT_INTEGER(20000000),
     BOUNDS(1, 0x1p32), .description = "The most samples or pixels in one result."},
    {"max-job-mb", PARAMETER_INTEGER(struct settings, max_job_mb), DEFAULT_INTEGER(512),
     BOUNDS(1, MOST_MEGABYTES), .description = "The most memory that one job may use."},
    {"max-work", PARAMETER_INTEGER(struct settings, max_work), DEFAULT_INTEGER(20000),
     BOUNDS(1, 1e9),
     .description = "The most work in one job, in millions of units. A unit is one octave of "
                    "noise at one sample."},
    {"max-nesting", PARAMETER_INTEGER(struct settings, max_nesting),
     DEFAULT_INTEGER(JOB_USUAL_NESTING), BOUNDS(8, 512),
     .description = "The most levels of arrays and objects in JSON."},

    {"host", PARAMETER_TEXT(struct settings, host), DEFAULT_TEXT("127.0.0.1"), BOUNDS(1, 255),
     .description = "The address to listen on; 0.0.0.0 or :: is every one."},
    {"port", PARAMETER_INTEGER(struct settings, port), DEFAULT_INTEGER(8080), BOUNDS(0, 65535),
     .description = "The port to listen on; 0 is any free one."},
    {"public-url", PARAMETER_TEXT(struct settings, public_url), BOUNDS(1, 1024),
     .description = "The URL at which clients reach the server, for links. Default: from the "
                    "request's Host."},
    {"http-threads", PARAMETER_INTEGER(struct settings, http_threads), DEFAULT_INTEGER(0),
     BOUNDS(0, 256),
     .description = "Threads that read requests and send replies; 0 is one for every two workers."},
    {"access-log", PARAMETER_BOOLEAN(struct settings, access_log), DEFAULT_BOOLEAN(false),
     .description = "Write a line of JSON to standard output for each request."},

    {"cache-mb", PARAMETER_INTEGER(struct settings, cache_mb), DEFAULT_INTEGER(256),
     BOUNDS(0, MOST_MEGABYTES), .description = "Memory for finished replies; 0 turns that off."},
    {"cache-dir", PARAMETER_TEXT(struct settings, cache_dir), BOUNDS(1, 4096),
     .description = "A folder for a second level of cache, which outlasts the process."},
    {"cache-dir-mb", PARAMETER_INTEGER(struct settings, cache_dir_mb), DEFAULT_INTEGER(1024),
     BOUNDS(0, 16 * MOST_MEGABYTES),
     .description = "The most disk space that --cache-dir may take; 0 turns it off."},
    {"cache-url", PARAMETER_TEXT(struct settings, cache_url), BOUNDS(1, 1024),
     .description = "A Redis or Valkey server for a second level of cache, which replicas share: "
                    "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]."},
    {"cache-timeout-ms", PARAMETER_INTEGER(struct settings, cache_timeout_ms), DEFAULT_INTEGER(250),
     BOUNDS(1, 600000),
     .description = "How long a request waits for the second level before it does without."},

    {"cors", PARAMETER_LIST(struct settings, cors), DEFAULT_TEXT("*"), BOUNDS(1, 256),
     .read = read_origins,
     .description = "The web origins that may read replies: a list, * for all, or none."},
    {"api-keys", PARAMETER_TEXT(struct settings, api_keys), BOUNDS(1, 4096),
     .description = "A file of keys, one on each line. All of /v1 then needs one of them."},
    {"rate-limit", PARAMETER_NUMBER(struct settings, rate_limit), DEFAULT_INTEGER(0),
     BOUNDS(0, 1e9),
     .description = "Requests a second for each key, or else each address; 0 is no limit. More get "
                    "a 429."},
    {"rate-burst", PARAMETER_INTEGER(struct settings, rate_burst), DEFAULT_INTEGER(0),
     BOUNDS(0, 1e6),
     .description = "Requests that may come at once under --rate-limit; 0 is one second's worth."},
    {"trusted-proxies", PARAMETER_LIST(struct settings, trusted_proxies), BOUNDS(1, 256),
     .read = address_read_networks,
     .description = "The addresses or networks, such as 10.0.0.0/8, whose X-Forwarded-For, "
                    "X-Forwarded-Proto, X-Forwarded-Host and X-Request-Id count."},

    {"queue", PARAMETER_INTEGER(struct settings, queue), DEFAULT_INTEGER(1024), BOUNDS(0, 1e6),
     .description = "The most chunks and tiles that may wait for a worker. More get a 503."},
    {"heavy-queue", PARAMETER_INTEGER(struct settings, heavy_queue), DEFAULT_INTEGER(128),
     BOUNDS(0, 1e6), .description = "The most larger jobs that may wait. More get a 503."},
    {"jobs-mb", PARAMETER_INTEGER(struct settings, jobs_mb), DEFAULT_INTEGER(0),
     BOUNDS(0, 4 * MOST_MEGABYTES),
     .description = "Memory for all jobs together, and for their replies until those are cached or "
                    "sent; 0 is twice --max-job-mb, and 64 for each worker."},
    {"max-seconds", PARAMETER_NUMBER(struct settings, max_seconds), DEFAULT_INTEGER(120),
     BOUNDS(0.01, 86400),
     .description = "How long a job may wait and run. Its requests then get a 503."},
    {"max-body-kb", PARAMETER_INTEGER(struct settings, max_body_kb), DEFAULT_INTEGER(1024),
     BOUNDS(1, 65536), .description = "The largest request body."},
    {"bodies-mb", PARAMETER_INTEGER(struct settings, bodies_mb), DEFAULT_INTEGER(0),
     BOUNDS(0, MOST_MEGABYTES),
     .description = "Memory for the bodies of all requests under way, and for what is read from "
                    "them; 0 is enough for four of the most costly."},
    {"max-url-kb", PARAMETER_INTEGER(struct settings, max_url_kb), DEFAULT_INTEGER(12),
     BOUNDS(1, 64), .description = "The longest URL."},
    {"max-connections", PARAMETER_INTEGER(struct settings, max_connections), DEFAULT_INTEGER(4096),
     BOUNDS(1, 1e6), .description = "The most open connections. More get a 503, and are closed."},
    {"request-timeout", PARAMETER_NUMBER(struct settings, request_timeout), DEFAULT_INTEGER(10),
     BOUNDS(0.01, 86400),
     .description = "Seconds for a client to send a request, and one more for each 8 KB of its "
                    "body. It then gets a 408."},
    {"idle-timeout", PARAMETER_INTEGER(struct settings, idle_timeout), DEFAULT_INTEGER(75),
     BOUNDS(1, 86400),
     .description = "Seconds for which a connection may neither ask nor read. Keep it above that "
                    "of a proxy in front."},
    {"stall-timeout", PARAMETER_NUMBER(struct settings, stall_timeout), DEFAULT_INTEGER(2),
     BOUNDS(0.01, 86400),
     .description = "Seconds for which a client may read less than 64 KB a second while jobs wait "
                    "for memory that its reply may hold. It is then cut off."},
    {"stop-delay", PARAMETER_NUMBER(struct settings, stop_delay), DEFAULT_INTEGER(0),
     BOUNDS(0, 3600),
     .description = "Seconds for which new requests are still taken after SIGTERM, while /readyz "
                    "fails, so that a balancer can notice. They are part of --grace."},
    {"grace", PARAMETER_INTEGER(struct settings, grace), DEFAULT_INTEGER(25), BOUNDS(0, 3600),
     .description = "Seconds for which accepted requests may still run after SIGTERM."},
};

const struct parameter_table settings_of_serve = PARAMETER_TABLE(rows, struct settings);
const struct parameter_table settings_of_generate = {rows, COMMON_ROWS, sizeof(struct settings)};

const char *settings_variable(struct job *job, const struct parameter *row) {
    char *name = text_format(job, "WORLDSEED_%s", row->name);
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    return name;
}

/* A parsed body takes many times its size: `[0,0,0]` has a node for every two bytes. */
size_t settings_binding_memory(const struct settings *settings) {
    enum { LEAST = 8 << 20, PER_BODY_BYTE = 32 };
    return LEAST + (size_t)settings->max_body_kb * 1024 * PER_BODY_BYTE;
}

static void complete_memory(struct job *job, struct settings *settings) {
    const int64_t least_jobs_mb = 2 * settings->max_job_mb;
    if (settings->jobs_mb == 0)
        settings->jobs_mb = least_jobs_mb + MEGABYTES_PER_WORKER * settings->workers;
    if (settings->jobs_mb < least_jobs_mb)
        bind_fail(job, place_of("--jobs-mb"),
                  "must be at least twice --max-job-mb; raise it to %" PRId64 ", or lower that",
                  least_jobs_mb);

    const int64_t body_mb = (int64_t)size_divide_up(settings_binding_memory(settings), 1 << 20);
    if (settings->bodies_mb == 0)
        settings->bodies_mb = 4 * body_mb;
    if (settings->bodies_mb < body_mb)
        bind_fail(job, place_of("--bodies-mb"),
                  "must be at least %" PRId64 ", which one body of --max-body-kb may need",
                  body_mb);
}

static void complete_public_url(struct job *job, struct settings *settings) {
    if (!is_web_address(settings->public_url))
        bind_fail(job, place_of("--public-url"),
                  "must be a URL such as https://example.com/maps, but is \"%s\"",
                  settings->public_url);
    size_t length = strlen(settings->public_url);
    while (settings->public_url[length - 1] == '/')
        length--;
    settings->public_url = text_copy(job, settings->public_url, length);
}

static void complete(struct job *job, struct settings *settings) {
    if (settings->workers == 0)
        settings->workers = (int64_t)machine_cores();
    if (settings->http_threads == 0)
        settings->http_threads =
            (int64_t)size_divide_up((size_t)settings->workers, WORKERS_PER_HTTP_THREAD);
    if (settings->rate_burst > 0 && settings->rate_limit == 0)
        bind_fail(job, place_of("--rate-burst"), "needs --rate-limit");
    if (settings->rate_burst == 0)
        settings->rate_burst = (int64_t)ceil(settings->rate_limit);
    if (settings->stop_delay > (double)settings->grace)
        bind_fail(job, place_of("--stop-delay"), "is part of --grace, so it cannot be longer");
    if (settings->public_url)
        complete_public_url(job, settings);
    complete_memory(job, settings);
}

static void bind_flag(struct job *job, const struct parameter *row, const struct value *flags,
                      const struct value *flag, struct settings *settings) {
    const struct place place = place_of(text_format(job, "--%s", row->name));
    if (value_member(flags, row->name) != flag)
        bind_fail(job, place, "is given twice");
    if (flag->kind == VALUE_BOOLEAN && row->type != PARAMETER_TYPE_BOOLEAN)
        bind_fail(job, place, "needs a value: %s", parameter_expectation(job, row));
    bind_value(job, row, flag, settings, place);
}

/* An empty variable counts as unset, but a slip in a deployment must not open the server. */
static void bind_variable(struct job *job, const struct parameter *row, struct settings *settings) {
    const char *variable = settings_variable(job, row), *text = getenv(variable);
    if (text && *text)
        bind_value(job, row, job_copy(job, &VALUE_OF_TEXT(text), sizeof(struct value)), settings,
                   place_of(variable));
    else if (text && text_equal(row->name, "api-keys"))
        bind_fail(job, place_of(variable),
                  "is empty; name a file, or unset it to let everybody in");
}

struct value settings_read(struct job *job, const struct parameter_table *table,
                           const struct value *flags, struct settings *settings) {
    bind_defaults(job, &settings_of_serve, settings);
    for (const struct parameter *row = table->rows; row < table->rows + table->count; row++)
        if (!value_member(flags, row->name))
            bind_variable(job, row, settings);

    struct value others = VALUE_EMPTY_OBJECT;
    for (size_t i = 0; i < flags->count; i++) {
        const struct value *flag = &flags->items[i];
        const struct parameter *row = parameter_find(table, flag->name);
        if (row)
            bind_flag(job, row, flags, flag, settings);
        else
            value_add(job, &others, flag->name, *flag);
    }
    complete(job, settings);
    return others;
}
