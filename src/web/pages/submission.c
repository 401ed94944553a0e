#include "web/pages/submission.h"

#include "table/letters/queueing.h"
#include "table/request/confirmations.h"

struct request request_of_member(const struct exchange *exchange)
{
	return (struct request){NULL, PROOF_KEY, exchange->person->id, exchange->member->id,
				exchange->member->key_generation};
}

static bool reopen_table(struct exchange *exchange, int64_t member_id)
{
	struct table *table = table_open(exchange->transaction, exchange->table->row.id);
	struct member *member = table ? table_member(table, member_id) : NULL;

	if (!member) {
		db_fail(exchange->transaction->db, "game %s cannot be opened again",
			exchange->table->row.name);
		return false;
	}
	exchange->table = table;
	exchange->member = member;
	return true;
}

/* Only mail can say yes to a question other than a guess, or carry a new reply key. */
static void mail_if_needed(struct exchange *exchange, const struct request *request,
			   struct answer *answer)
{
	bool asks = answer->verdict == VERDICT_ASKED && !answer->letter->guess;
	bool has_new_key = request->member_id
				   ? exchange->member->key_generation != request->key_generation
				   : answer->member_id != 0;

	if (!asks && !has_new_key)
		return;
	if (!letter_send_limited(exchange->transaction, exchange->person, answer->member_id,
				 answer->letter, answer_need(answer)) &&
	    asks)
		*answer = request_refuse(exchange->transaction, request,
					 MESSAGE(exchange->arena, "web.question-unsent"));
}

static struct answer refuse_old_repeat(const struct exchange *exchange,
				       const struct request *request)
{
	struct answer answer = request_refuse(exchange->transaction, request,
					      MESSAGE(exchange->arena, "web.answer-pruned"));

	answer.verdict = VERDICT_STALE;
	return answer;
}

struct submission submit_once(struct exchange *exchange, const struct request *request,
			      struct strings identity)
{
	struct transaction *transaction = exchange->transaction;
	struct answer answer;

	if (identity.count && request_recall_answer(transaction, identity, &answer))
		return (struct submission){
			answer.letter ? answer : refuse_old_repeat(exchange, request), true};
	answer = *text_trim(exchange->arena, request->text) || request->attachments.count
			 ? request_submit_from_page(transaction, request)
			 : request_refuse(transaction, request,
					  MESSAGE(exchange->arena, "web.empty"));
	if (!request->member_id || reopen_table(exchange, request->member_id))
		mail_if_needed(exchange, request, &answer);
	if (identity.count)
		request_keep_answer(transaction, identity, &answer);
	return (struct submission){answer};
}

unsigned verdict_status(enum verdict verdict)
{
	static const unsigned statuses[] = {
		[VERDICT_ACCEPTED] = MHD_HTTP_OK,
		[VERDICT_REFUSED] = MHD_HTTP_UNPROCESSABLE_CONTENT,
		[VERDICT_STALE] = MHD_HTTP_CONFLICT,
		[VERDICT_ASKED] = MHD_HTTP_ACCEPTED,
		[VERDICT_UNREAD] = MHD_HTTP_UNPROCESSABLE_CONTENT,
	};

	return statuses[verdict];
}
