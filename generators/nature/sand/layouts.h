/* The generated scenes. */
#pragma once

#include "generators/model/layer.h"

enum layout { LAYOUT_CASCADE, LAYOUT_HOURGLASS, LAYOUT_VESSELS, LAYOUT_WILDFIRE };

extern const char *const layout_names[];

/* Fills the tilemap with materials. */
void layout_draw(struct job *job, enum layout layout, uint64_t key, const struct layer *cells);
