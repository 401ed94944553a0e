/* All the games that a person is master of, those that need them first. */
#include "table/letters.h"
#include "table/lobby.h"
#include "web/dashboard/desk.h"
#include "web/dashboard/roster.h"

struct response show_mastered_games(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	json_t *values = desk_plain_values(arena, MESSAGE(arena, "dashboard.title"));
	json_t *needy = json_in(arena, json_array()), *calm = json_in(arena, json_array());

	desk_change_sides(exchange);

	struct game_entries entries = games_of_person(exchange->visit->db, exchange->person->id);

	FOR_EACH (entry, entries) {
		const struct table *table = entry->role == ROLE_MASTER
						    ? table_open(exchange->visit, entry->game_id)
						    : NULL;
		const struct member *master = table ? table_member(table, entry->member_id) : NULL;

		if (!master)
			continue;

		json_t *game = json_object();

		put_text(game, "name", table->row.name);
		put_words(arena, game, "title", MESSAGE(arena, table->game->title));
		put_text(game, "phase", desk_words(table, master, desk_phase(table)));
		put_text(game, "clock", desk_words(table, master, desk_clock(table)));
		if (table->row.stage != STAGE_OVER)
			put_text(game, "roll", desk_words(table, master, table_roll_call(table)));
		json_array_append_new(roster_put_needs(game, table, master) ? needy : calm, game);
	}
	json_array_extend(needy, calm);
	json_object_set(values, "games", needy);
	put_flag(values, "may_create", lobby_may_create(exchange->visit, exchange->person));
	return respond_page(exchange, MHD_HTTP_OK, "web/dashboard/games.html", values);
}
