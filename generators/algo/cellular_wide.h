/* The step of an automaton whose radius is more than 1. */
#pragma once

#include "generators/algo/cellular.h"

enum { CELLULAR_WIDE_WORK = 3 }; /* for a cell */

/* Writes the next generation to the spare grid. */
void cellular_wide_step(struct job *job, const struct cellular *automaton);
