/* Kernels: plain C loops that the build compiles once for each level of CPU.
 *
 * A file named *_kernels.c is built three times and exports a table of functions under
 * KERNEL_TABLE(name) each time. Its loops treat each element alone and use only operations that
 * IEEE 754 rounds exactly, so all levels give the same bits. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum kernel_level {
    KERNEL_SCALAR, /* no vector instructions: the reference */
    KERNEL_VECTOR, /* what every CPU of the architecture has: SSE2 or NEON */
    KERNEL_AVX2,
    KERNEL_LEVEL_COUNT
};

/* The floats in the widest vector. Rows that are padded to it leave no kernel a scalar tail. */
enum { KERNEL_LANES = 8 };

bool kernel_level_supported(enum kernel_level level);
enum kernel_level kernel_level_best(void);
const char *kernel_level_name(enum kernel_level level);

/* Declares the three builds of a table, and `name(level)` to choose among them. */
#define KERNEL_DECLARE(name)                                                                       \
    extern const struct name name##_scalar, name##_vector, name##_avx2;                            \
    static inline const struct name *name(enum kernel_level level) {                               \
        return level == KERNEL_AVX2     ? &name##_avx2                                             \
               : level == KERNEL_VECTOR ? &name##_vector                                           \
                                        : &name##_scalar;                                          \
    }

#if defined(KERNEL_BUILD_AVX2)
#define KERNEL_TABLE(name) name##_avx2
#elif defined(KERNEL_BUILD_VECTOR)
#define KERNEL_TABLE(name) name##_vector
#else
#define KERNEL_TABLE(name) name##_scalar
#endif

/* Stands before a loop whose iterations are independent. */
#if defined(KERNEL_BUILD_AVX2) || defined(KERNEL_BUILD_VECTOR)
#define EACH_LANE _Pragma("omp simd")
#else
#define EACH_LANE
#endif

/* For what a kernel's loop calls: a call that stays a call stops the loop from vectorising. */
#define KERNEL_INLINE static inline __attribute__((always_inline))

KERNEL_INLINE float kernel_minimum(float a, float b) {
    return a < b ? a : b;
}

KERNEL_INLINE float kernel_maximum(float a, float b) {
    return a > b ? a : b;
}

KERNEL_INLINE float kernel_clamp(float value, float low, float high) {
    return kernel_minimum(kernel_maximum(value, low), high);
}

KERNEL_INLINE float kernel_mix(float from, float to, float share) {
    return from + (to - from) * share;
}

/* From 0 at `from` to 1 at `to`, level at both. */
KERNEL_INLINE float kernel_ease(float value, float from, float to) {
    const float t = kernel_clamp((value - from) * (1 / (to - from)), 0, 1);
    return t * t * (3 - 2 * t);
}

/* To the nearest whole number, for values within 2^22: a float this large has no fraction. */
KERNEL_INLINE float kernel_round(float value) {
    return value + 0x1.8p23F - 0x1.8p23F;
}

/* A wave of period 1 that stays within 0.002 of the sine. */
KERNEL_INLINE float kernel_wave(float turns) {
    const float t = turns - kernel_round(turns);
    const float arch = 8 * t * (1 - 2 * __builtin_fabsf(t));
    return arch * (0.775F + 0.225F * __builtin_fabsf(arch));
}

/* Mixes 32 bits, for kernels, whose lanes are no wider. */
KERNEL_INLINE uint32_t kernel_hash(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x21f0aaadU;
    bits = (bits ^ bits >> 15) * 0x735a2d97U;
    return bits ^ bits >> 15;
}

/* Uniform from -1 to 1. */
KERNEL_INLINE float kernel_signed_fraction(uint32_t hash) {
    return (float)(int32_t)(hash >> 8) * 0x1p-23F - 1;
}

enum { KERNEL_TAG_MASK = 15 };

/* Positive floats order as their bits do. With a tag in the lowest bits, an integer minimum or
 * maximum thus finds a value and whose it is at once, with no branch. */
KERNEL_INLINE int32_t kernel_tag(float value, int32_t tag) {
    const union {
        float value;
        int32_t bits;
    } both = {value};
    return (both.bits & ~KERNEL_TAG_MASK) | tag;
}

KERNEL_INLINE float kernel_untag(int32_t tagged) {
    const union {
        int32_t bits;
        float value;
    } both = {tagged & ~KERNEL_TAG_MASK};
    return both.value;
}
