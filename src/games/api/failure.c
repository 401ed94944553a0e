#include "games/api/failure.h"

#include <glib.h>

/* In their stored form, since they may outlive the arena. */
static GPrivate place = G_PRIVATE_INIT(g_free), cause = G_PRIVATE_INIT(g_free);

void game_failure_note(struct arena *arena, struct game_failure failure)
{
	if (g_private_get(&place))
		return;
	g_private_replace(&place, g_strdup(message_write(arena, failure.place)));
	g_private_replace(&cause, g_strdup(message_write(arena, failure.cause)));
}

bool game_failure_take(struct arena *arena, struct game_failure *failure)
{
	if (!g_private_get(&place))
		return false;
	*failure = (struct game_failure){message_from_store(arena, g_private_get(&place)),
					 message_from_store(arena, g_private_get(&cause))};
	g_private_replace(&place, NULL);
	return true;
}

const struct message *game_failure_words(struct arena *arena, struct game_failure failure)
{
	return MESSAGE(arena, "script.failure", ARG_MESSAGE("place", failure.place),
		       ARG_MESSAGE("cause", failure.cause));
}
