#include "web/pages/form_submit.h"

#include <inttypes.h>
#include <string.h>

#include "table/files/held_files.h"
#include "table/play/commit.h"

struct request request_of_person(const struct exchange *exchange, const char *text)
{
	return (struct request){text, PROOF_KEY, exchange->person->id, .phase_id = CURRENT_PHASE};
}

/* Without scripts a form sends all its files, whichever of its buttons is pressed. */
static void tell_of_other_files(const struct exchange *exchange, const struct request *request,
				struct answer *answer)
{
	struct attachments all = upload_files(exchange->upload, NULL), others = {0};

	FOR_EACH (file, all) {
		bool is_in_request = false;

		FOR_EACH (own, request->attachments)
			is_in_request |= own->bytes == file->bytes;
		if (!is_in_request)
			PUSH(exchange->arena, others, *file);
	}
	letter_add_unsent_files(answer->letter, exchange->arena, others, false);
	answer->is_silent &= !others.count;
}

static struct strings identity_of(const struct exchange *exchange, const struct request *request,
				  const char *id_field)
{
	struct arena *arena = exchange->arena;
	struct strings identity = {0};

	PUSH(arena, identity,
	     text_format(arena, "form %" PRId64 " %" PRId64 " %" PRId64, request->person_id,
			 request->member_id, request->phase_id));
	PUSH(arena, identity, exchange_field(exchange, id_field));
	/* The text counts too: someone who goes back and changes a form means it as a new one. */
	PUSH(arena, identity, request->text);
	if (request->answers)
		PUSH(arena, identity, text_format(arena, "%" PRId64, request->answers));
	if (request->conversation)
		PUSH(arena, identity,
		     text_format(arena, "%s %d", request->conversation, request->is_confirmed));
	if (request->attachments.count)
		PUSH(arena, identity, attachments_digest(arena, request->attachments));
	return identity;
}

struct submission send_form(struct exchange *exchange, const struct request *request,
			    const struct message *objection)
{
	if (objection)
		return (struct submission){
			request_refuse(exchange->transaction, request, objection)};

	struct submission submission =
		submit_once(exchange, request, identity_of(exchange, request, "request_id"));
	struct answer earlier;

	if (submission.answer.verdict == VERDICT_STALE &&
	    request_recall_answer(exchange->transaction,
				  identity_of(exchange, request, "last_request_id"), &earlier) &&
	    earlier.verdict == VERDICT_ACCEPTED)
		submission = (struct submission){earlier, true};
	tell_of_other_files(exchange, request, &submission.answer);
	return submission;
}

bool form_is_repeat(struct exchange *exchange, const char *action, const char *detail)
{
	const char *identity[] = {
		text_format(exchange->arena, "%s %" PRId64, action, exchange->person->id),
		exchange_field(exchange, "request_id"), detail};

	return request_is_repeat(exchange->transaction,
				 (struct strings){identity, COUNT_OF(identity)});
}

const struct message *unless_one_word(struct arena *arena, const char *text)
{
	return *text && !strpbrk(text, " \t\n;") ? NULL : MESSAGE(arena, "web.one-word");
}

void page_take_answer(struct game_page *page, const struct submission *submission)
{
	page->answer = submission->answer.letter;
	page->verdict = verdict_name(submission->answer.verdict);
	page->is_repeat = submission->is_repeat;
}

struct response respond_with_answer(struct exchange *exchange, const struct submission *submission,
				    const char *template, json_t *values)
{
	enum verdict verdict = submission->answer.verdict;
	struct game_page page = {0};

	page_take_answer(&page, submission);
	if (!game_page_put_answer(exchange->arena, values, &page))
		return respond_broken();
	if (!transaction_commit(exchange->transaction))
		return respond_unavailable(exchange);
	return respond_page(exchange, verdict_status(verdict), template, values);
}

struct response respond_incomplete(struct exchange *exchange)
{
	return respond_problem(exchange, MHD_HTTP_BAD_REQUEST,
			       MESSAGE(exchange->arena, "web.problem.incomplete"));
}

struct response commit_and_redirect(struct exchange *exchange, const char *path)
{
	return transaction_commit(exchange->transaction) ? respond_redirect(exchange, path)
							 : respond_unavailable(exchange);
}
