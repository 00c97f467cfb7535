/* Plants seen from above, lit from the north-west as hill shading is. */
#pragma once

#include "generators/draw/canvas.h"
#include "generators/model/plant.h"

/* How far from the ground of the picture's window a plant of at most this size can stand and still
 * touch a pixel. All three are in FEATURE_PARTS. */
int64_t crowns_reach(const struct picture *picture, int32_t radius, int32_t height);

/* Lays crowns and their shadows over what the picture has, taller over lower. The plants may be in
 * any order. Given all that are within reach, a pixel is the same in every picture that shows it.
 */
void crowns_paint(struct job *job, const struct picture *picture, const struct plant *plants,
                  size_t count, const struct legend *species);
