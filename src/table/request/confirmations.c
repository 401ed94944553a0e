#include "table/request/confirmations.h"

#include <string.h>

#include "games/registry.h"
#include "table/commands/commands.h"
#include "table/entry/offers.h"
#include "table/files/held_files.h"
#include "table/letters/undelivered.h"
#include "table/parse/consent.h"
#include "table/parse/message.h"
#include "table/parse/sentences/spelling.h"
#include "table/parse/talk/ranking_line.h"
#include "table/parse/translate.h"
#include "table/parse/typed.h"
#include "table/request/carrying_out.h"
#include "table/request/documents/taking_documents.h"
#include "table/request/guesses.h"
#include "table/request/signing.h"

/* A yes or a no may come after a greeting, but not far down. */
#define LINES_SEARCHED 10

static bool opens_talk(struct arena *arena, const char *line)
{
	struct vocabulary no_game = {0};
	const struct command_spec *spec = command_find(
		&all_commands, translate_to_english(arena, &no_game, typed_first_word(arena, line)),
		WHO_ALL);

	return spec && (spec->traits & TAKES_TEXT);
}

/* The first line that says either decides. `rest` is the text without that word's part of it. */
static enum consent find_consent(struct arena *arena, const char *typed, bool is_for_guess,
				 const char **rest)
{
	struct strings lines = text_split(arena, typed, '\n');

	for (size_t i = 0;
	     i < lines.count && i < LINES_SEARCHED && !opens_talk(arena, lines.items[i]); i++) {
		enum consent consent = consent_in(arena, lines.items[i]);

		if (consent == CONSENT_MILD)
			consent = is_for_guess ? CONSENT_GIVEN : CONSENT_UNSAID;
		if (consent != CONSENT_UNSAID) {
			/* "No, Dan" gives the order that was meant. */
			const char *line = text_trim(arena, lines.items[i]);
			const char *stops = is_for_guess ? " ,.!;" : ";";

			line += strcspn(line, stops);
			lines.items[i] = line + strspn(line, stops);
			*rest = strings_join(arena, lines, "\n");
			return consent;
		}
	}
	return CONSENT_UNSAID;
}

bool question_is_answered_by(struct arena *arena, const char *typed)
{
	return find_consent(arena, typed, false, &typed) != CONSENT_UNSAID;
}

static const struct message *why_closed(struct arena *arena, const struct question *question)
{
	return MESSAGE(arena, question->state == QUESTION_WITHDRAWN ? "question.withdrawn"
								    : "question.closed");
}

/* The answer carries the question's key, so that a yes to it will do as well. */
static struct answer ask_again(struct transaction *transaction, const struct question *question,
			       const struct request *request, const char *why)
{
	bool is_open = question_is_open(question);
	struct answer answer = request_refuse(transaction, request,
					      is_open ? MESSAGE(transaction->arena, why)
						      : why_closed(transaction->arena, question));

	answer.letter->question_id = is_open ? question->id : 0;
	answer.letter->guess_number = is_open ? question->guess_number : 0;
	answer.letter->guess =
		is_open && question->purpose == PURPOSE_GUESS ? question->typed : NULL;
	return answer;
}

struct answer question_insist(struct transaction *transaction, const struct question *question,
			      const struct request *request)
{
	return ask_again(transaction, question, request, "question.wrong-address");
}

static struct answer decline(struct transaction *transaction, const struct question *question,
			     const struct request *request)
{
	question_set_state(transaction->db, question->id, QUESTION_DECLINED);
	files_release(transaction, question->member_id, (struct file_keeper){question->id});
	offer_report(transaction, question, QUESTION_DECLINED);

	struct answer answer = request_refuse(transaction, request,
					      MESSAGE(transaction->arena, "question.declined"));

	signing_decline(transaction, question->member_id, question->typed, answer.letter);
	return answer;
}

/* One that cannot be had now, as a seat in a full game, stays open. */
static struct answer accept_offer(struct transaction *transaction, const struct question *offer,
				  struct request request)
{
	request.offer = offer;

	struct answer answer = request_submit(transaction, &request);

	if (answer.verdict == VERDICT_ACCEPTED)
		question_set_state(transaction->db, offer->id, QUESTION_ACCEPTED);
	return answer;
}

static void ask_the_other_address(struct transaction *transaction, const struct question *question,
				  struct letter *letter)
{
	const struct person *owner = person_load(transaction->db, question->person_id);
	const struct message *wrong =
		owner ? offer_alias(transaction, owner, question->alias) : NULL;

	PUSH(transaction->arena, letter->paragraphs,
	     wrong ? wrong
		   : MESSAGE(transaction->arena, "alias.asked",
			     ARG_TEXT("address", question->alias)));
}

static bool must_wait_for_review(struct transaction *transaction, const struct request *request)
{
	const struct table *table =
		request->member_id ? table_open_for(transaction, request->member_id) : NULL;

	return table && table->row.awaits_review &&
	       table_member(table, request->member_id)->role != ROLE_MASTER;
}

static struct answer settle(struct transaction *transaction, const struct question *question,
			    struct request request, enum consent consent)
{
	if (!question_is_open(question))
		return request_refuse(transaction, &request,
				      why_closed(transaction->arena, question));
	if (consent == CONSENT_DENIED)
		return decline(transaction, question, &request);
	if (question->purpose == PURPOSE_GUESS && guess_is_overtaken(transaction, question))
		return request_refuse(transaction, &request,
				      MESSAGE(transaction->arena, "guess.overtaken"));
	if (question_is_offer(question))
		return accept_offer(transaction, question, request);
	if (must_wait_for_review(transaction, &request))
		return ask_again(transaction, question, &request, "restore.say-yes-again");
	question_set_state(transaction->db, question->id, QUESTION_ACCEPTED);
	request.text = question->typed;
	request.attachments =
		files_release(transaction, question->member_id, (struct file_keeper){question->id});
	request.phase_id =
		question->purpose == PURPOSE_GUESS ? question->phase_id : request.phase_id;
	request.written_at = question->written_at;
	request.route = 0;
	if (question->purpose != PURPOSE_GUESS)
		request_follow_route(transaction, &request, question->route);

	const struct question *first =
		question->stands_for ? question_lock(transaction->db, question->stands_for) : NULL;

	if (first)
		return question_answer(transaction, first, &request, true);
	request.proof = PROOF_YES;

	struct answer answer = request_submit(transaction, &request);

	if (question->alias)
		ask_the_other_address(transaction, question, answer.letter);
	return answer;
}

/* Of the seats that the one who is invited could rank; none for any other question. */
static struct seat_spellings seats_to_rank(struct transaction *transaction,
					   const struct question *question)
{
	const struct table *table = question->purpose == PURPOSE_INVITATION
					    ? table_peek(transaction, question->game_id)
					    : NULL;

	return table && table->row.stage == STAGE_LOBBY ? table->seat_spellings
							: (struct seat_spellings){0};
}

/* Gives the end of "Yes, I prefer France" a line of its own. */
static const char *with_ranking_apart(struct arena *arena, struct seat_spellings spellings,
				      const char *text)
{
	struct strings lines = text_split(arena, text, '\n');

	for (size_t i = 0; spellings.count && i < lines.count && i < LINES_SEARCHED; i++) {
		const char *line = lines.items[i],
			   *ranking = ranking_within(arena, spellings, line);

		if (ranking && ranking > line)
			lines.items[i] = text_format(arena, "%.*s\n%s", (int)(ranking - line), line,
						     ranking);
	}
	return strings_join(arena, lines, "\n");
}

/* Whether anything but chat came with a yes or a no. Chat is listed in the letter as not read. */
static bool asks_for_more(struct transaction *transaction, const struct question *question,
			  const struct request *rest, struct letter *letter)
{
	struct vocabulary vocabulary = {letter_views(letter), letter->game.nicks,
					.seat_spellings = seats_to_rank(transaction, question),
					.is_lobby = !letter->game.seats};
	bool is_guess = question->purpose == PURPOSE_GUESS; /* whose orders may be repeated */
	const char *text = signing_shown_text(transaction->arena, rest->text);
	struct parsed_message parsed;

	if (message_parse(transaction->arena, &all_commands, &vocabulary, WHO_ALL,
			  &transaction->service->limits, text, &parsed) ||
	    (parsed.orders.count && !is_guess) || parsed.commands.count)
		return true;
	if (!is_guess || !parsed.is_courtesy)
		letter->unread = parsed.unread;
	return false;
}

/* A yes may have given its sender a part or a new key, or ended the part that they had. */
static void follow_answer(struct transaction *transaction, const struct answer *answer,
			  struct request *rest)
{
	const struct table *table =
		answer->member_id ? table_open_for(transaction, answer->member_id) : NULL;

	if (answer->member_id != rest->member_id)
		rest->phase_id = answer->letter->game.phase_id;
	rest->member_id = answer->member_id;
	rest->key_generation = table ? table_member(table, answer->member_id)->key_generation : 0;
}

/* Whether a yes or a no to a guess comes with orders that are not the same, and so overrule it. */
static bool gives_other_orders(struct transaction *transaction, const struct question *guess,
			       const struct request *rest)
{
	struct arena *arena = transaction->arena;
	const struct table *table = table_open_for(transaction, rest->member_id);
	struct vocabulary vocabulary =
		table ? table_vocabulary(table, table_member(table, rest->member_id))
		      : (struct vocabulary){0};
	struct parsed_message parsed;

	return vocabulary.view &&
	       !message_parse(arena, &all_commands, &vocabulary, WHO_PLAYER,
			      &transaction->service->limits, rest->text, &parsed) &&
	       parsed.orders.count &&
	       !text_equal(guess->typed,
			   strings_join(arena,
					orders_if_legal(arena, &vocabulary, parsed.orders,
							!parsed.replaces_sheet),
					"\n"));
}

struct answer question_answer(struct transaction *transaction, const struct question *question,
			      const struct request *request, bool from_registered)
{
	struct request rest = *request;
	enum consent consent = find_consent(transaction->arena,
					    with_ranking_apart(transaction->arena,
							       seats_to_rank(transaction, question),
							       request->text),
					    question->purpose == PURPOSE_GUESS, &rest.text);

	struct command_context context = open_context(transaction, request);
	const struct question *adding =
		question_if_adding(transaction->arena, question, request->text);

	if (adding) {
		question = adding;
		consent = CONSENT_GIVEN;
		rest.text = "";
	} else if (consent != CONSENT_UNSAID &&
		   consent_opens_sheet(&context, request->text, rest.text)) {
		consent = CONSENT_UNSAID;
		rest.text = request->text;
	}
	if (consent == CONSENT_UNSAID) {
		rest.answers_question = question_is_open(question);

		struct answer answer = request_submit(transaction, &rest);

		return answer.verdict == VERDICT_UNREAD && !answer.is_silent &&
				       !answer.letter->route
			       ? ask_again(transaction, question, request, "question.unanswered")
			       : answer;
	}
	/* An alias can give orders, and so can confirm them. */
	if (!from_registered && question->purpose != PURPOSE_GUESS &&
	    !question_is_about_sheet(question))
		return question_insist(transaction, question, request);
	if (question->purpose == PURPOSE_GUESS && gives_other_orders(transaction, question, &rest))
		return request_submit(transaction, &rest);

	/* Files that come with a yes were not asked about, and belong to the rest of its message.
	 */
	struct request bare = *request;

	bare.attachments = (struct attachments){0};

	struct answer first = settle(transaction, question, bare, consent);

	if (!asks_for_more(transaction, question, &rest, first.letter)) {
		letter_add_unsent_files(first.letter, transaction->arena, rest.attachments, false);
		return first;
	}
	follow_answer(transaction, &first, &rest);

	/* The message gets one answer, which shows what stands after both of its parts. */
	struct answer second = request_submit(transaction, &rest);

	second.must_be_told |= first.must_be_told;
	second.is_silent = false;
	if (second.verdict == VERDICT_UNREAD) {
		first.letter->unread = second.letter->unread;
		letter_add_unsent_files(first.letter, transaction->arena, rest.attachments, false);
		return first;
	}
	PUSH_MESSAGE(transaction->arena, second.letter->paragraphs,
		     consent == CONSENT_GIVEN && first.verdict == VERDICT_ACCEPTED
			     ? "question.done-first"
			     : "question.not-done");
	FOR_EACH (paragraph, first.letter->paragraphs)
		PUSH(transaction->arena, second.letter->paragraphs, *paragraph);
	FOR_EACH (footnote, first.letter->footnotes)
		PUSH(transaction->arena, second.letter->footnotes, *footnote);
	return second;
}

struct answer request_submit_from_page(struct transaction *transaction,
				       const struct request *request)
{
	const struct question *offer =
		request->answers ? question_lock(transaction->db, request->answers) : NULL;

	if (offer)
		return question_answer(transaction, offer, request, true);

	const char *rest;
	bool answers = request->guess && find_consent(transaction->arena, request->text, true,
						      &rest) != CONSENT_UNSAID;
	const struct question *guess =
		answers ? guess_lock(transaction->db, request->member_id, request->guess) : NULL;

	if (!answers)
		return request_submit(transaction, request);
	return guess ? question_answer(transaction, guess, request, true)
		     : request_refuse(transaction, request,
				      MESSAGE(transaction->arena, "question.closed"));
}
