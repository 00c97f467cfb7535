/* The automaton's picture: live cells that darken with age, over a glow where cells have lived. */
#pragma once

#include "generators/algo/cellular.h"
#include "generators/draw/canvas.h"

/* Runs the automaton from its first generation. The legend has the dead and the live colour. */
void trails_paint(struct job *job, const struct picture *picture, const struct legend *legend,
                  struct cellular *automaton, size_t iterations);
