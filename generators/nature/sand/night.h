/* The picture of the sand box: its materials at night, with their textures and the fire's glow. */
#pragma once

#include "generators/draw/canvas.h"

/* Reads the scene's first layer, and needs no margin. */
void night_paint(struct job *job, struct picture *picture);
