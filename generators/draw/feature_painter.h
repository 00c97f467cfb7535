/* Features in their layers' colours, drawn at the picture's own resolution. */
#pragma once

#include "generators/draw/canvas.h"

/* A dot or a thin stroke shows from no more than this many pixels outside the picture. */
enum { FEATURE_PAINTER_MARGIN = 4 };

/* Over what the canvas holds: the polygons of these layers of the scene, then their lines, then
 * their points. */
void feature_painter_paint(struct job *job, const struct picture *picture, layer_set layers);
