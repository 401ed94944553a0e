/* Finding a game to join or to watch. */
#include "table/lobby.h"
#include "table/seats.h"
#include "web/handlers.h"
#include "web/kinds.h"
#include "web/sending.h"

#define MAX_LISTED 50

static bool plays_in(struct game_entries own, int64_t game_id)
{
	FOR_EACH (entry, own)
		if (entry->game_id == game_id && entry->role == ROLE_PLAYER)
			return true;
	return false;
}

static void put_opening(struct exchange *exchange, json_t *item, const struct game_entry *entry)
{
	struct arena *arena = exchange->arena;
	const struct game *game = game_find(entry->kind);
	struct members members = members_load(exchange->visit->db, entry->game_id);
	int players = 0;

	FOR_EACH (member, members)
		players += (*member)->role == ROLE_PLAYER && (*member)->standing == STANDING_ACTIVE;
	put_text(item, "name", entry->name);
	put_words(arena, item, "title", MESSAGE(arena, game->title));
	put_flag(item, "has_begun", entry->stage != STAGE_LOBBY);
	put_words(arena, item, "room",
		  MESSAGE(arena,
			  entry->stage == STAGE_LOBBY ? "web.lobby.room" : "web.lobby.vacant",
			  ARG_NUMBER("players", players), ARG_NUMBER("max", game->max_seats),
			  ARG_TEXT("seats", entry->vacant)));
}

static json_t *lobby_values(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct db *db = exchange->visit->db;
	json_t *values = page_values(arena, MESSAGE(arena, "web.lobby.title"));
	struct game_entries open = games_with_room(exchange->visit, MAX_LISTED);
	struct game_entries own = games_of_person(db, exchange->person->id);

	FOR_EACH (entry, open)
		if (game_find(entry->kind) && !plays_in(own, entry->game_id))
			put_opening(exchange, put_item(values, "openings"), entry);
	kinds_put(arena, values);
	put_flag(values, "may_create", lobby_may_create(exchange->visit, exchange->person));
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
	/* One who volunteers for a running game has no part in it yet, and so no page. */
	const char *entered = submission.answer.letter->game.name;

	if (submission.answer.verdict != VERDICT_ACCEPTED || !entered)
		return respond_with_answer(exchange, &submission, "web/lobby.html",
					   lobby_values(exchange));
	return commit_and_redirect(
		exchange, text_format(arena, "/games/%s%s", entered, joins ? "" : "?as=watcher"));
}
