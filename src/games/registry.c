#include "games/registry.h"

#include "games/campaign/campaign.h"
#include "games/collective/collective.h"
#include "games/lastjump/lastjump.h"
#include "games/mafia/mafia.h"
#include "games/neutronium/neutronium.h"
#include "games/vorcept/vorcept.h"

const struct game *const games[] = {
	&lastjump, &vorcept, &pit, &collective, &mafia, &neutronium, &campaign, NULL,
};

const struct game *game_find(const char *id)
{
	for (const struct game *const *game = games; *game; game++)
		if (text_equal((*game)->id, id))
			return *game;
	return NULL;
}

const struct message *game_unknown(struct arena *arena, const char *id)
{
	struct strings known = {0};

	for (const struct game *const *game = games; *game; game++)
		PUSH(arena, known, (*game)->id);
	return MESSAGE(arena, "game.unknown", ARG_TEXT("id", id),
		       ARG_TEXT("known", strings_join(arena, known, ", ")));
}

const struct game_views *letter_views(const struct letter *letter)
{
	const struct game *game = game_find(letter->game.kind);

	return game && game_has_version(game, letter->game.rules_version) ? game->views : NULL;
}
