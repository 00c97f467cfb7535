/* A stable merge sort. qsort orders equal items differently from one libc to the next. */
#pragma once

#include "generators/base/job.h"

/* `before` says whether its first argument must come before its second. */
void sort_stable(struct job *job, void *items, size_t count, size_t size,
                 bool (*before)(const void *, const void *));

struct keyed {
    uint64_t key;
    uint32_t index;
};

/* By rising key, and as stable. It is a radix sort, and many times as fast on long lists. */
void sort_by_key(struct job *job, struct keyed *items, size_t count);
