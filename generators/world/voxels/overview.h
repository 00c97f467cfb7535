/* The blocks from above, in sunlight. No volume is built, so every height shows. */
#pragma once

#include "generators/draw/canvas.h"

void overview_paint(struct job *job, struct picture *picture);
