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

void sort_by_key(struct job *job, struct keyed *items, size_t count) {
    enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, ITEM_WORK = 3 };
    const struct job_mark mark = job_mark(job);
    struct keyed *from = items, *to = JOB_ARRAY(job, struct keyed, count);
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++)
        differing |= items[i].key ^ items[0].key;
    for (int shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGITS == 0)
            continue;
        job_spend(job, ITEM_WORK * count);
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i].key >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
        struct keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    job_rewind(job, mark);
}
