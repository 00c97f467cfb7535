/* A bump allocator under a byte cap. Nothing is freed singly: rewind to a mark, or release all.
 *
 * The cap counts the bytes that were asked for, not the blocks that hold them, so whether it is
 * passed is the same in every build and on every machine. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct arena {
    struct arena_block *block;
    size_t charged;
    size_t limit;
};

struct arena_mark {
    struct arena_block *block;
    size_t block_used;
    size_t charged;
};

/* Counts bytes against the cap. False, and nothing counted, if they do not fit. */
bool arena_charge(struct arena *arena, size_t size);

/* Uninitialised memory, aligned for vector loads, of a size that the caller has charged.
 * NULL only if the system has no memory left. */
void *arena_take(struct arena *arena, size_t size);

struct arena_mark arena_mark(const struct arena *arena);

/* Gives back all that was charged and taken since the mark. */
void arena_rewind(struct arena *arena, struct arena_mark mark);

void arena_release(struct arena *arena);
