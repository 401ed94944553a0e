#include "sandbox/overruns.h"

#include <glib.h>
#include <pthread.h>

#include "sandbox/machine.h"

#define WHOLE_MILLISECONDS (SANDBOX_SECONDS * 1000)
#define OPTIONAL_MILLISECONDS 200
/* About what any mail costs, so sending many gains nothing. */
#define REPEAT_MILLISECONDS 20
#define MICROSECONDS_REMEMBERED (INT64_C(60) * G_USEC_PER_SEC)

struct overruns {
	pthread_mutex_t lock;
	GHashTable *ends;    /* when each is forgotten, by "OWNER NAME" */
	gint64 last_end;     /* of them all */
	gint64 optional_end; /* of those that took the whole time */
};

static void release(void *thing)
{
	struct overruns *overruns = thing;

	g_hash_table_unref(overruns->ends);
	pthread_mutex_destroy(&overruns->lock);
}

struct overruns *overruns_new(struct arena *arena)
{
	struct overruns *overruns = NEW(arena, struct overruns);

	*overruns =
		(struct overruns){PTHREAD_MUTEX_INITIALIZER,
				  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
	return arena_adopt(arena, overruns, release);
}

static char *key_of(struct task task)
{
	return g_strconcat(task.owner, " ", task.name, NULL);
}

int overruns_allow(struct overruns *overruns, struct task task)
{
	gint64 now = g_get_monotonic_time();
	int milliseconds = WHOLE_MILLISECONDS;

	pthread_mutex_lock(&overruns->lock);
	if (now >= overruns->last_end) {
		g_hash_table_remove_all(overruns->ends);
	} else if (task.owner) {
		g_autofree char *key = key_of(task);
		const gint64 *end = g_hash_table_lookup(overruns->ends, key);

		if (end && now < *end)
			milliseconds = REPEAT_MILLISECONDS;
		else if (task.is_optional && now < overruns->optional_end)
			milliseconds = OPTIONAL_MILLISECONDS;
	}
	pthread_mutex_unlock(&overruns->lock);
	return milliseconds;
}

void overruns_note(struct overruns *overruns, struct task task, int milliseconds)
{
	gint64 end = g_get_monotonic_time() + MICROSECONDS_REMEMBERED;

	/* Or else a task that is only slow would never have its whole time again. */
	if (!task.owner || milliseconds == REPEAT_MILLISECONDS)
		return;
	pthread_mutex_lock(&overruns->lock);
	g_hash_table_replace(overruns->ends, key_of(task), g_memdup2(&end, sizeof end));
	overruns->last_end = end;
	if (milliseconds == WHOLE_MILLISECONDS)
		overruns->optional_end = end;
	pthread_mutex_unlock(&overruns->lock);
}

static gboolean starts_with(void *key, void *unused, void *prefix)
{
	(void)unused;
	return g_str_has_prefix(key, prefix);
}

void overruns_forget(struct overruns *overruns, const char *owner)
{
	g_autofree char *prefix = key_of((struct task){owner, ""});

	pthread_mutex_lock(&overruns->lock);
	g_hash_table_foreach_remove(overruns->ends, starts_with, prefix);
	pthread_mutex_unlock(&overruns->lock);
}
