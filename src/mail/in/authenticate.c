#include "mail/in/authenticate.h"

#include <inttypes.h>

#include "base/address.h"
#include "store/mail/outbox.h"
#include "store/service/restores.h"
#include "table/commands/commands.h"
#include "table/letters/queueing.h"
#include "table/parse/message.h"
#include "table/parse/translate.h"
#include "table/play/restoring.h"
#include "table/request/confirmations.h"
#include "table/request/keyless.h"
#include "table/request/post_answers.h"

#define STRANGER ((struct post_outcome){"stranger"})
#define THANKS "thanks"

/* Whom a valid key was sent to. */
struct holder {
	struct person *person;
	struct question *question;
	struct request request;
	bool key_predates_restore;
};

static struct post_outcome reply(struct transaction *transaction, const struct post *post,
				 const struct person *person, struct answer answer)
{
	FOR_EACH (note, post->left_out)
		letter_add_left_out(answer.letter, transaction->arena, *note);
	if (answer.is_silent && !answer.letter->tells_of_left_out)
		return (struct post_outcome){
			answer.verdict == VERDICT_ACCEPTED ? verdict_name(answer.verdict) : THANKS,
			answer.member_id};
	if (answer.must_be_told)
		letter_queue(transaction,
			     (struct posting){person->id, answer.member_id, NEED_RECEIPT},
			     answer.letter);
	else
		letter_send_limited(transaction, person, answer.member_id, answer.letter,
				    answer_need(&answer));

	struct post_outcome outcome = {verdict_name(answer.verdict), answer.member_id};

	if (answer.verdict == VERDICT_UNREAD && answer.letter->route)
		outcome.what = "draft";
	else if (answer.verdict != VERDICT_ACCEPTED && answer.verdict != VERDICT_ASKED)
		outcome.refusal = answer.letter->paragraphs;
	return outcome;
}

static bool is_repeat(struct transaction *transaction, const struct post *post,
		      const struct request *request)
{
	struct strings parts = {0};

	PUSH(transaction->arena, parts,
	     text_format(transaction->arena, "mail %" PRId64 " %" PRId64, request->person_id,
			 request->member_id));
	PUSH(transaction->arena, parts, post->from ? post->from : "");
	PUSH(transaction->arena, parts, post->key ? post->key : "");
	FOR_EACH (part, post->identity)
		PUSH(transaction->arena, parts, *part);
	return request_is_repeat(transaction, parts);
}

static bool member_is_current(struct transaction *transaction, struct holder *holder)
{
	struct request *request = &holder->request;
	struct table *table = table_open_for(transaction, request->member_id);
	const struct member *member = table ? table_member(table, request->member_id) : NULL;

	if (!member || !member_reads_mail(member) ||
	    request->key_generation > member->key_generation ||
	    request->key_generation < member->key_generation - member->restored_generations)
		return false;
	holder->key_predates_restore = request->key_generation != member->key_generation;
	request->key_generation = member->key_generation;
	request->person_id = member->person_id;
	return true;
}

static struct question *question_named(struct db *db, struct key_claim claim)
{
	if (claim.kind == KEY_GUESS)
		return guess_lock_numbered(db, claim.id, claim.generation, claim.phase_id);
	return claim.kind == KEY_QUESTION ? question_lock(db, claim.id) : NULL;
}

static bool find_holder(struct transaction *transaction, const struct post *post,
			struct holder *holder)
{
	struct request *request = &holder->request;
	struct key_claim claim;
	int64_t route = 0;

	*holder = (struct holder){
		.request = {post->typed, PROOF_KEY, .written_at = post->written_at, .is_mail = true,
			    .answered = post->answered, .attachments = post->attachments}};
	if (!key_read(&transaction->service->secret, post->key, &claim))
		return false;
	if (key_is_members(claim) && claim.kind != KEY_GUESS) {
		request->member_id = claim.id;
		request->key_generation = claim.generation;
		request->phase_id = claim.kind == KEY_MEMBER ? claim.phase_id : 0;
		route = claim.kind == KEY_ROUTE ? claim.phase_id : 0;
	} else if ((holder->question = question_named(transaction->db, claim)) &&
		   holder->question->expires_at > transaction->now) {
		request->person_id = holder->question->person_id;
		request->member_id = holder->question->member_id;
		request->key_generation = holder->question->key_generation;
		request->phase_id = holder->question->phase_id;
		/* A guess may come with a draft. Any other question's route is for its own text. */
		request->route =
			holder->question->purpose == PURPOSE_GUESS ? holder->question->route : 0;
	} else {
		return false;
	}
	if (request->member_id && !member_is_current(transaction, holder))
		return false;
	request_follow_route(transaction, request, route);
	if (route && post->key_is_in_doubt) {
		request->route = 0;
		request->conversation = NULL;
	}
	holder->person = person_load(transaction->db, request->person_id);
	/* A yes may bring a second request with it, which must see what the first has changed. */
	request->person = holder->question ? NULL : holder->person;
	return holder->person != NULL;
}

/* The sender may be the player on another device, or anyone who was forwarded the mail. */
static struct post_outcome judge_unknown_sender(struct transaction *transaction,
						const struct post *post,
						const struct holder *holder)
{
	const struct question *question = holder->question;
	const char *from = post->from ? address_read(transaction->arena, post->from) : NULL;

	if (!from || post->fault)
		return STRANGER;
	/* Their client will send its yes from that address too, and the invited have several. */
	if (question)
		return question_is_offer(question) || text_equal(from, question->alias)
			       ? reply(transaction, post, holder->person,
				       question_insist(transaction, question, &holder->request))
			       : STRANGER;
	if (post->undecoded)
		return reply(transaction, post, holder->person,
			     request_refuse(transaction, &holder->request, post->undecoded));
	return reply(
		transaction, post, holder->person,
		request_ask(transaction, &holder->request,
			    (struct question){.purpose = post->from_is_forged ? PURPOSE_FORGED
									      : PURPOSE_REQUEST,
					      .alias = from}));
}

/*
 * Some people's own mail is always marked. The key of our question went to their address alone,
 * and for this one purpose, so it vouches for their answer to it.
 */
static bool waits_as_forged(struct transaction *transaction, const struct post *post,
			    const struct question *question)
{
	return post->from_is_forged &&
	       !(question && question->purpose == PURPOSE_FORGED && question_is_open(question) &&
		 question_is_answered_by(transaction->arena, post->typed));
}

static struct answer answer_owner(struct transaction *transaction, const struct post *post,
				  struct holder *holder, bool from_registered)
{
	const struct question *question = holder->question;
	const struct request *request = &holder->request;

	if (post->fault || post->undecoded)
		return request_refuse(transaction, request,
				      post->fault ? post->fault : post->undecoded);
	if (question && question->state == QUESTION_LAPSED)
		return request_refuse(
			transaction, request,
			MESSAGE(transaction->arena, "restore.lapsed",
				ARG_TIME("time", restore_backup_time(transaction->db))));
	if (waits_as_forged(transaction, post, question))
		return request_ask(transaction, request,
				   (struct question){.purpose = PURPOSE_FORGED,
						     .stands_for = question ? question->id : 0});
	if (holder->key_predates_restore)
		return request_ask(transaction, request,
				   (struct question){.purpose = PURPOSE_RESTORED});
	person_verify(transaction->db, holder->person);
	return question ? question_answer(transaction, question, request, from_registered)
			: request_submit(transaction, request);
}

static struct post_outcome judge_keyed(struct transaction *transaction, const struct post *post,
				       struct holder *holder)
{
	struct person *person = holder->person;
	bool from_registered =
		addresses_share_mailbox(transaction->db, post->from, person->address);
	bool from_alias = !from_registered && post->from &&
			  alias_exists(transaction->db, person->id, post->from, ALL_ALIASES);
	bool from_is_unreadable = post->fault && !post->from;

	if (is_repeat(transaction, post, &holder->request))
		return (struct post_outcome){"repeat", holder->request.member_id};
	if ((post->from_is_forged || !(from_registered || from_alias)) && !holder->question &&
	    !post->fault && request_is_thanks(transaction, &holder->request))
		return (struct post_outcome){THANKS, holder->request.member_id};
	if (!from_registered && !from_alias && !from_is_unreadable)
		return judge_unknown_sender(transaction, post, holder);
	return reply(transaction, post, person,
		     answer_owner(transaction, post, holder, from_registered));
}

/* The time of the backup, if the key is one of ours for something that the service has lost. */
static instant_t restore_that_lost(struct transaction *transaction, const char *key)
{
	struct key_claim claim;

	if (!key_read(&transaction->service->secret, key, &claim) ||
	    (key_is_members(claim) ? game_of_member(transaction->db, claim.id) != 0
				   : question_lock(transaction->db, claim.id) != NULL))
		return 0;
	return restore_backup_time(transaction->db);
}

static bool is_route(struct transaction *transaction, const char *key)
{
	struct key_claim claim;

	return key_read(&transaction->service->secret, key, &claim) && claim.kind == KEY_ROUTE;
}

static struct answer answer_keyless(struct transaction *transaction, const struct post *post,
				    const struct request *request, bool asks_something,
				    instant_t lost_at)
{
	if (post->fault || post->undecoded)
		return request_refuse(transaction, request,
				      post->fault ? post->fault : post->undecoded);
	if (post->key && !asks_something)
		return request_refuse(transaction, request,
				      MESSAGE(transaction->arena,
					      lost_at ? "restore.unknown-key" : "refusal.void-key",
					      ARG_TIME("time", lost_at)));
	if (post->from_is_forged && asks_something)
		return request_ask(transaction, request,
				   (struct question){.purpose = PURPOSE_FORGED});
	return request_submit(transaction, request);
}

/* Anyone could have sent the orders, so their answers get only the quota that is to spare. */
static struct post_outcome reply_to_orders(struct transaction *transaction, const struct post *post,
					   const struct person *person, struct answers answers)
{
	FOR_EACH (answer, answers) {
		FOR_EACH (note, post->left_out)
			letter_add_left_out(answer->letter, transaction->arena, *note);
		if (post->from_is_forged)
			PUSH_MESSAGE(transaction->arena, answer->letter->paragraphs,
				     "guess.forged");
		letter_send_limited(transaction, person, answer->member_id, answer->letter,
				    NEED_EXTRA);
	}
	return (struct post_outcome){verdict_name(answers.items[0].verdict)};
}

/* With no valid key, a stranger is answered only if they wrote a command that anyone may give. */
static struct post_outcome judge_keyless(struct transaction *transaction, const struct post *post)
{
	const char *from = post->from ? address_read(transaction->arena, post->from) : NULL;

	if (!from)
		return STRANGER;

	struct person *person = person_find(transaction->db, from);
	const struct language *guessed =
		post->fault ? NULL
			    : language_guess(transaction->arena, post->typed, OPENING_COMMANDS);

	language_use(guessed || !person ? guessed : language_find(person->language));

	struct parsed_message parsed;
	struct vocabulary no_game = {0};
	instant_t lost_at = restore_that_lost(transaction, post->key);
	bool is_known = person ? (person->verified || lost_at) && !person->stopped : lost_at != 0;
	const struct message *wrong =
		post->fault
			? NULL
			: message_parse(transaction->arena, &all_commands, &no_game, WHO_OUTSIDER,
					&transaction->service->limits, post->typed, &parsed);
	bool asks_something = !post->fault && message_has_command(&parsed, wrong);

	if (!asks_something && !is_known)
		return STRANGER;
	if (!person)
		person = person_enrol(transaction->db, from);

	struct request request = {post->typed, PROOF_NONE, person->id,
				  .written_at = post->written_at, .attachments = post->attachments};

	if (is_repeat(transaction, post, &request))
		return (struct post_outcome){"repeat"};

	struct answers answers = {0};

	if (!asks_something && !post->key && !post->fault && !post->undecoded)
		answers = keyless_orders_ask(transaction, &request, post->subject);
	if (answers.count)
		return reply_to_orders(transaction, post, person, answers);
	if (!asks_something && post->from_is_forged && !post->key)
		return STRANGER;

	struct answer answer = answer_keyless(transaction, post, &request, asks_something, lost_at);

	if (!asks_something && !post->from_is_forged && *post->typed &&
	    is_route(transaction, post->key))
		letter_add_unsent_post(answer.letter, transaction, post->typed);
	if (restore_holds_game_of(transaction->db, person->id))
		PUSH(transaction->arena, answer.letter->paragraphs,
		     restore_notice(transaction, false));
	return reply(transaction, post, person, answer);
}

static const struct language *language_of_holder(struct transaction *transaction,
						 const struct post *post,
						 const struct holder *holder)
{
	int64_t member_id = holder->request.member_id;
	const char *typed = post->typed ? post->typed : "";

	if (holder->person->language)
		return language_find(holder->person->language);

	const struct language *guessed = language_guess(transaction->arena, typed,
							member_id ? "language" : OPENING_COMMANDS);
	const struct table *table = NULL;

	if (!guessed)
		table = holder->question && !member_id
				? table_open(transaction, holder->question->game_id)
				: table_open_for(transaction, member_id);
	return table ? language_find(facts_get(&table->settings, "language")) : guessed;
}

struct post_outcome post_judge(struct transaction *transaction, const struct post *post)
{
	struct holder holder;
	bool is_keyed = find_holder(transaction, post, &holder);
	const struct language *previous =
		language_use(is_keyed ? language_of_holder(transaction, post, &holder) : NULL);

	if (is_keyed && !post->fault &&
	    request_takes_text_as_written(transaction, &holder.request, post->as_written->typed,
					  post->is_cut_at_end)) {
		post = post->as_written;
		holder.request.text = post->typed;
	}

	struct post_outcome outcome = is_keyed ? judge_keyed(transaction, post, &holder)
					       : judge_keyless(transaction, post);

	/* The message may have ended their part in the game. */
	if (is_keyed && !outcome.member_id)
		outcome.member_id = holder.request.member_id;
	language_use(previous);
	return outcome;
}
