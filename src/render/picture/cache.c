#include "render/picture/cache.h"

/* What GLib and malloc add to an entry, roughly. */
#define ENTRY_OVERHEAD 160

static void keep_locked(struct cache *cache, GBytes *key, GBytes *value)
{
	size_t cost = g_bytes_get_size(key) + g_bytes_get_size(value) + ENTRY_OVERHEAD;

	if (cost > cache->budget / 2)
		return;
	if (!cache->young || cache->young_size + cost > cache->budget / 2) {
		if (cache->old)
			g_hash_table_unref(cache->old);
		cache->old = cache->young;
		cache->young = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
						     (GDestroyNotify)g_bytes_unref,
						     (GDestroyNotify)g_bytes_unref);
		cache->young_size = 0;
	}
	g_hash_table_replace(cache->young, g_bytes_ref(key), g_bytes_ref(value));
	cache->young_size += cost;
}

static GBytes *find_in(GHashTable *table, GBytes *key)
{
	GBytes *value = table ? g_hash_table_lookup(table, key) : NULL;

	return value ? g_bytes_ref(value) : NULL;
}

GBytes *cache_find(struct cache *cache, const void *key, size_t key_size)
{
	g_autoptr(GBytes) sought = g_bytes_new(key, key_size);

	pthread_mutex_lock(&cache->lock);

	GBytes *value = find_in(cache->young, sought);

	if (!value && (value = find_in(cache->old, sought)))
		keep_locked(cache, sought, value);
	pthread_mutex_unlock(&cache->lock);
	return value;
}

void cache_keep(struct cache *cache, const void *key, size_t key_size, GBytes *value)
{
	g_autoptr(GBytes) copy = g_bytes_new(key, key_size);

	pthread_mutex_lock(&cache->lock);
	keep_locked(cache, copy, value);
	pthread_mutex_unlock(&cache->lock);
}
