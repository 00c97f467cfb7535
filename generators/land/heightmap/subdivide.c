#include "generators/land/heightmap/subdivide.h"

#include "generators/base/hash.h"
#include "generators/base/maths.h"

#include <math.h>

enum { NODE_WORK = 3 };

/* One halving. A lattice starts one node before the map, so node (i, j) of the coarse one is
 * (2i, 2j) of the fine one, whose outer ring is then cut off. */
struct halving {
    struct subdivided fine;
    uint64_t key, diagonal_key;
    int depth;           /* the halvings before it */
    float reach;         /* the largest displacement of an edge's midpoint */
    float central_reach; /* of a centre, which is further from its corners */
};

/* From -1 to 1, most often near 0. */
static float displacement(uint64_t row_key, size_t column) {
    const uint64_t hash = hash_index(row_key, column);
    return (float)((int32_t)(hash & 0x7fffff) - (int32_t)(hash >> 41)) * 0x1p-23F;
}

static float *row_of(const struct subdivided *lattice, size_t row) {
    return lattice->heights + row * lattice->stride;
}

static struct subdivided allocate(struct job *job, size_t width, size_t height) {
    return (struct subdivided){JOB_ARRAY(job, float, (width * height)), width, height, width};
}

static struct subdivided inner(struct subdivided lattice, size_t width, size_t height) {
    return (struct subdivided){row_of(&lattice, 1) + 1, width, height, lattice.stride};
}

static void perturb(struct job *job, const struct subdivided *lattice, uint64_t key, float reach) {
    for (size_t j = 0; j < lattice->height; j++) {
        job_spend(job, NODE_WORK * lattice->width);
        const uint64_t row_key = hash_index(key, j);
        float *row = row_of(lattice, j);
        for (size_t i = 0; i < lattice->width; i++)
            row[i] += reach * displacement(row_key, i);
    }
}

static void displace_centres(struct job *job, const struct halving *halving) {
    const struct subdivided *fine = &halving->fine;
    for (size_t j = 1; j < fine->height; j += 2) {
        job_spend(job, NODE_WORK * fine->width / 2);
        const uint64_t row_key = hash_index(halving->key, j);
        const float *north = row_of(fine, j - 1), *south = row_of(fine, j + 1);
        for (size_t i = 1; i < fine->width; i += 2)
            row_of(fine, j)[i] = (north[i - 1] + north[i + 1] + south[i - 1] + south[i + 1]) / 4 +
                                 halving->central_reach * displacement(row_key, i);
    }
}

/* Each square of the first lattice is cut along a random diagonal, and its parts along the same. */
static void divide_diagonals(struct job *job, const struct halving *halving) {
    const struct subdivided *fine = &halving->fine;
    const size_t lead = ((size_t)1 << halving->depth) - 1; /* squares that the lattice lacks */
    for (size_t j = 1; j < fine->height; j += 2) {
        job_spend(job, NODE_WORK * fine->width / 2);
        const uint64_t row_key =
            hash_index(halving->diagonal_key, (j / 2 + lead) >> halving->depth);
        const float *north = row_of(fine, j - 1), *south = row_of(fine, j + 1);
        for (size_t i = 1; i < fine->width; i += 2) {
            const bool falls = hash_index(row_key, (i / 2 + lead) >> halving->depth) & 1;
            row_of(fine, j)[i] =
                (falls ? north[i - 1] + south[i + 1] : north[i + 1] + south[i - 1]) / 2;
        }
    }
}

/* The midpoints of edges, from the edge's ends alone or with the centres beside it too. */
static void displace_edges(struct job *job, const struct halving *halving, bool with_centres,
                           float reach) {
    const struct subdivided *fine = &halving->fine;
    for (size_t j = 1; j + 1 < fine->height; j++) {
        job_spend(job, NODE_WORK * fine->width / 2);
        const uint64_t row_key = hash_index(halving->key, j);
        const float *north = row_of(fine, j - 1), *south = row_of(fine, j + 1);
        float *row = row_of(fine, j);
        for (size_t i = 1 + j % 2; i + 1 < fine->width; i += 2) {
            const float across = row[i - 1] + row[i + 1], down = north[i] + south[i];
            const float mean = with_centres ? (across + down) / 4 : (j % 2 ? down : across) / 2;
            row[i] = mean + reach * displacement(row_key, i);
        }
    }
}

static void halve(struct job *job, enum subdivision_method method, const struct halving *halving) {
    if (method != SUBDIVISION_DIVIDE_AND_PERTURB) {
        displace_centres(job, halving);
        displace_edges(job, halving, method == SUBDIVISION_DIAMOND_SQUARE, halving->reach);
        return;
    }
    divide_diagonals(job, halving);
    displace_edges(job, halving, false, 0);
    const struct subdivided kept =
        inner(halving->fine, halving->fine.width - 2, halving->fine.height - 2);
    perturb(job, &kept, halving->key, halving->reach);
}

static struct subdivided lattice_after(struct job *job, struct subdivision subdivision,
                                       uint64_t key, int halvings, size_t width, size_t height) {
    if (halvings == 0) {
        const struct subdivided first = {job_allocate_zeroed(job, width * height, sizeof(float)),
                                         width, height, width};
        perturb(job, &first, hash_index(key, 0), 1);
        return first;
    }
    const struct subdivided coarse =
        lattice_after(job, subdivision, key, halvings - 1, width / 2 + 2, height / 2 + 2);
    const double ratio = maths_pow(2, subdivision.roughness - 1);
    const double reach = maths_pow(ratio, halvings);
    const struct halving halving = {allocate(job, 2 * coarse.width - 1, 2 * coarse.height - 1),
                                    hash_index(key, (uint64_t)halvings),
                                    hash_index(key, UINT64_MAX),
                                    halvings - 1,
                                    (float)reach,
                                    (float)(reach / sqrt(ratio))};
    for (size_t j = 0; j < coarse.height; j++)
        for (size_t i = 0; i < coarse.width; i++)
            row_of(&halving.fine, 2 * j)[2 * i] = row_of(&coarse, j)[i];
    halve(job, subdivision.method, &halving);
    return inner(halving.fine, width, height);
}

struct subdivided subdivision_run(struct job *job, struct subdivision subdivision, uint64_t key,
                                  size_t width, size_t height) {
    return inner(
        lattice_after(job, subdivision, key, (int)subdivision.levels, width + 1, height + 1), width,
        height);
}
