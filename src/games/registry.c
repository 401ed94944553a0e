#include "games/registry.h"

#include <pthread.h>

#include "games/campaign/campaign.h"
#include "games/collective/collective.h"
#include "games/lastjump/lastjump.h"
#include "games/lua/scripts.h"
#include "games/mafia/mafia.h"
#include "games/neutronium/neutronium.h"
#include "games/vorcept/vorcept.h"

static const struct game *const compiled[] = {
	&lastjump, &vorcept, &pit, &collective, &mafia, &neutronium, &campaign,
};
static const char *const shipped_scripts[] = {"diplomacy"};
static const struct game *listed[COUNT_OF(compiled) + COUNT_OF(shipped_scripts) + 1];

static void list_games(void)
{
	struct arena *arena = arena_new();
	size_t count = 0;

	for (size_t i = 0; i < COUNT_OF(compiled); i++)
		listed[count++] = compiled[i];
	for (size_t i = 0; i < COUNT_OF(shipped_scripts); i++) {
		const char *id = shipped_scripts[i];
		const char *text =
			script_text_of_assets(arena, id, text_format(arena, "src/games/%s/", id));
		const struct message *wrong;

		listed[count] = script_load(arena, text, &wrong);
		count += !wrong;
	}
	arena_free(arena);
}

const struct game *const *games_listed(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, list_games);
	return listed;
}

const struct game *game_find(const char *id)
{
	for (size_t i = 0; i < COUNT_OF(compiled); i++)
		if (text_equal(compiled[i]->id, id))
			return compiled[i];
	for (const struct game *const *game = games_listed(); *game; game++)
		if (text_equal((*game)->id, id))
			return *game;
	return NULL;
}

const struct message *game_unknown(struct arena *arena, const char *id)
{
	struct strings known = {0};

	for (const struct game *const *game = games_listed(); *game; game++)
		PUSH(arena, known, (*game)->id);
	return MESSAGE(arena, "game.unknown", ARG_TEXT("id", id),
		       ARG_TEXT("known", strings_join(arena, known, ", ")));
}

const struct game_views *letter_views(const struct letter *letter)
{
	const char *hash = facts_get(&letter->game.options, SCRIPT_OPTION);
	const struct game *game = hash ? script_find(hash) : game_find(letter->game.kind);

	return game && game_has_version(game, letter->game.rules_version) ? game->views : NULL;
}
