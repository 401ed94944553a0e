#include "web/api/api.h"

#include <string.h>

#include "games/registry.h"
#include "render/letter_json.h"
#include "table/core/masters.h"
#include "table/letters/letters.h"
#include "table/letters/past.h"
#include "table/play/commit.h"
#include "web/api/request_body.h"
#include "web/pages/form_submit.h"
#include "web/pages/membership.h"

static const char *const stage_words[] = {
	[STAGE_LOBBY] = "lobby", [STAGE_RUNNING] = "running", [STAGE_OVER] = "over"};

bool api_admit(struct exchange *exchange, const struct api_caller *caller, bool needs_part,
	       struct response *refusal)
{
	exchange->person = caller->person;
	if (!caller->person) {
		*refusal = respond_no_token(exchange, MESSAGE(exchange->arena, "api.no-token"));
		return false;
	}
	exchange->credential = exchange_bearer(exchange);
	exchange->transaction->now = caller->now;
	if (needs_part && !part_open_in(exchange, caller->game_id)) {
		*refusal = respond_not_found(exchange);
		return false;
	}
	if (needs_part && exchange->table->fault) {
		*refusal = respond_unreadable(exchange);
		return false;
	}
	if (needs_part && exchange->table->row.awaits_review) {
		*refusal = respond_awaiting_review(exchange);
		return false;
	}
	return true;
}

struct response api_list_games(struct exchange *exchange)
{
	struct game_entries entries =
		games_of_person(exchange->transaction->db, exchange->person->id);
	json_t *list = json_array();

	FOR_EACH (entry, entries)
		json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:s, s:o, s:b}", "name",
						      entry->name, "game", entry->kind, "stage",
						      stage_words[entry->stage], "role",
						      part_word(entry->role), "deadline",
						      json_of_deadline(entry->deadline), "awaited",
						      entry->awaited));
	return respond_json(exchange, MHD_HTTP_OK,
			    json_in(exchange->arena, json_pack("{s:o}", "games", list)));
}

struct response api_show_game(struct exchange *exchange)
{
	const struct table *table = exchange->table;
	const struct member *member = exchange->member;
	struct letter *letter = letter_for(table, member, LETTER_TURN);
	struct report report = {letter};

	letter->shows_whole_past = text_equal(exchange_query(exchange, "news"), "all");
	letter_add_position(letter, table);
	report_add_news(&report, table, member, true);

	json_t *view = letter_view_json(exchange->arena, letter_views(letter), letter,
					table_awaited_openly(table));

	if (!view)
		return respond_unavailable(exchange);
	put_text(view, "role", part_word(member->role));
	put_text(view, "stage", stage_words[table->row.stage]);
	put_flag(view, "news_is_cut", report.is_cut);
	json_object_set_new(view, "left", seats_json(seats_left(table)));
	json_object_set_new(view, "waiting", seats_json(table->phase_info.waiting));

	const struct member *master = table_playing_master(table);
	seat_t masters_seat =
		master && !table_is_anonymous(table) ? master_own_seat(table, master) : 0;

	json_object_set_new(view, "master_seat",
			    masters_seat ? json_integer(masters_seat) : json_null());
	return respond_json(exchange, MHD_HTTP_OK, view);
}

struct response api_join_game(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	const char *nick = json_text_at(json_read(arena, buffer_text(&exchange->body)), "nick");

	if (unless_one_word(arena, exchange->word))
		return respond_not_found(exchange);
	if (!nick || unless_one_word(arena, nick))
		return respond_problem(exchange, MHD_HTTP_BAD_REQUEST,
				       MESSAGE(arena, "api.no-nick"));

	const char *text = text_format(arena, "join %s as %s", exchange->word, nick);
	struct request request = request_of_person(exchange, text_clean(arena, text, strlen(text)));
	struct submission done = submit_once(exchange, &request, (struct strings){0});
	json_t *body = api_answer(exchange, &done);

	put_flag(body, "joined", done.answer.member_id != 0);
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_json(exchange, verdict_status(done.answer.verdict), body);
}

struct response api_revoke_token(struct exchange *exchange)
{
	api_token_revoke(exchange->transaction->db, exchange_bearer(exchange));
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_json(exchange, MHD_HTTP_OK,
			    json_in(exchange->arena, json_pack("{s:b}", "revoked", true)));
}
