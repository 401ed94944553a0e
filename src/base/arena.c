#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define CHECKING_ADDRESSES
#endif
#endif

/* Under ASan every allocation is a block of its own, so that an overrun is caught. */
#if defined(__SANITIZE_ADDRESS__) || defined(CHECKING_ADDRESSES)
#define BLOCK_SIZE 0
#else
#define BLOCK_SIZE 16000
#endif

#define FIRST_CAPACITY 4

struct block {
	struct block *next;
	alignas(max_align_t) char bytes[];
};

struct adopted {
	struct adopted *next;
	void *thing;
	void (*release)(void *);
};

struct arena {
	struct block *blocks;
	struct adopted *adopted;
	char *spare;
	size_t spare_size;
};

static void *allocate(size_t size)
{
	void *memory = malloc(size);

	if (!memory) {
		fputs("turnpost: out of memory\n", stderr);
		abort();
	}
	return memory;
}

struct arena *arena_new(void)
{
	return memset(allocate(sizeof(struct arena)), 0, sizeof(struct arena));
}

void arena_free(struct arena *arena)
{
	if (!arena)
		return;
	for (struct adopted *adopted = arena->adopted; adopted; adopted = adopted->next)
		adopted->release(adopted->thing);
	while (arena->blocks) {
		struct block *next = arena->blocks->next;

		free(arena->blocks);
		arena->blocks = next;
	}
	free(arena);
}

static char *add_block(struct arena *arena, size_t size)
{
	struct block *block = allocate(sizeof *block + size);

	block->next = arena->blocks;
	arena->blocks = block;
	return block->bytes;
}

void *arena_alloc(struct arena *arena, size_t size)
{
	if (size == 0 || size > BLOCK_SIZE / 4)
		return memset(add_block(arena, size), 0, size);

	size_t padded = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);

	if (padded > arena->spare_size) {
		arena->spare = add_block(arena, BLOCK_SIZE);
		arena->spare_size = BLOCK_SIZE;
	}
	arena->spare += padded;
	arena->spare_size -= padded;
	return memset(arena->spare - padded, 0, size);
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
	void *copy = arena_alloc(arena, size);

	return size ? memcpy(copy, bytes, size) : copy;
}

void *arena_adopt(struct arena *arena, void *thing, void (*release)(void *))
{
	if (thing) {
		struct adopted adopted = {arena->adopted, thing, release};

		arena->adopted = arena_copy(arena, &adopted, sizeof adopted);
	}
	return thing;
}

/* The capacity is not stored: a list is full whenever its count is a power of two. */
void *arena_grow(struct arena *arena, void *items, size_t count, size_t item_size)
{
	if (count == 0)
		return arena_alloc(arena, FIRST_CAPACITY * item_size);
	if (count < FIRST_CAPACITY || (count & (count - 1)) != 0)
		return items;
	return memcpy(arena_alloc(arena, 2 * count * item_size), items, count * item_size);
}
