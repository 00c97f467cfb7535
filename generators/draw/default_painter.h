/* Painters that know a scene's layers only by kind. Each needs RELIEF_MARGIN. */
#pragma once

#include "generators/draw/canvas.h"

/* The base is the first tilemap in its legend's colours, shaded if there are heights too. Failing
 * that it is the first opaque field, in its own colours or else as an atlas or in grey; failing
 * that it is transparent. Over it go the fields that are clear at their minimum, and then the
 * features, which need FEATURE_PAINTER_MARGIN. */
void default_painter_map(struct job *job, struct picture *picture);

/* Of the first field. */
void default_painter_hillshade(struct job *job, struct picture *picture);
void default_painter_normals(struct job *job, struct picture *picture);
