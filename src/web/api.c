#include "web/api.h"

#include <inttypes.h>
#include <string.h>

#include "render/letter_json.h"
#include "store/api_tokens.h"
#include "table/letters.h"
#include "table/past.h"
#include "web/parts.h"
#include "web/submission.h"

#define MAX_REQUEST_ID 200

static const char *const stage_words[] = {
	[STAGE_LOBBY] = "lobby", [STAGE_RUNNING] = "running", [STAGE_OVER] = "over"};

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

/* Returns NULL, or what is wrong. `id` stays NULL if the body has none. */
static const struct message *read_orders(struct exchange *exchange, struct request *request,
					 const char **id)
{
	struct arena *arena = exchange->arena;
	const char *text = buffer_text(&exchange->body);
	const json_t *body = strlen(text) == exchange->body.length ? json_read(arena, text) : NULL;
	const json_t *phase = json_object_get(body, "phase_id");
	const json_t *given_id = json_object_get(body, "request_id");
	const char *orders = json_text_at(body, "orders");

	*id = json_string_value(given_id);
	if (!json_is_object(body))
		return MESSAGE(arena, "api.no-object");
	if (!json_is_integer(phase) || json_integer_value(phase) < 0)
		return MESSAGE(arena, "api.no-phase");
	if (!orders)
		return MESSAGE(arena, "api.no-orders");
	if (given_id && !json_is_null(given_id) && (!*id || !**id || strlen(*id) > MAX_REQUEST_ID))
		return MESSAGE(arena, "api.bad-request-id", ARG_NUMBER("max", MAX_REQUEST_ID));
	request->text = text_clean(arena, orders, strlen(orders));
	request->phase_id = json_integer_value(phase);
	return NULL;
}

struct response api_take_orders(struct exchange *exchange)
{
	struct arena *arena = exchange->arena;
	struct request request = request_of_member(exchange);
	struct strings identity = {0};
	const char *id;
	const struct message *wrong = read_orders(exchange, &request, &id);

	if (wrong)
		return respond_problem(exchange, MHD_HTTP_BAD_REQUEST, wrong);
	request.person = exchange->person;
	request.omits_position = true;
	if (id) {
		PUSH(arena, identity, text_format(arena, "api %" PRId64, request.member_id));
		PUSH(arena, identity, id);
	}

	struct submission done = submit_once(exchange, &request, identity);

	if (!visit_commit(exchange->visit))
		return respond_unavailable(exchange);

	unsigned status = verdict_status(done.answer.verdict);
	json_t *answer = letter_answer_json(arena, done.answer.letter);

	put_text(answer, "verdict", verdict_name(done.answer.verdict));
	if (status >= MHD_HTTP_BAD_REQUEST)
		json_object_set(answer, "error", json_object_get(answer, "text"));
	if (done.is_repeat)
		facts_set(arena, &exchange->headers, "Idempotent-Replayed", "true");
	return respond_json(exchange, status, answer);
}

struct response api_revoke_token(struct exchange *exchange)
{
	api_token_revoke(exchange->visit->db, exchange_bearer(exchange));
	if (!visit_commit(exchange->visit))
		return respond_unavailable(exchange);
	return respond_json(exchange, MHD_HTTP_OK,
			    json_in(exchange->arena, json_pack("{s:b}", "revoked", true)));
}
