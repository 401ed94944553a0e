/* Finding a game to join or to watch. */
#include <string.h>

#include "games/registry.h"
#include "i18n/language.h"
#include "render/picture/cache.h"
#include "table/entry/lobby.h"
#include "table/entry/open_games.h"
#include "table/entry/preferences.h"
#include "table/letters/terms.h"
#include "web/pages/form_submit.h"
#include "web/pages/game_list.h"
#include "web/pages/handlers.h"

#define CACHED_TERMS_BYTES 1000000

static bool plays_in(struct game_entries own, int64_t game_id)
{
	FOR_EACH (entry, own)
		if (entry->game_id == game_id && entry->role == ROLE_PLAYER)
			return true;
	return false;
}

/* A large set-up is slow to read, and its author must not slow this page for everyone. */
static const json_t *terms_of(struct arena *arena, const struct table *table)
{
	static struct cache cache = {CACHED_TERMS_BYTES, PTHREAD_MUTEX_INITIALIZER};
	const char *key = stamp_of(arena, text_format(arena, "%s %s\n%s%s", language_in_use()->code,
						      table->row.uid, table->row.options,
						      table->row.settings));
	GBytes *text = cache_find(&cache, key, strlen(key));

	if (!text) {
		struct outline outline = table_outline(table);
		json_t *fresh =
			json_pack("{s:i}", "room",
				  outline.hides_sizes ? 0 : terms_room(table->game, &outline));

		put_words(arena, fresh, "size", terms_size(arena, &outline));
		put_words(arena, fresh, "pace",
			  terms_of_play(arena, table->game, &outline, &table->settings));

		const char *written = json_write_new(arena, fresh);

		text = g_bytes_new(written, strlen(written) + 1);
		cache_keep(&cache, key, strlen(key), text);
	}

	const json_t *terms = json_read(arena, g_bytes_get_data(text, NULL));

	g_bytes_unref(text);
	return terms;
}

static void put_opening(struct exchange *exchange, json_t *values, const struct game_entry *entry)
{
	struct arena *arena = exchange->arena;
	const struct table *table = table_peek(exchange->transaction, entry->game_id);

	if (!table || table->fault)
		return;

	json_t *item = put_item(values, "openings");
	const json_t *terms = terms_of(arena, table);
	int64_t room = json_number_at(terms, "room");
	bool has_begun = entry->stage != STAGE_LOBBY;

	put_text(item, "name", entry->name);
	put_words(arena, item, "title", MESSAGE(arena, table->game->title));
	put_flag(item, "wants_substitute", entry->vacant != NULL);
	put_flag(item, "is_full",
		 !has_begun &&
			 table_count_players(table) >= (room ? room : table->game->max_seats));
	put_words(arena, item, "room",
		  MESSAGE(arena,
			  entry->vacant ? "web.lobby.vacant"
			  : has_begun   ? "web.lobby.under-way"
			  : !room       ? "web.lobby.taken"
					: "web.lobby.room",
			  ARG_NUMBER("players", table_count_players(table)),
			  ARG_NUMBER("max", room), ARG_TEXT("seats", entry->vacant)));
	put_text(item, "size", has_begun ? NULL : json_text_at(terms, "size"));
	put_text(item, "pace", json_text_at(terms, "pace"));
	put_flag(item, "takes_preferences", !preferences_closed(table));
}

static json_t *lobby_values(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct db *db = exchange->transaction->db;
	json_t *values = page_values(arena, MESSAGE(arena, "web.lobby.title"));
	int64_t page;

	if (!text_number(exchange_query(exchange, "page"), 1, INT32_MAX, &page))
		page = 1;

	struct open_games open = open_games_page(exchange->transaction, page);
	struct game_entries own = games_of_person(db, exchange->person->id);

	FOR_EACH (entry, open.entries)
		if (!plays_in(own, entry->game_id))
			put_opening(exchange, values, entry);
	put_count(values, "previous", page - 1);
	put_count(values, "page", page > 1 ? page : 0);
	put_count(values, "next", open.has_more ? page + 1 : 0);
	kinds_put(arena, values);
	put_flag(values, "may_create", lobby_may_create(exchange->transaction, exchange->person));
	put_text(values, "typed_name", exchange_field(exchange, "name"));
	put_text(values, "nick", exchange_field(exchange, "nick"));
	return values;
}

struct response show_lobby(struct exchange *exchange)
{
	return respond_page(exchange, MHD_HTTP_OK, "web/lobby.html", lobby_values(exchange));
}

struct response take_lobby_form(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const char *name = text_trim(arena, exchange_field(exchange, "name"));
	const char *nick = text_trim(arena, exchange_field(exchange, "nick"));
	bool joins = text_equal(exchange_field(exchange, "send"), "join");
	struct request request =
		request_of_person(exchange, joins ? text_format(arena, "join %s as %s", name, nick)
						  : text_format(arena, "watch %s", name));

	if (!joins && !text_equal(exchange_field(exchange, "send"), "watch"))
		return respond_incomplete(exchange);

	const struct message *objection = unless_one_word(arena, name);
	struct submission submission = send_form(
		exchange, &request, joins && !objection ? unless_one_word(arena, nick) : objection);
	/* One who must wait for the game master has no part in it yet, and so no page. */
	const char *entered = submission.answer.letter->game.name;

	if (submission.answer.verdict != VERDICT_ACCEPTED || !entered)
		return respond_with_answer(exchange, &submission, "web/lobby.html",
					   lobby_values(exchange));
	return commit_and_redirect(
		exchange, text_format(arena, "/games/%s%s", entered, joins ? "" : "?as=watcher"));
}
