/* A stream of random draws. */
#pragma once

#include "generators/base/hash.h"
#include "generators/base/integers.h"

#include <stdbool.h>

struct dice {
    uint64_t seed, count;
};

static inline uint64_t dice_bits(struct dice *dice) {
    return hash_index(dice->seed, dice->count++);
}

static inline size_t dice_below(struct dice *dice, size_t count) {
    return dice_bits(dice) % count;
}

static inline bool dice_one_in(struct dice *dice, size_t count) {
    return dice_below(dice, count) == 0;
}

static inline double dice_fraction(struct dice *dice) {
    return hash_fraction(dice_bits(dice));
}

#define DICE_PICK(dice, array) ((array)[dice_below(dice, COUNT_OF(array))])
