/* Life the plain way, built like our own kernels: with vector instructions and without. */
#pragma once

#include "generators/base/kernel.h"

#include <stddef.h>

struct life_kernels {
    /* A byte for each cell, within a dead border that spares it any test for the edge. */
    void (*step)(uint8_t *restrict to, const uint8_t *restrict from, size_t width, size_t height);
};

KERNEL_DECLARE(life_kernels)
