/* Anti-aliased strokes, with round ends and joints. */
#pragma once

#include "generators/draw/coverage.h"

/* Covers a line, a polygon's rings, or a dot around a point. `width` is in pixels; a stroke of less
 * than one keeps that width and fades instead. It reaches no more than a pixel beyond its width. */
void stroke_cover(struct job *job, const struct coverage *coverage, const struct feature *feature,
                  double width);
