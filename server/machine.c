#include "server/machine.h"

#include "generators/base/integers.h"

#include <dirent.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

struct line {
    char text[128];
};

/* Empty if there is no such file. */
static struct line first_line(const char *path) {
    struct line line = {0};
    FILE *file = fopen(path, "re");
    if (!file)
        return line;
    if (!fgets(line.text, sizeof line.text, file))
        line.text[0] = '\0';
    fclose(file);
    return line;
}

size_t machine_cores_of_quota(const char *text) {
    char *rest;
    const size_t quota = strtoul(text, &rest, 10), period = strtoul(rest, NULL, 10);
    return quota > 0 && period > 0 ? size_divide_up(quota, period) : SIZE_MAX;
}

static size_t usable_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return (size_t)CPU_COUNT(&cores);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

size_t machine_cores(void) {
    const struct line quota = first_line("/sys/fs/cgroup/cpu.max");
    return size_minimum(usable_cores(), machine_cores_of_quota(quota.text));
}

/* Since Linux 6.2 the folder's size is the count, which saves reading thousands of entries. */
static size_t count_descriptors(void) {
    enum { NOT_OURS = 3 }; /* the two dots, and the folder that is being read */
    struct stat status;
    if (stat("/proc/self/fd", &status) == 0 && status.st_size > 0)
        return (size_t)status.st_size;
    DIR *folder = opendir("/proc/self/fd");
    if (!folder)
        return 0;
    size_t entries = 0;
    while (readdir(folder))
        entries++;
    closedir(folder);
    return entries - NOT_OURS;
}

static size_t resident_bytes(void) {
    const struct line pages = first_line("/proc/self/statm");
    char *after_mapped;
    if (strtoul(pages.text, &after_mapped, 10) == 0)
        return 0;
    return strtoul(after_mapped, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

struct machine_usage machine_usage(void) {
    struct timespec cpu = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
    return (struct machine_usage){.resident_bytes = resident_bytes(),
                                  .descriptors = count_descriptors(),
                                  .descriptor_limit = machine_allow_descriptors(0),
                                  .cpu_seconds = (double)cpu.tv_sec + (double)cpu.tv_nsec / 1e9};
}

size_t machine_allow_descriptors(size_t count) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return count;
    const struct rlimit raised = {size_minimum(count, limit.rlim_max), limit.rlim_max};
    const bool rose = raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0;
    return rose ? raised.rlim_cur : limit.rlim_cur;
}
