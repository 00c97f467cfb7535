#include "generators/algo/curve.h"

#include "generators/model/bind.h"
#include "generators/model/field_kernels.h"

/* Closer inputs than this could not be told apart as floats. */
#define LEAST_INPUT_GAP 1e-6

struct point {
    double input, output;
};

static struct point read_point(struct job *job, const struct value *pair, double output_limit,
                               struct place place) {
    if (pair->kind != VALUE_ARRAY || pair->count != 2)
        bind_fail(job, place, "must be a pair of numbers such as [0.5, 120], but is %s",
                  value_describe(job, pair));
    struct point point;
    point.input = bind_number(job, &pair->items[0], -1, 1, place_item(job, place, 0));
    point.output =
        bind_number(job, &pair->items[1], -output_limit, output_limit, place_item(job, place, 1));
    return point;
}

static double secant(const struct point *from) {
    return (from[1].output - from[0].output) / (from[1].input - from[0].input);
}

static double slope_at(const struct point *points, size_t count, size_t index) {
    if (index == 0 || index == count - 1)
        return secant(&points[index ? index - 1 : 0]);
    const double before = secant(&points[index - 1]), after = secant(&points[index]);
    if (before * after <= 0)
        return 0;
    const double left = points[index].input - points[index - 1].input;
    const double right = points[index + 1].input - points[index].input;
    return 3 * (left + right) / ((left + 2 * right) / before + (2 * left + right) / after);
}

static struct curve_piece piece_from(const struct point *points, size_t count, size_t index) {
    struct curve_piece piece = {(float)points[index].input, {(float)points[index].output}};
    if (index == count - 1)
        return piece;
    const double length = points[index + 1].input - points[index].input;
    const double mean = secant(&points[index]);
    const double first = slope_at(points, count, index), last = slope_at(points, count, index + 1);
    piece.terms[1] = (float)first;
    piece.terms[2] = (float)((3 * mean - 2 * first - last) / length);
    piece.terms[3] = (float)((first + last - 2 * mean) / (length * length));
    return piece;
}

const struct curve *curve_read(struct job *job, struct value *points, double output_limit,
                               struct place place) {
    struct point *read = JOB_ARRAY(job, struct point, points->count);
    struct curve_piece *pieces = JOB_ARRAY(job, struct curve_piece, points->count);
    struct curve curve = {pieces, points->count, output_limit, -output_limit};
    for (size_t i = 0; i < points->count; i++) {
        read[i] = read_point(job, &points->items[i], output_limit, place_item(job, place, i));
        if (i > 0 && read[i].input < read[i - 1].input + LEAST_INPUT_GAP)
            bind_fail(job, place_item(job, place, i),
                      "must start at least %g above the %g of the point before it", LEAST_INPUT_GAP,
                      read[i - 1].input);
        curve.lowest = read[i].output < curve.lowest ? read[i].output : curve.lowest;
        curve.highest = read[i].output > curve.highest ? read[i].output : curve.highest;
    }
    struct value canonical = VALUE_EMPTY_ARRAY;
    for (size_t i = 0; i < points->count; i++) {
        pieces[i] = piece_from(read, points->count, i);
        value_add(
            job, &canonical, NULL,
            VALUE_OF_ITEMS(job, VALUE_OF_NUMBER(read[i].input), VALUE_OF_NUMBER(read[i].output)));
    }
    *points = canonical;
    return job_copy(job, &curve, sizeof curve);
}

void curve_apply(struct job *job, const struct curve *curve, const float *inputs, float *outputs,
                 size_t count) {
    job_spend(job, count * (1 + curve->count / 4));
    const struct curve_kernels *kernels = curve_kernels(job->host->kernels);
    const struct field_span span = field_kernels(job->host->kernels)->span(inputs, count);
    const struct curve_piece *piece = curve->pieces, *end = curve->pieces + curve->count;
    while (piece + 1 < end && piece[1].start <= span.lowest)
        piece++;
    kernels->start(outputs, inputs, *piece, count);
    for (piece++; piece < end && piece->start <= span.highest; piece++)
        kernels->overlay(outputs, inputs, *piece, count);
}
