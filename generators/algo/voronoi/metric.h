/* Ways to measure distance. Each has a cost, which orders points as their distance does and needs
 * no root: a term for each axis, and the sum or the greater of the two. */
#pragma once

#include "generators/base/maths.h"

#include <math.h>

enum metric_kind { METRIC_EUCLIDEAN, METRIC_MANHATTAN, METRIC_CHEBYSHEV, METRIC_MINKOWSKI };

struct metric {
    enum metric_kind kind;
    double power; /* Minkowski's p; at least 1 */
};

static inline double metric_term(struct metric metric, double offset) {
    return metric.kind == METRIC_EUCLIDEAN   ? offset * offset
           : metric.kind == METRIC_MINKOWSKI ? maths_pow(fabs(offset), metric.power)
                                             : fabs(offset);
}

static inline double metric_join(struct metric metric, double a, double b) {
    return metric.kind != METRIC_CHEBYSHEV ? a + b : a > b ? a : b;
}

static inline double metric_cost(struct metric metric, double x, double y) {
    return metric_join(metric, metric_term(metric, x), metric_term(metric, y));
}

static inline double metric_distance(struct metric metric, double cost) {
    return metric.kind == METRIC_EUCLIDEAN   ? sqrt(cost)
           : metric.kind == METRIC_MINKOWSKI ? maths_pow(cost, 1 / metric.power)
                                             : cost;
}

/* The work of a term or a distance. */
static inline unsigned metric_work(struct metric metric) {
    return metric.kind == METRIC_MINKOWSKI ? 40 : 2;
}
