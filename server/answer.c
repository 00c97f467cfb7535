#include "server/answer.h"

#include <stdlib.h>

enum {
    BOOKKEEPING = 96, /* about what malloc's headers and the table's buckets cost an answer */
    /* Answers of many sizes that come and go leave holes in the heap, of about a tenth of it. */
    BYTES_PER_WASTED_BYTE = 8,
};

size_t answer_size(const struct answer *answer) {
    const size_t bytes = answer->rendering.body.size + answer->gzip.size;
    return BOOKKEEPING + sizeof *answer + bytes + bytes / BYTES_PER_WASTED_BYTE;
}

struct answer *answer_create(const struct digest *key, struct rendering rendering,
                             struct budget *budget) {
    struct answer *answer = malloc(sizeof *answer);
    if (!answer) {
        free(rendering.body.bytes);
        return NULL;
    }
    *answer = (struct answer){
        .node.key = *key, .references = 1, .budget = budget, .rendering = rendering};
    budget_add(budget, answer_size(answer));
    return answer;
}

struct answer *answer_retain(struct answer *answer) {
    atomic_fetch_add(&answer->references, 1);
    return answer;
}

void answer_release(struct answer *answer) {
    if (atomic_fetch_sub(&answer->references, 1) > 1)
        return;
    budget_subtract(answer->budget, answer_size(answer));
    free(answer->rendering.body.bytes);
    free(answer->gzip.bytes);
    free(answer);
}

void answer_add_gzip(struct answer *answer, struct blob gzip) {
    if (answer->gzip.bytes) {
        free(gzip.bytes);
        return;
    }
    const size_t before = answer_size(answer);
    answer->gzip = gzip;
    budget_add(answer->budget, answer_size(answer) - before);
}
