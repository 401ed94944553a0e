#include "table/request/post_answers.h"

#include <glib.h>
#include <string.h>

#include "table/commands/commands.h"
#include "table/commands/talk.h"
#include "table/parse/talk/courtesy.h"
#include "table/request/drafts.h"
#include "table/request/posts.h"
#include "table/request/signing.h"

#define MOST_SHOWN_UNSENT 8000

static bool has_files_left(const struct command_context *context)
{
	return context->attachments.count && !context->has_taken_attachments;
}

/* "Roll d20 for initiative, everyone" may have been meant as a post. */
static bool is_plainly_command(const struct parsed_message *parsed, const char *whole)
{
	const struct command *first = parsed->commands.items;

	return parsed->commands.count && text_equal(first->typed, whole) &&
	       !(first->spec->claims && g_unichar_isupper(g_utf8_get_char(whole)));
}

/* What the request has left unsent; its text is NULL if that is nothing. */
static struct held_talk left_unsent(const struct command_context *context,
				    const struct request *request,
				    const struct parsed_message *parsed, enum verdict verdict)
{
	const struct command *talk = talk_among(parsed);
	const char *whole = text_trim(context->arena, request->text);
	struct talk_target target;

	if (context->held.text)
		return context->held;
	if (talk && !context->has_posted && talk->text && *talk->text)
		return talk_target_of(context, talk, &target)
			       ? (struct held_talk){talk->text}
			       : (struct held_talk){target.text,
						    .intended = target.conversations.items[0]};
	if (parsed->prose && *parsed->prose &&
	    (!parsed->is_courtesy ||
	     (verdict == VERDICT_UNREAD && !courtesy_is_thanks(context->arena, parsed->prose))) &&
	    !(verdict == VERDICT_REFUSED && strings_contain(parsed->typed, parsed->prose)) &&
	    !(request->answers_question && verdict == VERDICT_UNREAD))
		return (struct held_talk){parsed->prose};
	if (context->thread.conversation && !context->has_posted && verdict == VERDICT_REFUSED &&
	    !parsed->orders.count && !is_plainly_command(parsed, whole))
		return (struct held_talk){whole};
	if (has_files_left(context) && verdict == VERDICT_UNREAD && !request->answers_question)
		return (struct held_talk){whole};
	return (struct held_talk){0};
}

static bool has_nothing_to_tell(const struct command_context *context,
				const struct request *request, const struct parsed_message *parsed,
				const struct answer *answer)
{
	if (answer->must_be_told || context->owes_answer || parsed->passed_over ||
	    request->proof == PROOF_YES || (parsed->unread.count && !parsed->is_courtesy))
		return false;
	if (answer->verdict == VERDICT_UNREAD)
		return parsed->is_courtesy && *parsed->prose && !request->answers_question;
	/* Only a vote in a post, which changes nothing, can do without a receipt. */
	if (parsed->orders.count &&
	    !(context->has_posted && talk_among(parsed)->spec == &post_command))
		return false;
	return answer->verdict == VERDICT_ACCEPTED &&
	       (context->has_posted ? parsed->commands.count == 1 : context->answers_draft);
}

void letter_add_unsent_post(struct letter *letter, struct transaction *transaction,
			    const char *text)
{
	struct arena *arena = transaction->arena;
	const char *shown = text_shorten(arena, text_trim(arena, signing_shown_text(arena, text)),
					 MOST_SHOWN_UNSENT);

	if (*shown)
		PUSH_MESSAGE(
			arena, letter->paragraphs, "posting.unsent",
			ARG_TEXT("text", keys_scrub(arena, &transaction->service->secret, shown)));
}

bool request_is_thanks(struct transaction *transaction, const struct request *request)
{
	struct reader_state reader = {transaction->arena, &all_commands, &(struct vocabulary){0},
				      WHO_ALL, &transaction->service->limits};

	return !request->route && *request->text && text_is_courtesy(&reader, request->text) &&
	       courtesy_is_thanks(transaction->arena, request->text);
}

void post_explain_question(struct command_context *context)
{
	struct conversation conversation;

	if (context->thread.conversation && context->member &&
	    conversation_find(context->table, context->member, context->thread.conversation,
			      &conversation))
		SAY(context, "posting.after-yes", ARG_MESSAGE("title", conversation.title));
}

void answer_for_talk(struct command_context *context, const struct request *request,
		     const struct parsed_message *parsed, struct answer *answer)
{
	struct arena *arena = context->arena;
	struct letter *letter = answer->letter;
	struct held_talk held =
		answer->member_id && request->is_mail && request->proof != PROOF_NONE
			? left_unsent(context, request, parsed, answer->verdict)
			: (struct held_talk){0};

	answer->needs_confirming =
		context->held.may_be_mere_text && answer->verdict != VERDICT_ACCEPTED;
	if (!held.text) {
		answer->is_silent = has_nothing_to_tell(context, request, parsed, answer);
		return;
	}

	/* A post gets no receipt, so silence would say that it had gone. This answer is no
	 * conversation's mail, so a responder cannot loop on it. */
	answer->must_be_told |= request->conversation != NULL;

	const struct command *talk = talk_among(parsed);
	bool is_only_talk =
		!parsed->orders.count &&
		parsed->commands.count == (talk && (talk->spec == &post_command || held.why)) &&
		(answer->verdict != VERDICT_REFUSED || talk || held.why || parsed->passed_over);
	struct messages said = letter->paragraphs;
	bool is_prose = held.text == parsed->prose;

	held.text = keys_scrub(arena, &context->transaction->service->secret, held.text);
	held.written_in = context->thread.conversation;
	if (answer->verdict == VERDICT_UNREAD && !parsed->passed_over)
		letter->paragraphs = (struct messages){0};
	if ((!*held.text && (!has_files_left(context) || answer->verdict == VERDICT_REFUSED)) ||
	    strlen(held.text) > (size_t)context->transaction->service->limits.talk_bytes ||
	    !draft_offer(context, &held)) {
		letter->paragraphs = said;
		if (held.why)
			context_say(context, held.why);
		if (!is_prose)
			letter_add_unsent_post(letter, context->transaction, held.text);
		return;
	}
	if (is_prose || !talk)
		letter->unread = (struct strings){0};
	/* That a held post brought a question about orders would show that its writer has some. */
	if (!is_only_talk && !(held.why && letter->question_id))
		return;
	letter->subject = MESSAGE(arena, "subject.draft");
	letter->headline = (struct messages){0};
	PUSH_MESSAGE(arena, letter->headline, "headline.draft");
	if (answer->verdict == VERDICT_ACCEPTED)
		answer->verdict = VERDICT_ASKED;
}
