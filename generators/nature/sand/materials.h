/* What a cell of the sand box can be, and how a user's scene says so. */
#pragma once

#include "generators/model/image.h"
#include "generators/model/layer.h"

/* The ids of the legend. */
enum material { AIR, SAND, WATER, OIL, WOOD, FIRE, SMOKE, STONE, MATERIAL_COUNT };

extern const struct legend materials_legend;

/* Refuses a character that stands for no material. */
void materials_check(struct job *job, const struct image_cells *scene, struct place place);

/* Fills the tilemap with the scene, stretched to its size. */
void materials_read(struct job *job, const struct image_cells *scene, const struct layer *cells);
