#include "web/api.h"

#include "render/letter_json.h"
#include "table/letters.h"
#include "table/past.h"
#include "web/parts.h"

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
	exchange->visit->now = caller->now;
	if (needs_part && !part_open_in(exchange, caller->game_id)) {
		*refusal = respond_not_found(exchange);
		return false;
	}
	return true;
}

struct response api_list_games(struct exchange *exchange)
{
	struct game_entries entries = games_of_person(exchange->visit->db, exchange->person->id);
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

	letter->shows_whole_past = text_equal(exchange_query(exchange, "news"), "all");
	letter_add_position(letter, table);
	report_add_news(&(struct report){letter}, table, member);

	json_t *view = letter_view_json(exchange->arena, letter, table_awaited_openly(table));

	if (!view)
		return respond_unavailable(exchange);
	put_text(view, "role", part_word(member->role));
	put_text(view, "stage", stage_words[table->row.stage]);
	return respond_json(exchange, MHD_HTTP_OK, view);
}

struct response api_revoke_token(struct exchange *exchange)
{
	api_token_revoke(exchange->visit->db, exchange_bearer(exchange));
	if (!visit_commit(exchange->visit))
		return respond_unavailable(exchange);
	return respond_json(exchange, MHD_HTTP_OK,
			    json_in(exchange->arena, json_pack("{s:b}", "revoked", true)));
}
