#include "tests/soak/series.h"

#include "tests/support/require.h"

#include <math.h>
#include <string.h>

void series_add(struct series *series, double value) {
    if (series->count == series->capacity) {
        series->capacity = 2 * series->capacity + 64;
        series->values = realloc(series->values, series->capacity * sizeof(double));
        REQUIRE(series->values);
    }
    series->values[series->count++] = value;
}

void series_free(struct series *series) {
    free(series->values);
    *series = (struct series){0};
}

struct series series_third(struct series series, size_t which) {
    const size_t start = series.count * which / 3, end = series.count * (which + 1) / 3;
    return (struct series){.values = series.values + start, .count = end - start};
}

static int compare(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double series_quantile(struct series series, double fraction) {
    if (series.count == 0)
        return 0;
    double *sorted = malloc(series.count * sizeof(double));
    REQUIRE(sorted);
    memcpy(sorted, series.values, series.count * sizeof(double));
    qsort(sorted, series.count, sizeof(double), compare);
    const double value = sorted[(size_t)fmax(ceil(fraction * (double)series.count) - 1, 0)];
    free(sorted);
    return value;
}
