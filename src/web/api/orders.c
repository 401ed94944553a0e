/*
 * Orders and posts through the API. Those that come together share a transaction, and so each
 * statement and the flush to disk. They are still judged one after another, each whole or not at
 * all.
 */
#include <string.h>

#include "i18n/language.h"
#include "table/play/commit.h"
#include "table/talk/conversations.h"
#include "web/api/api.h"
#include "web/api/group_commit.h"
#include "web/api/request_body.h"

struct api_order {
	struct exchange *exchange;
	const char *token;
	bool is_post, is_read;
	const char *text, *request_id; /* the id may be NULL */
	int64_t phase_id;
	const char *conversation;
	const struct readers *expected;
	bool is_mere_text;
	const struct message *fault; /* of the body */
	bool is_answered;
	struct response response;
};

static const struct message *take_fields_of_post(struct api_order *order, const json_t *body)
{
	struct arena *arena = order->exchange->arena;
	const json_t *readers = json_object_get(body, "readers");
	struct readers *expected =
		readers && !json_is_null(readers) ? NEW(arena, struct readers) : NULL;

	if (!json_text_at(body, "conversation"))
		return MESSAGE(arena, "api.no-conversation");
	if (expected && !readers_read(arena, json_string_value(readers), expected))
		return MESSAGE(arena, "api.bad-readers");
	order->conversation = text_copy(arena, json_text_at(body, "conversation"));
	order->expected = expected;
	order->is_mere_text = json_flag_at(body, "as_text");
	return NULL;
}

static const struct message *take_fields(struct api_order *order, const json_t *body)
{
	struct arena *arena = order->exchange->arena;
	const json_t *phase = json_object_get(body, "phase_id");
	const char *orders = json_text_at(body, order->is_post ? "text" : "orders");

	if (!json_is_integer(phase) || json_integer_value(phase) < 0)
		return MESSAGE(arena, "api.no-phase");
	if (!orders)
		return MESSAGE(arena, order->is_post ? "api.no-text" : "api.no-orders");
	order->text = text_clean(arena, orders, strlen(orders));
	order->phase_id = json_integer_value(phase);
	return order->is_post ? take_fields_of_post(order, body) : NULL;
}

/* Parsed JSON can be sixty times its text, so a stranger's is never parsed, and none is kept. */
static void read_body(struct api_order *order)
{
	if (order->is_read)
		return;

	struct arena *scratch = arena_new();
	json_t *body;

	order->fault = api_body_read(order->exchange, scratch, &body, &order->request_id);
	if (!order->fault)
		order->fault = take_fields(order, body);
	order->is_read = true;
	arena_free(scratch);
}

static struct strings identity_of(const struct api_order *order, int64_t member_id)
{
	return api_identity(order->exchange->arena, member_id, order->request_id);
}

/* The response holds only if the transaction commits. */
static struct response judge(struct api_order *order, const struct api_caller *caller)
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
	request.attachments = upload_files(exchange->upload, NULL);
	request.phase_id = order->phase_id;
	request.person = exchange->person;
	request.omits_position = true;
	request.is_from_program = true;
	request.conversation = order->conversation;
	request.expected = order->expected;
	request.is_plain = true;
	request.is_confirmed = order->is_mere_text;

	struct submission done =
		submit_once(exchange, &request, identity_of(order, request.member_id));

	return respond_json(exchange, verdict_status(done.answer.verdict),
			    api_answer(exchange, &done));
}

static void answer_in(struct transaction *transaction, struct api_order *order,
		      const struct api_caller *caller)
{
	struct exchange *exchange = order->exchange;

	language_use(ENGLISH);
	exchange->transaction = transaction;
	exchange->headers = (struct facts){0};
	order->response = judge(order, caller);
	order->is_answered = true;
	transaction_put_away(transaction);
	exchange_leave_transaction(exchange);
}

static const struct api_caller *find_callers(struct transaction *transaction, void **orders,
					     size_t count)
{
	struct strings tokens = {0}, game_names = {0};

	for (size_t i = 0; i < count; i++) {
		const struct api_order *order = orders[i];

		PUSH(transaction->arena, tokens, order->token);
		PUSH(transaction->arena, game_names, order->exchange->word);
	}
	return api_callers_find(transaction->db, tokens, game_names);
}

/* Says which can go now. To wait for a game that is locked would hold up all the others. */
static void reserve_games(struct transaction *transaction, void **orders,
			  const struct api_caller *callers, size_t count, bool *goes)
{
	struct strings identities[MAX_GROUP];
	struct ids game_ids = {0};
	size_t expected = 0;

	for (size_t i = 0; i < count; i++) {
		if (!callers[i].game_id)
			continue;
		read_body(orders[i]);
		PUSH(transaction->arena, game_ids, callers[i].game_id);
	}
	transaction_reserve(transaction, game_ids);
	for (size_t i = 0; i < count; i++) {
		const struct api_order *order = orders[i];
		bool is_reserved =
			stored_game_find(transaction->ahead.reserved, callers[i].game_id);

		goes[i] = is_reserved || !callers[i].game_id;
		if (is_reserved && order->request_id)
			identities[expected++] = identity_of(order, callers[i].member_id);
	}
	request_expect(transaction, identities, expected);
}

static void answer_together(void **orders, size_t count)
{
	const struct api_order *first = orders[0];
	struct transaction *transaction = transaction_open(first->exchange->site->service, false);
	const struct api_caller *callers = find_callers(transaction, orders, count);
	bool goes[MAX_GROUP];

	/* A command such as `watch` opens a second game, which may be locked. */
	transaction->gives_way = true;
	reserve_games(transaction, orders, callers, count, goes);
	for (size_t i = 0; i < count; i++)
		if (goes[i])
			answer_in(transaction, orders[i], &callers[i]);

	bool is_committed = transaction_commit(transaction);
	/* One order must not fail the others. But with the database gone, it may have committed. */
	bool tries_each = !is_committed && db_is_surely_undone(transaction->db);

	for (size_t i = 0; i < count && !is_committed; i++) {
		struct api_order *order = orders[i];

		order->response = respond_unavailable(order->exchange);
		order->is_answered = !tries_each;
	}
	transaction_end(transaction);
}

static void answer_alone(struct api_order *order)
{
	exchange_begin_transaction(order->exchange, false);

	struct transaction *transaction = order->exchange->transaction;

	answer_in(transaction, order, find_callers(transaction, &(void *){order}, 1));
	if (!transaction_commit(transaction))
		order->response = respond_unavailable(order->exchange);
	order->exchange->transaction = transaction;
	exchange_end_transaction(order->exchange);
}

static struct response take(struct exchange *exchange, bool is_post)
{
	struct api_order order = {exchange, exchange_bearer(exchange), is_post};

	commit_queue_run(exchange->commit_queue, &order, answer_together);
	if (!order.is_answered)
		answer_alone(&order);
	return order.response;
}

struct response api_take_orders(struct exchange *exchange)
{
	return take(exchange, false);
}

struct response api_take_post(struct exchange *exchange)
{
	return take(exchange, true);
}
