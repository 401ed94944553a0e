/* Results that threads share, within a bound on memory. What is used often stays. */
#ifndef TURNPOST_RENDER_PICTURE_CACHE_H
#define TURNPOST_RENDER_PICTURE_CACHE_H

#include <glib.h>
#include <pthread.h>

/* Make it static, as {BUDGET, PTHREAD_MUTEX_INITIALIZER}. */
struct cache {
	size_t budget; /* in bytes */
	pthread_mutex_t lock;
	/* When the young table has half the budget it becomes the old, whose entries are lost. */
	GHashTable *young, *old;
	size_t young_size;
};

/* Returns a new reference, or NULL. */
GBytes *cache_find(struct cache *cache, const void *key, size_t key_size);

/* Takes a reference of its own, unless the value is too large to be worth its place. */
void cache_keep(struct cache *cache, const void *key, size_t key_size, GBytes *value);

#endif
