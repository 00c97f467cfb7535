/* Painters that know a scene's layers only by kind. Each needs RELIEF_MARGIN. */
#pragma once

#include "generators/draw/canvas.h"

/* The first tilemap in its legend's colours. Failing that, the first field: heights as shaded
 * relief, and anything else from black to white. */
void default_painter_map(struct job *job, struct picture *picture);

/* Of the first field. */
void default_painter_hillshade(struct job *job, struct picture *picture);
void default_painter_normals(struct job *job, struct picture *picture);
