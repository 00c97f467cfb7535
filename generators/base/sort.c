#include "generators/base/sort.h"

#include "generators/base/integers.h"

#include <string.h>

static void merge(unsigned char *out, const unsigned char *left, const unsigned char *middle,
                  const unsigned char *end, size_t size,
                  bool (*before)(const void *, const void *)) {
    const unsigned char *right = middle;
    for (; left < middle && right < end; out += size) {
        const unsigned char **next = before(right, left) ? &right : &left;
        memcpy(out, *next, size);
        *next += size;
    }
    memcpy(out, left, (size_t)(middle - left));
    memcpy(out + (middle - left), right, (size_t)(end - right));
}

void sort_stable(struct job *job, void *items, size_t count, size_t size,
                 bool (*before)(const void *, const void *)) {
    const struct job_mark mark = job_mark(job);
    const size_t total = count * size;
    unsigned char *from = items;
    unsigned char *to = job_allocate(job, count, size);
    for (size_t run = size; run < total; run *= 2) {
        for (size_t start = 0; start < total; start += 2 * run)
            merge(to + start, from + start, from + size_minimum(start + run, total),
                  from + size_minimum(start + 2 * run, total), size, before);
        unsigned char *merged = to;
        to = from;
        from = merged;
    }
    if (from != items)
        memcpy(items, from, total);
    job_rewind(job, mark);
}
