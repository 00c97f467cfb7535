/* Integer arithmetic that treats negative coordinates as ordinary ones. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Rounds toward minus infinity, where C rounds toward zero. The divisor is positive. */
static inline int64_t integer_floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* The remainder of integer_floor_divide: never negative. */
static inline int64_t integer_floor_modulo(int64_t value, int64_t divisor) {
    const int64_t remainder = value % divisor;
    return remainder < 0 ? remainder + divisor : remainder;
}

static inline int64_t integer_minimum(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t integer_maximum(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline size_t size_divide_up(size_t value, size_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline size_t size_round_up(size_t value, size_t multiple) {
    return size_divide_up(value, multiple) * multiple;
}

static inline size_t size_minimum(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t size_maximum(size_t a, size_t b) {
    return a > b ? a : b;
}
