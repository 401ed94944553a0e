/*
 * An arena owns all the memory of one request, message or tick, and frees it at once. A function
 * that takes an arena returns memory that the arena owns. Running out of memory ends the process:
 * nothing that matters is held only in memory. An arena belongs to one thread at a time.
 */
#ifndef TURNPOST_BASE_ARENA_H
#define TURNPOST_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#include "base/attributes.h"

struct arena;

NEVER_NULL struct arena *arena_new(void);
void arena_free(struct arena *arena);

/* Returns zeroed memory, aligned for any type. */
NEVER_NULL void *arena_alloc(struct arena *arena, size_t size);
NEVER_NULL void *arena_copy(struct arena *arena, const void *bytes, size_t size);

/* Calls release(thing) when the arena is freed, latest first. Returns thing, which may be NULL. */
void *arena_adopt(struct arena *arena, void *thing, void (*release)(void *));

#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, (size_t)(count) * sizeof(type)))

/*
 * A list is any struct with `items` and `count` that starts zeroed and grows only by PUSH. A copy
 * of a list shares its items, so push to only one of the two.
 */
#define NAMED_LIST(name, type)                                                                     \
	struct name {                                                                              \
		type *items;                                                                       \
		size_t count;                                                                      \
	}
#define LIST_OF(type) NAMED_LIST(, type)

NEVER_NULL void *arena_grow(struct arena *arena, void *items, size_t count, size_t item_size);

#define PUSH(arena, list, ...)                                                                     \
	do {                                                                                       \
		__typeof__(*(list).items) pushed_ = __VA_ARGS__;                                   \
		(list).items = arena_grow(arena, (list).items, (list).count, sizeof pushed_);      \
		(list).items[(list).count++] = pushed_;                                            \
	} while (0)

/* Declares `item` as a pointer to each element in turn. */
#define FOR_EACH(item, list)                                                                       \
	for (__typeof__(*(list).items) *item = (list).items;                                       \
	     item && item < (list).items + (list).count; item++)

#endif
