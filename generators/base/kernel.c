#include "generators/base/kernel.h"

bool kernel_level_supported(enum kernel_level level) {
#if defined(__x86_64__)
    return level != KERNEL_AVX2 || __builtin_cpu_supports("avx2");
#else
    return level != KERNEL_AVX2;
#endif
}

enum kernel_level kernel_level_best(void) {
    return kernel_level_supported(KERNEL_AVX2) ? KERNEL_AVX2 : KERNEL_VECTOR;
}

const char *kernel_level_name(enum kernel_level level) {
    static const char *const names[KERNEL_LEVEL_COUNT] = {"scalar", "vector", "avx2"};
    return names[level];
}
