/* All the games that a person is master of, those that need them first. */
#include "table/entry/lobby.h"
#include "table/letters/letters.h"
#include "web/chat/conversation_list.h"
#include "web/dashboard/common.h"
#include "web/oversight/needs.h"

struct response show_mastered_games(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	json_t *values = dashboard_plain_values(arena, MESSAGE(arena, "dashboard.title"));
	json_t *needy = json_in(arena, json_array()), *calm = json_in(arena, json_array());
	json_t *finished = json_in(arena, json_array());

	demo_change_sides(exchange);

	struct game_entries entries =
		games_of_person(exchange->transaction->db, exchange->person->id);

	FOR_EACH (entry, entries) {
		const struct table *table =
			entry->role == ROLE_MASTER
				? table_open(exchange->transaction, entry->game_id)
				: NULL;
		const struct member *master = table ? table_member(table, entry->member_id) : NULL;

		if (!master)
			continue;

		json_t *game = json_object();

		put_text(game, "name", table->row.name);
		put_words(arena, game, "title", MESSAGE(arena, table->game->title));
		if (table->fault) {
			put_words(arena, game, "phase", MESSAGE(arena, "unreadable.short"));
			json_array_append_new(needy, game);
			continue;
		}
		put_text(game, "phase", dashboard_words(table, master, dashboard_phase(table)));
		put_count(game, "unread", unread_at_a_glance(table, master));
		put_text(game, "clock", dashboard_words(table, master, dashboard_clock(table)));
		if (table->row.stage != STAGE_OVER)
			put_text(game, "roll",
				 dashboard_words(table, master, table_roll_call(table)));

		bool is_over = table->row.stage == STAGE_OVER;

		json_array_append_new(needs_put(game, table, master) ? needy
				      : is_over                      ? finished
								     : calm,
				      game);
	}
	json_array_extend(needy, calm);
	json_object_set(values, "games", needy);
	json_object_set(values, "finished", finished);
	put_flag(values, "has_finished", json_array_size(finished) > 0);
	put_flag(values, "may_create", lobby_may_create(exchange->transaction, exchange->person));
	return respond_page(exchange, MHD_HTTP_OK, "web/dashboard/games.html", values);
}
