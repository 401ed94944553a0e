#include "web/pages/game_list.h"

#include "games/api/game.h"
#include "games/registry.h"

void kinds_put(struct arena *arena, json_t *values)
{
	for (const struct game *const *game = games_listed(); *game; game++) {
		json_t *item = put_item(values, "kinds");

		put_text(item, "id", (*game)->id);
		put_words(arena, item, "title", MESSAGE(arena, (*game)->title));
		put_words(arena, item, "summary", MESSAGE(arena, (*game)->summary));
		put_words(arena, item, "seats",
			  MESSAGE(arena,
				  (*game)->min_seats == (*game)->max_seats ? "web.lobby.seats"
									   : "web.lobby.seat-range",
				  ARG_NUMBER("min", (*game)->min_seats),
				  ARG_NUMBER("max", (*game)->max_seats)));
	}
}
