#include "web/http/rate_limit.h"

#include <glib.h>
#include <pthread.h>

/* About 15 MB. Someone with more addresses than this is not held by a limit for each anyway. */
#define MOST_CLIENTS 100000
#define REMEMBERED_FOR G_TIME_SPAN_HOUR

struct rate_limit {
	pthread_mutex_t mutex;
	GHashTable *full_at; /* by client: when its bucket will be full again */
	int64_t window, cost, swept_at;
};

static void free_limit(void *made)
{
	struct rate_limit *limit = made;

	g_hash_table_destroy(limit->full_at);
	pthread_mutex_destroy(&limit->mutex);
}

struct rate_limit *rate_limit_new(struct arena *arena, int64_t requests, int64_t window_seconds)
{
	struct rate_limit *limit = NEW(arena, struct rate_limit);

	pthread_mutex_init(&limit->mutex, NULL);
	limit->full_at = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	limit->window = window_seconds * G_USEC_PER_SEC;
	limit->cost = limit->window / requests;
	return arena_adopt(arena, limit, free_limit);
}

static gboolean is_long_idle(void *client, void *full_at, void *now)
{
	(void)client;
	return *(int64_t *)full_at < *(int64_t *)now - REMEMBERED_FOR;
}

static int64_t *add_client(struct rate_limit *limit, const char *client, int64_t now)
{
	int64_t *full_at = g_new0(int64_t, 1);

	if (now - limit->swept_at > G_TIME_SPAN_MINUTE) {
		g_hash_table_foreach_remove(limit->full_at, is_long_idle, &now);
		limit->swept_at = now;
	}
	if (g_hash_table_size(limit->full_at) == MOST_CLIENTS)
		g_hash_table_remove_all(limit->full_at);
	g_hash_table_insert(limit->full_at, g_strdup(client), full_at);
	return full_at;
}

int64_t rate_limit_take(struct rate_limit *limit, const char *client, int64_t now)
{
	pthread_mutex_lock(&limit->mutex);

	int64_t *full_at = g_hash_table_lookup(limit->full_at, client);

	if (!full_at)
		full_at = add_client(limit, client, now);

	int64_t with_this = MAX(*full_at, now) + limit->cost;
	int64_t early_by = with_this - now - limit->window;

	if (early_by <= 0)
		*full_at = with_this;
	pthread_mutex_unlock(&limit->mutex);
	return early_by <= 0 ? 0 : (early_by + G_USEC_PER_SEC - 1) / G_USEC_PER_SEC;
}

void rate_limit_refund(struct rate_limit *limit, const char *client)
{
	pthread_mutex_lock(&limit->mutex);

	int64_t *full_at = g_hash_table_lookup(limit->full_at, client);

	if (full_at)
		*full_at -= limit->cost;
	pthread_mutex_unlock(&limit->mutex);
}

bool rate_limit_knows(struct rate_limit *limit, const char *client)
{
	pthread_mutex_lock(&limit->mutex);

	bool knows = g_hash_table_contains(limit->full_at, client);

	pthread_mutex_unlock(&limit->mutex);
	return knows;
}
