/* Every generator, on every route and in every format. An input is a path, a line break and a JSON
 * body, and changes only as the tables allow, so that nearly every run gets past the binder. */
#include "api/extent.h"
#include "api/render.h"
#include "generators/base/hash.h"
#include "generators/model/bind.h"
#include "tests/fuzz/binding.h"
#include "tests/fuzz/drafts.h"
#include "tests/fuzz/outputs.h"

#include <stdlib.h>

enum { STARVED_ONE_IN = 4, WORK_OF_A_SAMPLE = 2000000 };

struct attempt {
    const struct request *request;
    struct failure failure;
    struct blob body;
    uint64_t work;
};

static void render(struct job *job, void *context) {
    struct attempt *attempt = context;
    attempt->body = render_request(job, attempt->request).body;
}

/* In a job of its own, as a worker would. The body lasts as long as `owner`. */
static struct attempt attempt_under(struct job *owner, const struct job_host *host,
                                    const struct request *request) {
    struct attempt attempt = {.request = request};
    struct job job;
    job_create(&job, host);
    job_try(&job, render, &attempt);
    attempt.failure = job.failure;
    attempt.work = job.work;
    job_destroy(&job);
    job_defer(owner, free, attempt.body.bytes);
    return attempt;
}

static bool same_body(const struct attempt *a, const struct attempt *b) {
    return b->failure.kind == FAILURE_NONE && a->body.size == b->body.size &&
           memcmp(a->body.bytes, b->body.bytes, a->body.size) == 0;
}

/* Unwinds from some point on the way, where the leak checker sees what was not given back. */
static void check_starved(struct job *job, const struct attempt *whole, uint64_t luck) {
    struct job_host host = *job->host;
    if (luck % 2 && whole->work > 0)
        host.work_limit = hash_mix(luck) % whole->work;
    else
        host.memory_limit >>= hash_mix(luck) % 16;
    const struct attempt starved = attempt_under(job, &host, whole->request);
    CHECK(starved.failure.kind == FAILURE_OVER_BUDGET ||
              (host.work_limit >= whole->work && same_body(whole, &starved)),
          "%s", starved.failure.detail);
}

/* The second time it finds the memos that the first time built, and must not differ for that. */
static struct blob check_rendering(struct job *job, const struct request *request) {
    const struct attempt first = attempt_under(job, job->host, request);
    if (first.failure.kind != FAILURE_NONE)
        job_rethrow(job, &first.failure);
    const struct attempt second = attempt_under(job, job->host, request);
    CHECK(same_body(&first, &second) && first.work == second.work, "%s", second.failure.detail);
    const uint64_t luck = digest_prefix(&request->key);
    if (luck % STARVED_ONE_IN == 0)
        check_starved(job, &first, luck / STARVED_ONE_IN);
    outputs_check(job, request_decode_images(job, request), first.body);
    return first.body;
}

/* Its last chunk, which is the farthest out. */
static void check_stream(struct job *job, const struct request *stream) {
    const struct chunk_list list = extent_stream_chunks(job, stream);
    const struct chunk_position last = list.chunks[list.count - 1];
    const struct request request = request_for_chunk(job, stream, last);
    const struct blob result = check_rendering(job, &request);
    const struct blob head = render_item_head(job, stream->format, last, result, NULL);
    job_defer(job, free, head.bytes);
    struct buffer *item = buffer_create(job);
    buffer_append(item, head.bytes, head.size);
    buffer_append(item, result.bytes + 1, result.size - 1);
    if (stream->format == FORMAT_CBOR)
        outputs_check_cbor((struct blob){item->bytes, item->size});
    else
        CHECK(memchr(item->bytes, '\n', item->size) == item->bytes + item->size - 1 &&
                  json_object_get(fuzz_parse_json(job, item->bytes, item->size), "chunk"),
              "an item is not one line");
}

static void run(struct job *job, struct input input) {
    const char *path = fuzz_take_line(job, &input);
    const struct request request = binding_bind(job, path, NULL, input);
    binding_check(job, &request);
    if (request.route->kind == ROUTE_STREAM)
        check_stream(job, &request);
    else
        check_rendering(job, &request);
}

static void generate(struct job *job, void *order) {
    scene_generate(job, order);
}

/* With the row, if there is one, at its minimum. */
static bool sample_is_cheap(struct job *job, const struct catalog_entry *entry,
                            const struct parameter *row) {
    const struct generator *generator = entry->generator;
    void *parameters = job_copy(job, entry->defaults, generator->parameters.size);
    if (row)
        bind_value(job, row, &VALUE_OF_NUMBER(row->minimum), parameters, place_of(row->name));
    struct order order = {generator, parameters, .window = {0, 0, 1, 1, 1},
                          .layers = generator_all_layers(generator)};
    struct job_host host = *job->host;
    host.work_limit = WORK_OF_A_SAMPLE;
    struct job trial;
    job_create(&trial, &host);
    const bool cheap = job_try(&trial, generate, &order);
    job_destroy(&trial);
    return cheap;
}

/* Some generators solve far more than the window before they give one sample. Returns the number
 * that makes this little work when it is at its minimum, or NULL. */
static const struct parameter *find_economy(struct job *job, const struct catalog_entry *entry) {
    const struct parameter_table *table = &entry->generator->parameters;
    if (!entry->generator->endless || sample_is_cheap(job, entry, NULL))
        return NULL;
    for (const struct parameter *row = table->rows; row < table->rows + table->count; row++)
        if (row->type <= PARAMETER_TYPE_NUMBER && sample_is_cheap(job, entry, row))
            return row;
    return NULL;
}

static void sow(struct job *job, struct corpus *corpus) {
    const struct draft_list drafts = drafts_of_catalog(job);
    const struct parameter *economy = NULL;
    for (struct draft *draft = drafts.items; draft < drafts.items + drafts.count; draft++) {
        if (draft == drafts.items || draft->entry != draft[-1].entry)
            economy = find_economy(job, draft->entry);
        if (economy)
            json_object_set_new(draft->arguments, economy->name, json_real(economy->minimum));
        corpus_add_text(corpus, "%s", draft_write(job, draft));
    }
    corpus_add_words(corpus, "null"); /* libFuzzer refuses an empty dictionary */
}

static const char *mutate(struct job *job, struct input input, uint64_t seed) {
    const struct draft draft = draft_vary(job, draft_read(job, input), seed);
    return draft_write(job, &draft);
}

FUZZ_TARGET(run, sow, mutate)
