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
	bool has_no_clock = entry->stage == STAGE_RUNNING && !entry->deadline;
	const char *why_not = entry->is_paused ? "web.games.paused" : "web.games.untimed";
	const struct message *stage = MESSAGE(arena, has_no_clock ? why_not : stages[entry->stage],
					      ARG_TIME("deadline", entry->deadline));
	json_t *item = put_item(values, "games");

	put_text(item, "name", entry->name);
	put_flag(item, "runs", entry->role == ROLE_MASTER);
	put_text(item, "as", entry->role == ROLE_PLAYER ? NULL : part_word(entry->role));
	put_words(arena, item, "title", game ? MESSAGE(arena, game->title) : NULL);
	put_words(arena, item, "role", MESSAGE(arena, roles[entry->role]));
	put_text(item, "stage", message_words(arena, stage, &reader));
	put_flag(item, "awaited", entry->awaited);
	if (entry->awaited && entry->deadline)
		json_object_set_new(item, "due", json_integer((json_int_t)entry->deadline));
}

static const char *heading_of(const struct game_entry *entry)
{
	if (entry->awaited)
		return "web.games.group.awaited";
	return entry->stage == STAGE_OVER ? "web.games.group.over" : "web.games.group.going";
}

struct response show_my_games(struct exchange *exchange)
{
	if (!exchange->person)
		return offer_sign_in(exchange, MHD_HTTP_OK, NULL);

	struct game_entries entries = games_of_person(exchange->visit->db, exchange->person->id);
	json_t *values = page_values(exchange->arena, MESSAGE(exchange->arena, "web.games.title"));
	json_t *group = NULL;

	FOR_EACH (entry, entries) {
		if (!group || !text_equal(heading_of(entry), heading_of(entry - 1))) {
			group = put_item(values, "groups");
			put_words(exchange->arena, group, "heading",
				  MESSAGE(exchange->arena, heading_of(entry)));
		}
		put_entry(exchange, group, entry);
		if (entry->role == ROLE_MASTER)
			put_flag(values, "is_master", true);
	}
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
