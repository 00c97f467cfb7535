/* Ken Perlin's improved noise ("Improving Noise", 2002) with his permutation, in doubles. */
#pragma once

#include <stdint.h>

/* Its values lie within this of zero. */
#define PERLIN_REFERENCE_BOUND 1.04

/* A position on one axis: the lattice lines before and after it, and the fraction between. */
struct perlin_reference_position {
    uint8_t lines[2];
    double fraction;
};

double perlin_reference(struct perlin_reference_position x, struct perlin_reference_position y,
                        struct perlin_reference_position z);
