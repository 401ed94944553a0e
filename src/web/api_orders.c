/*
 * Orders through the API. Those that come together share a transaction, and so each statement and
 * the flush to disk. They are still judged one after another, each whole or not at all.
 */
#include <inttypes.h>
#include <string.h>

#include "base/language.h"
#include "render/letter_json.h"
#include "web/api.h"
#include "web/convoy.h"
#include "web/submission.h"

#define MAX_REQUEST_ID 200

struct order {
	struct exchange *exchange;
	const char *token;
	bool is_read;
	const char *text, *request_id; /* the id may be NULL */
	int64_t phase_id;
	const struct message *fault; /* of the body */
	bool is_answered;
	struct response response;
};

static const struct message *take_fields(struct order *order, const json_t *body)
{
	struct arena *arena = order->exchange->arena;
	const json_t *phase = json_object_get(body, "phase_id");
	const json_t *given_id = json_object_get(body, "request_id");
	const char *orders = json_text_at(body, "orders"), *id = json_string_value(given_id);

	if (!json_is_object(body))
		return MESSAGE(arena, "api.no-object");
	if (!json_is_integer(phase) || json_integer_value(phase) < 0)
		return MESSAGE(arena, "api.no-phase");
	if (!orders)
		return MESSAGE(arena, "api.no-orders");
	if (given_id && !json_is_null(given_id) && (!id || !*id || strlen(id) > MAX_REQUEST_ID))
		return MESSAGE(arena, "api.bad-request-id", ARG_NUMBER("max", MAX_REQUEST_ID));
	order->text = text_clean(arena, orders, strlen(orders));
	order->request_id = id ? text_copy(arena, id) : NULL;
	order->phase_id = json_integer_value(phase);
	return NULL;
}

/* Parsed JSON can be sixty times its text, so a stranger's is never parsed, and none is kept. */
static void read_body(struct order *order)
{
	if (order->is_read)
		return;

	const struct buffer *bytes = &order->exchange->body;
	const char *text = buffer_text(bytes);
	struct arena *scratch = arena_new();

	order->fault =
		take_fields(order, strlen(text) == bytes->length ? json_read(scratch, text) : NULL);
	order->is_read = true;
	arena_free(scratch);
}

static struct strings identity_of(const struct order *order, int64_t member_id)
{
	struct arena *arena = order->exchange->arena;
	struct strings identity = {0};

	if (order->request_id) {
		PUSH(arena, identity, text_format(arena, "api %" PRId64, member_id));
		PUSH(arena, identity, order->request_id);
	}
	return identity;
}

/* The response holds only if the visit commits. */
static struct response judge(struct order *order, const struct api_caller *caller)
{
	struct exchange *exchange = order->exchange;
	struct response refusal;

	if (!api_admit(exchange, caller, true, &refusal))
		return refusal;
	read_body(order);
	if (order->fault)
		return respond_problem(exchange, MHD_HTTP_BAD_REQUEST, order->fault);

	struct request request = request_of_member(exchange);

	request.text = order->text;
	request.phase_id = order->phase_id;
	request.person = exchange->person;
	request.omits_position = true;

	struct submission done =
		submit_once(exchange, &request, identity_of(order, request.member_id));
	unsigned status = verdict_status(done.answer.verdict);
	json_t *answer = letter_answer_json(exchange->arena, done.answer.letter);

	put_text(answer, "verdict", verdict_name(done.answer.verdict));
	if (status >= MHD_HTTP_BAD_REQUEST)
		json_object_set(answer, "error", json_object_get(answer, "text"));
	if (done.is_repeat)
		facts_set(exchange->arena, &exchange->headers, "Idempotent-Replayed", "true");
	return respond_json(exchange, status, answer);
}

static void answer_in(struct visit *visit, struct order *order, const struct api_caller *caller)
{
	struct exchange *exchange = order->exchange;

	language_use(ENGLISH);
	exchange->visit = visit;
	exchange->headers = (struct facts){0};
	order->response = judge(order, caller);
	order->is_answered = true;
	visit_put_away(visit);
	exchange_leave_visit(exchange);
}

static const struct api_caller *find_callers(struct visit *visit, void **orders, size_t count)
{
	struct strings tokens = {0}, game_names = {0};

	for (size_t i = 0; i < count; i++) {
		const struct order *order = orders[i];

		PUSH(visit->arena, tokens, order->token);
		PUSH(visit->arena, game_names, order->exchange->word);
	}
	return api_callers_find(visit->db, tokens, game_names);
}

/* Says which can go now. To wait for a game that is locked would hold up all the others. */
static void reserve_games(struct visit *visit, void **orders, const struct api_caller *callers,
			  size_t count, bool *goes)
{
	struct strings identities[MAX_CONVOY];
	struct ids game_ids = {0};
	size_t expected = 0;

	for (size_t i = 0; i < count; i++) {
		if (!callers[i].game_id)
			continue;
		read_body(orders[i]);
		PUSH(visit->arena, game_ids, callers[i].game_id);
	}
	visit_reserve(visit, game_ids);
	for (size_t i = 0; i < count; i++) {
		const struct order *order = orders[i];
		bool is_reserved = stored_game_find(visit->ahead.reserved, callers[i].game_id);

		goes[i] = is_reserved || !callers[i].game_id;
		if (is_reserved && order->request_id)
			identities[expected++] = identity_of(order, callers[i].member_id);
	}
	door_expect(visit, identities, expected);
}

static void answer_together(void **orders, size_t count)
{
	const struct order *first = orders[0];
	struct visit *visit = visit_open(first->exchange->site->service, false);
	const struct api_caller *callers = find_callers(visit, orders, count);
	bool goes[MAX_CONVOY];

	/* A command such as `watch` opens a second game. */
	visit->never_waits = true;
	reserve_games(visit, orders, callers, count, goes);
	for (size_t i = 0; i < count; i++)
		if (goes[i])
			answer_in(visit, orders[i], &callers[i]);

	bool is_committed = visit_commit(visit);
	/* One order must not fail the others. But with the database gone, it may have committed. */
	bool tries_each = !is_committed && db_is_surely_undone(visit->db);

	for (size_t i = 0; i < count && !is_committed; i++) {
		struct order *order = orders[i];

		order->response = respond_unavailable(order->exchange);
		order->is_answered = !tries_each;
	}
	visit_end(visit);
}

static void answer_alone(struct order *order)
{
	struct visit *visit = visit_open(order->exchange->site->service, false);

	answer_in(visit, order, find_callers(visit, &(void *){order}, 1));
	if (!visit_commit(visit))
		order->response = respond_unavailable(order->exchange);
	visit_end(visit);
}

struct response api_take_orders(struct exchange *exchange)
{
	struct order order = {exchange, exchange_bearer(exchange)};

	road_travel(exchange->road, &order, answer_together);
	if (!order.is_answered)
		answer_alone(&order);
	return order.response;
}
