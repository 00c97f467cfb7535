/* Features as the Feature objects of GeoJSON (RFC 7946), in world units. */
#pragma once

#include "generators/model/feature.h"

/* An array, which points into the features' own vertices. Rings are closed; the shoelace formula
 * gives an outline a positive area, and a hole a negative one. */
struct value geojson_features(struct job *job, const struct feature_list *features);
