#include "table/entry/open_games.h"

#include "games/registry.h"
#include "table/entry/newcomers.h"

#define GAMES_PER_PAGE 30

/* As "3, 5" or "France, Italy"; "" for none. */
static const char *list_vacancies(const struct table *table)
{
	audience_t vacant = seats_wanting_players(table);
	struct strings seats = {0}, names = table_seat_names(table);

	FOR_EACH_SEAT_IN (seat, vacant)
		PUSH(table->arena, seats,
		     (size_t)seat <= names.count
			     ? message_words(table->arena,
					     MESSAGE(table->arena, names.items[seat - 1]), NULL)
			     : text_format(table->arena, "%d", seat));
	return strings_join(table->arena, seats, ", ");
}

static struct strings kinds_taking_newcomers(struct arena *arena)
{
	struct strings kinds = {0};

	for (const struct game *const *game = games_listed(); *game; game++)
		if ((*game)->rules->reseat)
			PUSH(arena, kinds, (*game)->id);
	return kinds;
}

struct open_games open_games_page(struct transaction *transaction, int64_t page)
{
	struct game_entries candidates =
		games_wanting_players(transaction->db, kinds_taking_newcomers(transaction->arena),
				      (page - 1) * GAMES_PER_PAGE, GAMES_PER_PAGE + 1);
	struct open_games open = {.has_more = candidates.count > GAMES_PER_PAGE};

	candidates.count -= open.has_more;
	FOR_EACH (entry, candidates) {
		/* Only the rules know which of the absent are out of the game. */
		const struct table *table = entry->stage == STAGE_RUNNING
						    ? table_peek(transaction, entry->game_id)
						    : NULL;
		bool is_playable = table && !table->fault;

		if (is_playable && !table_takes_newcomers(table))
			entry->vacant = list_vacancies(table);
		if (entry->vacant ? *entry->vacant
				  : entry->stage == STAGE_LOBBY ||
					    (is_playable && !room_for_new_seat(table)))
			PUSH(transaction->arena, open.entries, *entry);
	}
	return open;
}
