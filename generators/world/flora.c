#include "generators/world/flora.h"

#include "generators/base/memo.h"
#include "generators/world/flora_kernels.h"

enum { NAME_WORK = 4, SITE_WORK = 4 };

/* Takes a flora that has just its tables, and returns one that has all but those. */
static const void *join_tables(struct job *job, const void *context) {
    const struct biome_table *biomes = ((const struct flora *)context)->biomes;
    const struct species_table *species = ((const struct flora *)context)->species;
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
    return job_copy(job, &(struct flora){NULL, NULL, chances, wooded, natives},
                    sizeof(struct flora));
}

/* A memo, since matching the names would be a good part of a small chunk's work. */
struct flora flora_create(struct job *job, const struct world *world) {
    struct digester digester;
    digester_start(&digester);
    digester_add_text(&digester, "flora");
    digester_add(&digester, &world->parameters->biomes.digest, DIGEST_SIZE);
    digester_add(&digester, &world->parameters->plants.digest, DIGEST_SIZE);
    const struct digest key = digester_finish(&digester);
    const struct flora tables = {world->biomes, .species = world->species};
    const struct flora *joined = memo_get(job, &key, join_tables, &tables);
    return (struct flora){world->biomes, world->species, joined->chances, joined->wooded,
                          joined->natives};
}

void flora_weigh(struct job *job, const struct flora *flora,
                 const struct scattered_samples *samples, size_t count, struct flora_run *run) {
    const struct biome_inputs inputs = scattered_inputs(samples);
    job_spend(job, count * (SITE_WORK +
                            (flora->biomes->legend.count + flora->species->legend.count) / 8));
    flora_kernels(job->host->kernels)->weigh(run, flora, &inputs, samples->biomes, count);
}
