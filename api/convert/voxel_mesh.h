/* Volumes as meshes of the faces that can be seen. */
#pragma once

#include "api/convert/mesh.h"
#include "generators/model/layer.h"

struct voxel_meshes {
    const struct mesh *solid, *water;
};

/* The volume has `margin` more cells on all six sides than the meshes show: 0 or 1. With one, a
 * face that the next chunk hides is left out. With none, all around the volume is empty. */
void voxel_mesh_add(struct job *job, struct voxel_meshes meshes, const struct layer *volume,
                    size_t margin, double step);
