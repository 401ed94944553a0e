#include "table/request/asking.h"

#include "model/mail_markers.h"
#include "store/service/restores.h"
#include "table/request/signing.h"

#define QUESTION_DAYS 7
#define MAX_SHOWN 2000

int64_t question_keep(struct transaction *transaction, const struct request *request,
		      struct question question)
{
	question.person_id = request->person_id;
	question.member_id = request->member_id;
	question.key_generation = request->key_generation;
	question.phase_id = request->phase_id;
	question.route = request->route;
	question.typed = request->text;
	question.written_at = request->written_at ? request->written_at : transaction->now;
	question.expires_at = transaction->now + QUESTION_DAYS * DAY;
	return question_add(transaction->db, &question);
}

void question_ask(struct transaction *transaction, const struct request *request,
		  struct question question, struct letter *letter)
{
	static const char *const headlines[] = {[PURPOSE_REQUEST] = "question.confirm",
						[PURPOSE_FORGED] = "question.forged",
						[PURPOSE_RESTORED] = "question.restored"};
	struct arena *arena = transaction->arena;
	const char *shown = text_trim(
		arena,
		text_shorten(arena, options_elide(arena, signing_shown_text(arena, request->text)),
			     MAX_SHOWN));
	instant_t backup_time =
		question.purpose == PURPOSE_RESTORED ? restore_backup_time(transaction->db) : 0;

	letter->question_id = question_keep(transaction, request, question);
	letter->subject = MESSAGE(arena, "subject.question");
	PUSH_MESSAGE(arena, letter->headline,
		     question.alias ? "question.alias" : headlines[question.purpose],
		     ARG_TEXT("address", question.alias), ARG_TIME("time", backup_time),
		     ARG_NUMBER("n", QUESTION_DAYS));
	PUSH_MESSAGE(arena, letter->paragraphs, "question.text",
		     ARG_TEXT("text", keys_scrub(arena, &transaction->service->secret, shown)));
}

void question_ask_as_needed(struct command_context *context, struct request request)
{
	struct transaction *transaction = context->transaction;
	const struct needed_yes *needed = &context->question;
	struct question question = {.purpose = PURPOSE_REQUEST};
	struct letter *letter = context->answer;
	const char *shown = needed->shown ? needed->shown : request.text;

	FOR_EACH (reason, needed->reasons)
		context_say(context, *reason);
	if (!needed->headline) {
		question_ask(transaction, &request, question, letter);
		return;
	}
	request.text = needed->text ? needed->text : request.text;
	request.phase_id = context->table->row.phase_id;
	request.route = 0;
	letter->question_id = question_keep(transaction, &request, question);
	letter->subject = MESSAGE(context->arena, "subject.question");
	letter->replies = needed->replies;
	PUSH(context->arena, letter->headline, needed->headline);
	if (*shown)
		SAY(context, "question.text",
		    ARG_TEXT("text", keys_scrub(context->arena, &transaction->service->secret,
						text_shorten(context->arena, shown, MAX_SHOWN))));
}
