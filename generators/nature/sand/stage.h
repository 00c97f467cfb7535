/* A stage on which to draw a scene: STAGE_WIDTH by STAGE_HEIGHT units, whatever its cells. */
#pragma once

#include "generators/nature/sand/materials.h"

enum { STAGE_WIDTH = 400, STAGE_HEIGHT = 300 };

struct stage {
    struct job *job;
    const struct layer *cells;
    uint64_t key, draws;
};

struct spot {
    double x, y;
};

/* An upright shape that is as wide to the west as to the east. */
struct taper {
    double x, top, bottom;
    double top_reach, bottom_reach; /* half its width */
};

/* The next random number. Draw once in a statement. */
double stage_draw(struct stage *stage, double low, double high);

void stage_taper(const struct stage *stage, struct taper taper, enum material material);

/* With round ends, and never so thin that it leaks. */
void stage_beam(const struct stage *stage, struct spot from, struct spot to, double thickness,
                enum material material);

struct hills {
    double level, swell, phases[2];
};

double stage_hills_at(const struct hills *hills, double x);

/* Fills all that lies below them. */
void stage_hills(const struct stage *stage, const struct hills *hills, enum material material);

/* Fills the air that lies below a level. */
void stage_flood(const struct stage *stage, double level, enum material material);
