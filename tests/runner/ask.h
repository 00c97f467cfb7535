/* Requests put to api/ in this process, with no HTTP between. */
#pragma once

#include "api/render.h"
#include "tests/runner/decode.h"
#include "tests/runner/runner.h"

struct outcome {
    struct failure failure; /* of kind FAILURE_NONE if there is none */
    struct request request;
    struct blob body;
    size_t clipped;
};

/* Of the registry, unless a test has asked for its own generators. */
struct catalog *test_catalog(void);
void test_catalog_use(const struct generator *const *generators);

/* `body` may be NULL. */
struct outcome try_binding(const char *target, const char *body);
struct outcome try_asking(const struct job_host *host, const char *target, const char *body);

/* These expect success. */
struct outcome ask(const char *target);
json_t *ask_json(const char *target);
struct image ask_png(const char *target);
bool same_key(const char *a, const char *b);

/* Expects a 400 that names the parameter, and returns its detail. */
const char *expect_refusal(const char *target, const char *body, const char *parameter);
