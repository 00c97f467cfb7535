/* The picture of terrain. */
#pragma once

#include "generators/draw/canvas.h"

/* Regions are drawn from heights and charts, not from their layer, so that borders are smooth. */
void terrain_paint_map(struct job *job, struct picture *picture);

void terrain_paint_objects(struct job *job, const struct picture *picture);
