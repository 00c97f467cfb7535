/* Arithmetic that never rounds: 128 bits for most of the geometry, and more for the rest. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

__extension__ typedef __int128 wide;

static inline bool exact_is_narrow(wide value) {
    return value == (int64_t)value;
}

/* The nearest integer to the quotient, and the greater of two. The divisor is positive. */
static inline wide exact_round(wide value, wide divisor) {
    const wide top = 2 * value + divisor, bottom = 2 * divisor;
    const wide quotient = exact_is_narrow(top) && exact_is_narrow(bottom)
                              ? (int64_t)top / (int64_t)bottom
                              : top / bottom;
    return quotient - (quotient * bottom > top);
}

enum { EXACT_LIMBS = 9 };

/* The caller sees to it that results fit in one limb less. */
struct exact {
    int sign, length;
    uint64_t limbs[EXACT_LIMBS]; /* the magnitude, lowest first */
};

struct exact exact_of(wide value);
struct exact exact_add(struct exact a, struct exact b);
struct exact exact_subtract(struct exact a, struct exact b);
struct exact exact_multiply(struct exact a, struct exact b);
