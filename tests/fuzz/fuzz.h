/* A fuzz target is a file of targets/ that ends in FUZZ_TARGET. Each input gets a job of its own.
 * The job may fail, but only as bad input should: with a 4xx, and a detail that renders to JSON. */
#pragma once

#include "api/request.h"
#include "tests/fuzz/corpus.h"

#include <jansson.h>
#include <string.h>

/* In memory of its exact size, so that a read past it is seen. */
struct input {
    const char *bytes;
    size_t size;
};

struct target {
    void (*run)(struct job *job, struct input input);
    /* Adds the target's first inputs and the words of its dictionary. */
    void (*sow)(struct job *job, struct corpus *corpus);
    /* Optional, in place of libFuzzer's own: a changed copy of an input, as a string. */
    const char *(*mutate)(struct job *job, struct input input, uint64_t seed);
};

void fuzz_register(const char *file, const struct target *candidate);

#define FUZZ_TARGET(...)                                                                           \
    __attribute__((constructor)) static void register_target(void) {                               \
        static const struct target target = {__VA_ARGS__};                                         \
        fuzz_register(__FILE__, &target);                                                          \
    }

PRINTF_LIKE(4, 5)
_Noreturn void fuzz_abort(const char *file, int line, const char *condition, const char *format,
                          ...);

#define CHECK(condition, ...)                                                                      \
    ((condition) ? (void)0 : fuzz_abort(__FILE__, __LINE__, #condition, __VA_ARGS__))

/* Between these two, any failure of the job is a bug in what the words name. */
void fuzz_forbid_failure(const char *what);
void fuzz_allow_failure(void);

/* The registry and the specimen, under small limits. */
const struct catalog *fuzz_catalog(void);

/* Up to the first zero byte. */
const char *fuzz_text(struct job *job, struct input input);

/* Takes the first line off an input. */
const char *fuzz_take_line(struct job *job, struct input *input);

/* These last as long as the job. The bytes must be JSON, with no name twice in an object. */
json_t *fuzz_parse_json(struct job *job, const void *bytes, size_t size);
json_t *fuzz_keep_json(struct job *job, json_t *json);

const char *fuzz_write_json(struct job *job, const struct value *value);
bool fuzz_values_equal(const struct value *a, const struct value *b);
