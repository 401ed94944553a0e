#include "games/game.h"

const struct game *game_find(const char *id)
{
	for (const struct game *const *game = games; *game; game++)
		if (text_equal((*game)->id, id))
			return *game;
	return NULL;
}

const struct game_views *game_views_find(const char *id)
{
	const struct game *game = game_find(id);

	return game ? game->views : NULL;
}

const char *game_id_of(const struct game_views *views)
{
	const struct game *const *game = games;

	while (*game && (*game)->views != views)
		game++;
	return *game ? (*game)->id : "";
}

const struct message *game_unknown(struct arena *arena, const char *id)
{
	struct strings known = {0};

	for (const struct game *const *game = games; *game; game++)
		PUSH(arena, known, (*game)->id);
	return MESSAGE(arena, "game.unknown", ARG_TEXT("id", id),
		       ARG_TEXT("known", strings_join(arena, known, ", ")));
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
