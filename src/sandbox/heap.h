/*
 * The memory of one Lua state: a single block at a fixed address. So a copy of its bytes is a copy
 * of the whole state, and putting them back undoes all that has run since, however that ended.
 */
#ifndef TURNPOST_SANDBOX_HEAP_H
#define TURNPOST_SANDBOX_HEAP_H

#include "base/arena.h"

struct heap;

NEVER_NULL struct heap *heap_new(size_t capacity);
void heap_free(struct heap *heap);

/* As a lua_Alloc. Returns NULL when the heap is full. */
void *heap_resize(struct heap *heap, void *block, size_t old_size, size_t size);
/* The bytes that are handed out. */
size_t heap_in_use(const struct heap *heap);

/* Takes the copy, once. */
void heap_save(struct heap *heap);
void heap_restore(struct heap *heap);

#endif
