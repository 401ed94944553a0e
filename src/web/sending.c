#include "web/submission.h"

#include <inttypes.h>
#include <string.h>

#include "table/letters.h"
#include "web/game_page.h"

struct submission submission_of_person(const struct exchange *exchange, const char *text)
{
	return (struct submission){
		{text, PROOF_KEY, exchange->person->id, .phase_id = CURRENT_PHASE},
		.objection_verdict = VERDICT_REFUSED};
}

/* The text counts too: someone who goes back and changes a form means it as a new one. */
static struct strings identity_of(const struct exchange *exchange, const struct request *request)
{
	struct strings parts = {0};

	PUSH(exchange->arena, parts,
	     text_format(exchange->arena, "form %" PRId64 " %" PRId64 " %" PRId64,
			 request->person_id, request->member_id, request->phase_id));
	PUSH(exchange->arena, parts, exchange_field(exchange, "request_id"));
	PUSH(exchange->arena, parts, request->text);
	return parts;
}

static bool reopen(struct exchange *exchange, const struct request *request)
{
	exchange->person = person_load(exchange->visit->db, request->person_id);
	if (!request->member_id)
		return exchange->person != NULL;
	exchange->table = table_open(exchange->visit, exchange->table->row.id);
	exchange->member =
		exchange->table ? table_member(exchange->table, request->member_id) : NULL;
	return exchange->person && exchange->member;
}

/* Only mail can say yes to a question, and only mail can carry a key. */
static void mail_if_needed(struct exchange *exchange, const struct request *request,
			   struct answer *answer)
{
	bool asks = answer->verdict == VERDICT_ASKED;
	bool has_new_key = request->member_id
				   ? exchange->member->key_generation != request->key_generation
				   : answer->member_id != 0;

	if ((asks || has_new_key) &&
	    !letter_send_limited(exchange->visit, exchange->person, answer->member_id,
				 answer->letter) &&
	    asks)
		*answer = door_refuse(exchange->visit, request,
				      MESSAGE(exchange->arena, "web.question-unsent"));
}

bool submission_send(struct exchange *exchange, struct submission *submission)
{
	const struct request *request = &submission->request;
	struct answer *answer = &submission->answer;
	struct strings identity = identity_of(exchange, request);

	submission->is_repeat = door_is_repeat(exchange->visit, identity, answer);
	if (submission->is_repeat)
		return true;
	if (submission->objection) {
		*answer = door_refuse(exchange->visit, request, submission->objection);
		answer->verdict = submission->objection_verdict;
	} else {
		*answer = door_submit(exchange->visit, request);
	}
	if (!reopen(exchange, request))
		return false;
	mail_if_needed(exchange, request, answer);
	door_keep_answer(exchange->visit, identity, answer);
	return true;
}

unsigned submission_status(const struct submission *submission)
{
	static const unsigned statuses[] = {
		[VERDICT_ACCEPTED] = MHD_HTTP_OK,
		[VERDICT_REFUSED] = MHD_HTTP_UNPROCESSABLE_CONTENT,
		[VERDICT_STALE] = MHD_HTTP_CONFLICT,
		[VERDICT_ASKED] = MHD_HTTP_ACCEPTED,
		[VERDICT_UNREAD] = MHD_HTTP_UNPROCESSABLE_CONTENT,
	};

	return statuses[submission->answer.verdict];
}

bool field_is_one_word(const char *text)
{
	return *text && !strpbrk(text, " \t\n;");
}

struct response respond_with_answer(struct exchange *exchange, const struct submission *submission,
				    const char *template, json_t *values)
{
	struct game_page page = {.answer = submission->answer.letter,
				 .verdict = verdict_name(submission->answer.verdict),
				 .is_repeat = submission->is_repeat};

	if (!game_page_put_answer(exchange->arena, values, &page))
		return respond_html(MHD_HTTP_OK, NULL);
	if (!visit_commit(exchange->visit))
		return respond_unavailable(exchange);
	return respond_page(exchange, submission_status(submission), template, values);
}
