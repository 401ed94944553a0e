#include "render/letter_view.h"

const struct game_view *letter_read_view(struct arena *arena, const struct game_views *views,
					 const struct letter *letter)
{
	const struct letter_game *game = &letter->game;
	struct game_setup *setup = NEW(arena, struct game_setup);

	if (!views || !game->view.count)
		return NULL;
	*setup = (struct game_setup){game->seats, game->options, game->rules_version, game->uid};
	return views->read(arena, setup, game->viewer, &game->view);
}
