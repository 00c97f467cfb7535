#include "generators/world/flora.h"

#include "generators/world/flora_kernels.h"

enum { NAME_WORK = 4, SITE_WORK = 4 };

struct flora flora_create(struct job *job, const struct biome_table *biomes,
                          const struct species_table *species) {
    const size_t count = species->legend.count;
    float *chances = job_allocate_zeroed(job, biomes->legend.count * count, sizeof *chances);
    float *wooded = job_allocate_zeroed(job, biomes->legend.count, sizeof *wooded);
    uint64_t *natives = job_allocate_zeroed(job, biomes->legend.count, sizeof *natives);
    for (size_t biome = BIOME_FIRST_LAND; biome < biomes->legend.count; biome++) {
        float *row = chances + biome * count, sum = 0;
        for (size_t i = 0; i < count; i++) {
            job_spend(job, NAME_WORK * species->rows[i].home_count);
            row[i] = species_density(&species->rows[i], biomes, biome);
            sum += row[i];
        }
        /* If there are more than sites for them, all give way alike. */
        for (size_t i = 0; i < count; i++) {
            row[i] /= kernel_maximum(sum, FLORA_SITES);
            wooded[biome] += species_is_tree(&species->rows[i]) ? row[i] : 0;
            natives[biome] |= (uint64_t)(row[i] > 0) << i;
        }
    }
    return (struct flora){biomes, species, chances, wooded, natives};
}

void flora_weigh(struct job *job, const struct flora *flora,
                 const struct scattered_samples *samples, size_t count, struct flora_run *run) {
    const struct biome_inputs inputs = scattered_inputs(samples);
    job_spend(job, count * (SITE_WORK +
                            (flora->biomes->legend.count + flora->species->legend.count) / 8));
    flora_kernels(job->host->kernels)->weigh(run, flora, &inputs, samples->biomes, count);
}
