/* A generator for tests alone, with every kind of layer, geometry and search. */
#pragma once

#include "generators/model/generator.h"

/* The features are listed from the top down, against the order in which they are drawn. */
enum {
    SPECIMEN_HEIGHT,
    SPECIMEN_ZONE,
    SPECIMEN_DEPTH,
    SPECIMEN_WARMTH,
    SPECIMEN_WELLS,
    SPECIMEN_TRAILS,
    SPECIMEN_PONDS,
};

enum {
    SPECIMEN_WELL_COLOR = 0xd02020,
    SPECIMEN_TRAIL_COLOR = 0x804010,
    SPECIMEN_POND_COLOR = 0x20a0a0,
};

extern const struct generator specimen_generator;
