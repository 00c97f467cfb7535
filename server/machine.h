/* What the system gives this process, and how much of it is in use. */
#pragma once

#include <stddef.h>

/* Those that it may run on, or fewer if its container's quota is smaller. */
size_t machine_cores(void);

/* The cores that the text of a cgroup's cpu.max allows, rounded up. SIZE_MAX if it sets no limit.
 */
size_t machine_cores_of_quota(const char *text);

/* A figure that the system does not give is 0. */
struct machine_usage {
    size_t resident_bytes, descriptors, descriptor_limit;
    double cpu_seconds;
};

struct machine_usage machine_usage(void);

/* Raises the limit on open descriptors as near to `count` as it can, and returns it. */
size_t machine_allow_descriptors(size_t count);
