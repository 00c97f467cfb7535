/* Sediment at rest. Its surface is the ground's own, blurred and much flattened, so it makes sea
 * beds, plains and valley floors that rise gently toward the hills. */
#pragma once

#include "generators/land/heightmap/tray.h"

/* Raises that surface until it holds just so many grains. */
void silt_lay(struct job *job, const struct tray *tray, int64_t grains);
