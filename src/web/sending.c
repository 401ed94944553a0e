#include "web/sending.h"

#include <inttypes.h>
#include <string.h>

#include "web/game_page.h"

struct request request_of_person(const struct exchange *exchange, const char *text)
{
	return (struct request){text, PROOF_KEY, exchange->person->id, .phase_id = CURRENT_PHASE};
}

struct submission send_form(struct exchange *exchange, const struct request *request,
			    const struct message *objection)
{
	struct arena *arena = exchange->arena;
	struct strings identity = {0};

	if (objection)
		return (struct submission){door_refuse(exchange->visit, request, objection)};
	PUSH(arena, identity,
	     text_format(arena, "form %" PRId64 " %" PRId64 " %" PRId64, request->person_id,
			 request->member_id, request->phase_id));
	PUSH(arena, identity, exchange_field(exchange, "request_id"));
	/* The text counts too: someone who goes back and changes a form means it as a new one. */
	PUSH(arena, identity, request->text);
	return submit_once(exchange, request, identity);
}

bool form_is_repeat(struct exchange *exchange, const char *action, const char *detail)
{
	const char *identity[] = {
		text_format(exchange->arena, "%s %" PRId64, action, exchange->person->id),
		exchange_field(exchange, "request_id"), detail};

	return door_is_repeat(exchange->visit, (struct strings){identity, COUNT_OF(identity)});
}

const struct message *unless_one_word(struct arena *arena, const char *text)
{
	return *text && !strpbrk(text, " \t\n;") ? NULL : MESSAGE(arena, "web.one-word");
}

struct response respond_with_answer(struct exchange *exchange, const struct submission *submission,
				    const char *template, json_t *values)
{
	enum verdict verdict = submission->answer.verdict;
	struct game_page page = {.answer = submission->answer.letter,
				 .verdict = verdict_name(verdict),
				 .is_repeat = submission->is_repeat};

	if (!game_page_put_answer(exchange->arena, values, &page))
		return respond_broken();
	if (!visit_commit(exchange->visit))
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
	return visit_commit(exchange->visit) ? respond_redirect(exchange, path)
					     : respond_unavailable(exchange);
}
