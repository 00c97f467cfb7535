/* A growing list of measurements. It starts out zero. */
#pragma once

#include <stddef.h>

struct series {
    double *values;
    size_t count, capacity;
};

void series_add(struct series *series, double value);
void series_free(struct series *series);

/* The first, second or last third, from 0. It shares the values, and must not grow. */
struct series series_third(struct series series, size_t which);

/* The value below which this fraction lies, by nearest rank; 0 if there is none. */
double series_quantile(struct series series, double fraction);
