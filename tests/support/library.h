/* The program's own code, called in the test's process. Needs nothing beyond libc. */
#pragma once

#include "generators/model/scene.h"

/* No limits, no threads, and the best kernels. Its memos are kept for the rest of the process. */
struct job_host plain_host(void);
struct job_host host_with_kernels(enum kernel_level level);

/* The same with no memo store: each job builds its own. */
struct job_host bare_host(void);

/* A job that lasts as long as the process. Failing outside a job_try is a bug in the test. */
struct job *lasting_job(void);

/* The generator's defaults, then one of its presets, then `arguments`: "octaves=1&type=value".
 * A slash parts the rows of an image. Tables cannot be written so, but "example=2" has that one's.
 */
const void *parameters_of(const struct generator *generator, const char *arguments);

/* The same from an object, such as an example's. Members that are no parameters are passed over. */
const void *parameters_from(const struct generator *generator, const struct value *arguments);

/* An order for every layer, with stats. A finite generator's window is that of its parameters. */
struct order order_of(const struct generator *generator, const void *parameters, uint64_t seed,
                      struct window window);

/* Generates into the lasting job, with the host's kernels and threads. That job holds on to the
 * memos that it used, whatever the host, until it is rewound. */
struct scene generate_with(const struct job_host *host, struct order order);

/* The failure of a generation, which has the kind FAILURE_NONE if there was none. */
struct failure failure_of(const struct job_host *host, struct order order);

/* Of the samples, or of each feature's id, geometry, width, anchor and properties. */
struct digest layer_digest(const struct layer *layer);
struct digest feature_digest(const struct feature *feature);
