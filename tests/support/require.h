/* For helpers that both the tests and the benchmark use, and that so cannot call Check. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);                \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* Memory that the helpers hand out is freed when the process ends, or by forget_all. */
void *remember(void *memory);
void forget_all(void);

__attribute__((format(printf, 1, 2))) char *format(const char *pattern, ...);
