/* Memo stores that need only libc, so that a test does not solve the same thing again. */
#pragma once

#include "generators/base/memo.h"

/* One for each level, so that no level of kernel is handed what another built. They last as long as
 * the process, and are bounded. Threads that miss at once each build, rather than wait. */
struct memo_store *memo_store_for(enum kernel_level level);
