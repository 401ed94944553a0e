#include "games/api/failure.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>

#include "base/json.h"

/* Failures are kept as JSON, since they may outlive the arena. */
static GPrivate first = G_PRIVATE_INIT(g_free);
static GPrivate latest_name = G_PRIVATE_INIT(g_free);
static GHashTable *queue;
static pthread_mutex_t queue_lock = PTHREAD_MUTEX_INITIALIZER;

static char *written(struct arena *arena, struct game_failure failure)
{
	return g_strdup(json_write_new(
		arena, json_pack("{s:s, s:s, s:s*, s:s*, s:s*}", "place",
				 message_write(arena, failure.place), "cause",
				 message_write(arena, failure.cause), "uid", failure.uid, "edition",
				 failure.edition, "key", failure.key)));
}

static struct game_failure read_back(struct arena *arena, const char *text)
{
	const json_t *value = json_read(arena, text);

	return (struct game_failure){message_from_store(arena, json_text_at(value, "place")),
				     message_from_store(arena, json_text_at(value, "cause")),
				     json_text_at(value, "uid"), json_text_at(value, "edition"),
				     json_text_at(value, "key")};
}

void game_failure_note(struct arena *arena, struct game_failure failure)
{
	if (!g_private_get(&first))
		g_private_replace(&first, written(arena, failure));
	if (!failure.uid)
		return;
	g_private_replace(&latest_name, g_strconcat(failure.uid, failure.key, NULL));
	game_failure_queue(arena, failure);
}

bool game_failure_is_latest(const char *uid, const char *key)
{
	const char *name = g_private_get(&latest_name);

	return uid && name && text_starts(name, uid) && text_equal(name + strlen(uid), key);
}

bool game_failure_take(struct arena *arena, struct game_failure *failure)
{
	if (!g_private_get(&first))
		return false;
	*failure = read_back(arena, g_private_get(&first));
	game_failure_drop();
	return true;
}

void game_failure_drop(void)
{
	g_private_replace(&first, NULL);
	g_private_replace(&latest_name, NULL);
}

void game_failure_queue(struct arena *arena, struct game_failure failure)
{
	char *key = g_strjoin(" ", failure.uid, failure.edition, failure.key, NULL);
	char *text = written(arena, failure);

	pthread_mutex_lock(&queue_lock);
	if (!queue)
		queue = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_hash_table_replace(queue, key, text);
	pthread_mutex_unlock(&queue_lock);
}

struct game_failures game_failures_dequeue(struct arena *arena)
{
	pthread_mutex_lock(&queue_lock);

	g_autoptr(GHashTable) taken = g_steal_pointer(&queue);

	pthread_mutex_unlock(&queue_lock);

	g_autoptr(GList) texts = taken ? g_hash_table_get_values(taken) : NULL;
	struct game_failures failures = {0};

	for (const GList *text = texts; text; text = text->next)
		PUSH(arena, failures, read_back(arena, text->data));
	return failures;
}

const struct message *game_failure_words(struct arena *arena, struct game_failure failure)
{
	return MESSAGE(arena, "script.failure", ARG_MESSAGE("place", failure.place),
		       ARG_MESSAGE("cause", failure.cause));
}
