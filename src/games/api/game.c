#include "games/api/game.h"

#include <string.h>

const char *game_fold_facts(struct arena *arena, const struct game *game, const char *typed)
{
	struct strings lines = text_split(arena, typed, '\n');

	FOR_EACH (line, lines) {
		size_t folded = strcspn(*line, game->script ? "=" : "");

		*line = text_format(arena, "%s%s",
				    text_lower(arena, text_slice(arena, *line, folded)),
				    *line + folded);
	}
	return strings_join(arena, lines, "\n");
}

bool game_has_version(const struct game *game, int64_t rules_version)
{
	return rules_version >= FIRST_RULES_VERSION && rules_version <= game->rules_version;
}

const struct message *game_check_setup(struct arena *arena, const struct game *game,
				       const struct game_setup *setup)
{
	if (setup->seats < game->min_seats || setup->seats > game->max_seats)
		return MESSAGE(arena, "game.seats",
			       ARG_MESSAGE("game", MESSAGE(arena, game->title)),
			       ARG_NUMBER("min", game->min_seats),
			       ARG_NUMBER("max", game->max_seats), ARG_NUMBER("n", setup->seats));
	return game->rules->check_setup ? game->rules->check_setup(arena, setup) : NULL;
}

const struct message *game_check_seating(struct arena *arena, const struct game *game,
					 struct game_state *state, int seats, audience_t left)
{
	if (!game->rules->reseat)
		return NULL;

	struct facts given = game->rules->write(arena, state);

	game->rules->reseat(arena, state, seats, left);

	struct facts seated = game->rules->write(arena, state);

	return text_equal(facts_write(arena, &given), facts_write(arena, &seated))
		       ? NULL
		       : MESSAGE(arena, "refusal.seating");
}

bool viewer_read(const char *word, int seats, viewer_t *viewer)
{
	int64_t seat;

	if (text_equal(word, "public"))
		*viewer = VIEWER_PUBLIC;
	else if (text_equal(word, "gm"))
		*viewer = VIEWER_GM;
	else if (text_number(word, 1, seats, &seat))
		*viewer = (viewer_t)seat;
	else
		return false;
	return true;
}

bool game_takes_masters_orders(const struct game *game)
{
	for (const struct order_word *known = game->views->order_words; known->word; known++)
		if (known->giver != GIVER_SEAT)
			return true;
	return false;
}
