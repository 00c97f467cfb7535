#include "generators/land/voronoi/partition.h"

#include "generators/base/hash.h"

enum { PLACING_WORK = 10 };

size_t partition_site_count(const struct voronoi_parameters *voronoi) {
    return voronoi->sites.parsed ? voronoi->sites.value->count : (size_t)voronoi->count;
}

int64_t partition_rounds(const struct voronoi_parameters *voronoi) {
    if (voronoi->relaxation != RELAXATION_UNSTATED)
        return voronoi->relaxation;
    return voronoi->sites.parsed ? 0 : RELAXATION_USUAL;
}

double partition_spacing(const struct voronoi_parameters *voronoi) {
    return sqrt((double)(voronoi->width * voronoi->height) / (double)partition_site_count(voronoi));
}

/* Within one of `count` equal parts of a length: at its middle, or with full jitter anywhere. */
static int32_t place_in_part(int32_t length, size_t part, size_t count, double jitter,
                             uint64_t hash) {
    const double within = 0.5 + jitter * (hash_fraction(hash) - 0.5);
    return (int32_t)floor(((double)part + within) * length / (double)count);
}

static void place_at_random(struct sites sites, struct voronoi_box box, uint64_t key) {
    for (size_t i = 0; i < sites.count; i++) {
        sites.items[i].x = place_in_part(box.east, 0, 1, 1, hash_index(key, 2 * i));
        sites.items[i].y = place_in_part(box.south, 0, 1, 1, hash_index(key, 2 * i + 1));
    }
}

/* Rows differ by one site at most, so that any count fills the map. */
static void place_in_rows(struct sites sites, struct voronoi_box box, double jitter, uint64_t key) {
    const double count = (double)sites.count;
    const size_t rows =
        (size_t)maths_clamp(floor(sqrt(count * box.south / box.east) + 0.5), 1, count);
    for (size_t row = 0; row < rows; row++) {
        const size_t first = sites.count * row / rows, end = sites.count * (row + 1) / rows;
        for (size_t i = first; i < end; i++) {
            sites.items[i].x =
                place_in_part(box.east, i - first, end - first, jitter, hash_index(key, 2 * i));
            sites.items[i].y =
                place_in_part(box.south, row, rows, jitter, hash_index(key, 2 * i + 1));
        }
    }
}

static struct sites place_sites(struct job *job, const struct voronoi_parameters *voronoi,
                                struct voronoi_box box, uint64_t key) {
    const size_t count = partition_site_count(voronoi);
    job_spend(job, PLACING_WORK * count);
    if (voronoi->sites.parsed)
        return (struct sites){job_copy(job, voronoi->sites.parsed, count * sizeof(struct site)),
                              count};
    const struct sites sites = {JOB_ARRAY(job, struct site, count), count};
    if (voronoi->placement == PLACEMENT_JITTERED)
        place_in_rows(sites, box, voronoi->jitter, key);
    else
        place_at_random(sites, box, key);
    return sites;
}

struct partition partition_create(struct job *job, const struct order *order) {
    const struct voronoi_parameters *voronoi = order->parameters;
    const struct voronoi_box box = {0, 0, (int32_t)voronoi->width * FEATURE_PARTS,
                                    (int32_t)voronoi->height * FEATURE_PARTS};
    const struct sites sites = place_sites(job, voronoi, box, hash_purpose(order->seed, "sites"));
    for (int64_t round = 0; round < partition_rounds(voronoi); round++)
        voronoi_relax(job, sites, box);
    const struct climate climate = {
        hash_purpose(order->seed, "elevation"), hash_purpose(order->seed, "moisture"),
        voronoi->region_size * (double)integer_maximum(box.east, box.south), voronoi->island};
    return (struct partition){
        sites, box, voronoi_zones_assign(job, voronoi->biomes.parsed, &climate, sites, box)};
}
