/* libFuzzer's entry points. They read these variables:
 *
 *   FUZZ_TARGET   the target's name, which is that of its file
 *   FUZZ_FOLDER   where to write its seeds and its dictionary, before libFuzzer reads them
 *   FUZZ_WORK     the work that one job may do, in millions of units */
#include "api/json_input.h"
#include "api/problem.h"
#include "api/render.h"
#include "generators/base/text.h"
#include "generators/registry.h"
#include "tests/fuzz/fuzz.h"
#include "tests/runner/specimen.h"
#include "tests/support/memo_store.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    USUAL_WORK = 20,
    MEMORY_LIMIT = 64 << 20,
    CELL_LIMIT = 4 * TILE_SIZE * TILE_SIZE, /* a tile of double density */
};

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static const struct target *target;
static struct job_host host;
static struct job lasting;
static const struct catalog *catalog;
static const char *must_succeed;

void fuzz_register(const char *file, const struct target *candidate) {
    const char *wanted = getenv("FUZZ_TARGET");
    const char *rest = wanted ? text_after(strrchr(file, '/') + 1, wanted) : NULL;
    if (rest && text_equal(rest, ".c"))
        target = candidate;
}

void fuzz_abort(const char *file, int line, const char *condition, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: failed: %s: ", file, line, condition);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void fuzz_forbid_failure(const char *what) {
    must_succeed = what;
}

void fuzz_allow_failure(void) {
    must_succeed = NULL;
}

const struct catalog *fuzz_catalog(void) {
    return catalog;
}

static void create_catalog(struct job *job, void *context) {
    (void)context;
    size_t count = 0;
    while (registry_generators[count])
        count++;
    const struct generator **generators = job_allocate_zeroed(job, count + 2, sizeof(void *));
    memcpy(generators, registry_generators, count * sizeof(void *));
    generators[count] = &specimen_generator;
    catalog = catalog_create(job, generators, CELL_LIMIT, host.work_limit);
}

static void sow(struct job *job, void *context) {
    (void)context;
    target->sow(job, corpus_create(job, getenv("FUZZ_FOLDER")));
}

static void run_surely(void (*work)(struct job *, void *), void *context) {
    struct job job;
    job_create(&job, &host);
    CHECK(job_try(&job, work, context), "%s", job.failure.detail);
    job_destroy(&job);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    if (!target) {
        fprintf(stderr, "set FUZZ_TARGET to the name of a file of tests/fuzz/targets/\n");
        exit(2);
    }
    const char *work = getenv("FUZZ_WORK");
    host = (struct job_host){.memory_limit = MEMORY_LIMIT,
                             .work_limit = (work ? strtoull(work, NULL, 10) : USUAL_WORK) * 1000000,
                             .kernels = KERNEL_SCALAR,
                             .memos = memo_store_for(KERNEL_SCALAR)};
    json_input_prepare();
    job_create(&lasting, &host);
    CHECK(job_try(&lasting, create_catalog, NULL), "%s", lasting.failure.detail);
    if (getenv("FUZZ_FOLDER"))
        run_surely(sow, NULL);
    return 0;
}

static void check_failure(struct job *job, void *context) {
    const struct failure *failure = context;
    const int status = problem_status(failure->kind);
    CHECK(!must_succeed, "%s: %s", must_succeed, failure->detail);
    CHECK(status >= 400 && status < 500 && *failure->detail, "%d: %s", status, failure->detail);
    const struct blob body = render_problem(job, status, failure);
    job_defer(job, free, body.bytes);
    json_t *problem = fuzz_parse_json(job, body.bytes, body.size);
    CHECK(json_integer_value(json_object_get(problem, "status")) == status &&
              json_string_length(json_object_get(problem, "detail")) == strlen(failure->detail),
          "%.*s", (int)body.size, body.bytes);
}

static void run(struct job *job, void *input) {
    target->run(job, *(const struct input *)input);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct job job;
    job_create(&job, &host);
    fuzz_allow_failure();
    if (!job_try(&job, run, &(struct input){(const char *)bytes, size}))
        run_surely(check_failure, &job.failure);
    job_destroy(&job);
    return 0;
}

struct mutation {
    uint8_t *bytes;
    size_t size, capacity;
    unsigned seed;
};

static void mutate(struct job *job, void *context) {
    struct mutation *mutation = context;
    const char *changed = target->mutate(
        job, (struct input){(const char *)mutation->bytes, mutation->size}, mutation->seed);
    if (strlen(changed) > mutation->capacity)
        return;
    mutation->size = strlen(changed);
    memcpy(mutation->bytes, changed, mutation->size);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    if (!target->mutate)
        return LLVMFuzzerMutate(bytes, size, capacity);
    struct mutation mutation = {bytes, size, capacity, seed};
    run_surely(mutate, &mutation);
    return mutation.size;
}
