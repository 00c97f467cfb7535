#include "generators/base/arena.h"

#include "generators/base/integers.h"

#include <stdint.h>
#include <stdlib.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_POISONS 1
#endif
#endif

/* To a sanitizer a block is one allocation, so overruns show only if we poison the gaps. */
#if defined(__SANITIZE_ADDRESS__) || defined(ARENA_POISONS)
#include <sanitizer/asan_interface.h>
enum { GAP = 32 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
enum { GAP = 0 };
#endif

enum {
    SMALL_ALIGNMENT = 16,
    CACHE_LINE = 64,
    /* Small enough for malloc's per-thread fast path: most requests need no second block. */
    FIRST_BLOCK = 896,
    LARGEST_SHARED_BLOCK = 64 * 1024,
};

struct arena_block {
    struct arena_block *previous;
    size_t used;
    size_t capacity;
    unsigned char bytes[];
};

bool arena_charge(struct arena *arena, size_t size) {
    if (size > arena->limit - arena->charged)
        return false;
    arena->charged += size;
    return true;
}

static void *take_from_block(struct arena_block *block, size_t size) {
    const size_t alignment = size >= CACHE_LINE ? CACHE_LINE : SMALL_ALIGNMENT;
    const size_t padding = -(uintptr_t)(block->bytes + block->used) & (alignment - 1);
    if (padding + size + GAP > block->capacity - block->used)
        return NULL;
    unsigned char *start = block->bytes + block->used + padding;
    block->used += padding + size + GAP;
    ASAN_UNPOISON_MEMORY_REGION(start, size);
    return start;
}

void *arena_take(struct arena *arena, size_t size) {
    void *memory = arena->block ? take_from_block(arena->block, size) : NULL;
    if (memory)
        return memory;

    const size_t usual =
        arena->block ? size_minimum(arena->block->capacity * 4, LARGEST_SHARED_BLOCK) : FIRST_BLOCK;
    const size_t capacity = size_maximum(usual, size + CACHE_LINE + GAP);
    struct arena_block *block = malloc(sizeof *block + capacity);
    if (!block)
        return NULL;
    *block = (struct arena_block){.previous = arena->block, .capacity = capacity};
    ASAN_POISON_MEMORY_REGION(block->bytes, capacity);
    arena->block = block;
    return take_from_block(block, size);
}

struct arena_mark arena_mark(const struct arena *arena) {
    return (struct arena_mark){arena->block, arena->block ? arena->block->used : 0, arena->charged};
}

void arena_rewind(struct arena *arena, struct arena_mark mark) {
    while (arena->block != mark.block) {
        struct arena_block *block = arena->block;
        arena->block = block->previous;
        free(block);
    }
    if (mark.block) {
        ASAN_POISON_MEMORY_REGION(mark.block->bytes + mark.block_used,
                                  mark.block->used - mark.block_used);
        mark.block->used = mark.block_used;
    }
    arena->charged = mark.charged;
}

void arena_release(struct arena *arena) {
    arena_rewind(arena, (struct arena_mark){0});
}
