#include "games/lua/editions.h"

#include <glib.h>
#include <pthread.h>

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static GHashTable *editions;

struct script *edition_find(const char *hash)
{
	pthread_rwlock_rdlock(&lock);

	struct script *script = editions && hash ? g_hash_table_lookup(editions, hash) : NULL;

	pthread_rwlock_unlock(&lock);
	return script;
}

const struct script *edition_of(const struct game_setup *setup)
{
	return edition_find(facts_get(&setup->options, SCRIPT_OPTION));
}

void edition_add(struct script *script)
{
	pthread_rwlock_wrlock(&lock);
	if (!editions)
		editions = g_hash_table_new(g_str_hash, g_str_equal);
	g_hash_table_insert(editions, (char *)script->hash, script);
	pthread_rwlock_unlock(&lock);
}

void edition_remove(const struct script *script)
{
	pthread_rwlock_wrlock(&lock);
	g_hash_table_remove(editions, script->hash);
	pthread_rwlock_unlock(&lock);
}
