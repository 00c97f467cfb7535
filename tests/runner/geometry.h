/* GeoJSON features as a client reads them, with none of the program's own geometry. */
#pragma once

#include <jansson.h>

/* Expects distinct ids, closed rings that turn the right way, and numbers of two decimals. */
void expect_sound_features(json_t *features);

/* From a position to the nearest point of a feature; 0 inside a polygon. */
double geometry_distance(json_t *feature, double x, double y);
