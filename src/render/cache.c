#include "render/cache.h"

#include <string.h>

/* What GLib and malloc add to an entry, roughly. */
#define ENTRY_OVERHEAD 160

struct key {
	const void *bytes;
	size_t size;
};

static guint hash_key(const void *pointer)
{
	const struct key *key = pointer;
	const unsigned char *bytes = key->bytes;
	guint hash = 0;

	for (size_t i = 0; i < key->size; i++)
		hash = hash * 33 + bytes[i];
	return hash;
}

static gboolean keys_equal(const void *first, const void *second)
{
	const struct key *one = first, *other = second;

	return one->size == other->size && memcmp(one->bytes, other->bytes, one->size) == 0;
}

static void keep_locked(struct cache *cache, struct key key, GBytes *value)
{
	size_t cost = key.size + g_bytes_get_size(value) + ENTRY_OVERHEAD;

	if (cost > cache->budget / 2)
		return;
	if (!cache->young || cache->young_size + cost > cache->budget / 2) {
		if (cache->old)
			g_hash_table_unref(cache->old);
		cache->old = cache->young;
		cache->young = g_hash_table_new_full(hash_key, keys_equal, g_free,
						     (GDestroyNotify)g_bytes_unref);
		cache->young_size = 0;
	}

	struct key *copy = g_malloc(sizeof *copy + key.size);

	*copy = (struct key){memcpy(copy + 1, key.bytes, key.size), key.size};
	g_hash_table_replace(cache->young, copy, g_bytes_ref(value));
	cache->young_size += cost;
}

static GBytes *find_in(GHashTable *table, struct key key)
{
	GBytes *value = table ? g_hash_table_lookup(table, &key) : NULL;

	return value ? g_bytes_ref(value) : NULL;
}

GBytes *cache_find(struct cache *cache, const void *key, size_t key_size)
{
	struct key sought = {key, key_size};

	pthread_mutex_lock(&cache->lock);

	GBytes *value = find_in(cache->young, sought);

	if (!value && (value = find_in(cache->old, sought)))
		keep_locked(cache, sought, value);
	pthread_mutex_unlock(&cache->lock);
	return value;
}

void cache_keep(struct cache *cache, const void *key, size_t key_size, GBytes *value)
{
	pthread_mutex_lock(&cache->lock);
	keep_locked(cache, (struct key){key, key_size}, value);
	pthread_mutex_unlock(&cache->lock);
}
