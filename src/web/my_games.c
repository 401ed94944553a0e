/* The front page. */
#include "base/catalogue.h"
#include "web/handlers.h"
#include "web/parts.h"

static void put_entry(struct exchange *exchange, json_t *values, const struct game_entry *entry)
{
	static const char *const roles[] = {[ROLE_PLAYER] = "web.games.player",
					    [ROLE_MASTER] = "web.games.master",
					    [ROLE_WATCHER] = "web.games.watcher"};
	static const char *const stages[] = {[STAGE_LOBBY] = "web.games.lobby",
					     [STAGE_RUNNING] = "web.games.running",
					     [STAGE_OVER] = "web.games.over"};
	struct arena *arena = exchange->arena;
	const struct game *game = game_find(entry->kind);
	struct reader reader = {exchange->person->zone};
	bool is_paused = entry->stage == STAGE_RUNNING && !entry->deadline;
	const struct message *stage =
		MESSAGE(arena, is_paused ? "web.games.paused" : stages[entry->stage],
			ARG_TIME("deadline", entry->deadline));
	json_t *item = put_item(values, "games");

	put_text(item, "name", entry->name);
	put_text(item, "as", entry->role == ROLE_PLAYER ? NULL : part_word(entry->role));
	put_words(arena, item, "title", game ? MESSAGE(arena, game->title) : NULL);
	put_words(arena, item, "role", MESSAGE(arena, roles[entry->role]));
	put_text(item, "stage", message_words(arena, stage, &reader));
	put_flag(item, "awaited", entry->awaited);
}

struct response show_my_games(struct exchange *exchange)
{
	if (!exchange->person)
		return offer_sign_in(exchange, MHD_HTTP_OK, NULL);

	struct game_entries entries = games_of_person(exchange->visit->db, exchange->person->id);
	json_t *values = page_values(exchange->arena, MESSAGE(exchange->arena, "web.games.title"));

	FOR_EACH (entry, entries)
		put_entry(exchange, values, entry);
	return respond_page(exchange, MHD_HTTP_OK, "web/games.html", values);
}

struct response start_demo_game(struct exchange *exchange)
{
	const struct demo *demo = exchange->site->demo;

	exchange_end_visit(exchange);

	const char *name = demo->start_game(demo, exchange->arena);

	return name ? respond_redirect(exchange, text_format(exchange->arena, "/games/%s", name))
		    : respond_unavailable(exchange);
}
