#include "table/post.h"

#include <inttypes.h>

#include "base/address.h"
#include "table/dialect.h"
#include "table/letters.h"
#include "table/questions.h"
#include "table/reading.h"

#define STRANGER ((struct post_outcome){"stranger"})

/* Whom a valid key was sent to. */
struct holder {
	struct person *person;
	struct question *question;
	struct request request;
};

static struct post_outcome reply(struct visit *visit, const struct person *person,
				 struct answer answer)
{
	letter_send_limited(visit, person, answer.member_id, answer.letter);

	struct post_outcome outcome = {verdict_name(answer.verdict), answer.member_id};

	if (answer.verdict != VERDICT_ACCEPTED && answer.verdict != VERDICT_ASKED)
		outcome.refusal = answer.letter->paragraphs;
	return outcome;
}

static bool is_repeat(struct visit *visit, const struct post *post, const struct request *request)
{
	struct strings parts = {0};

	PUSH(visit->arena, parts,
	     text_format(visit->arena, "mail %" PRId64 " %" PRId64, request->person_id,
			 request->member_id));
	PUSH(visit->arena, parts, post->from ? post->from : "");
	PUSH(visit->arena, parts, post->key ? post->key : "");
	FOR_EACH (part, post->identity)
		PUSH(visit->arena, parts, *part);
	return door_is_repeat(visit, parts);
}

static bool member_is_current(struct visit *visit, struct request *request)
{
	struct table *table = table_open_for(visit, request->member_id);
	const struct member *member = table ? table_member(table, request->member_id) : NULL;

	if (!member || !member_reads_mail(member) ||
	    member->key_generation != request->key_generation)
		return false;
	request->person_id = member->person_id;
	return true;
}

static bool find_holder(struct visit *visit, const struct post *post, struct holder *holder)
{
	struct request *request = &holder->request;
	struct key_claim claim;

	*holder = (struct holder){
		.request = {post->typed, PROOF_KEY, .written_at = post->written_at}};
	if (!key_read(&visit->service->secret, post->key, &claim))
		return false;
	if (claim.kind == KEY_MEMBER) {
		request->member_id = claim.id;
		request->key_generation = claim.generation;
		request->phase_id = claim.phase_id;
	} else if (claim.kind == KEY_QUESTION &&
		   (holder->question = question_lock(visit->db, claim.id)) &&
		   holder->question->expires_at > visit->now) {
		request->person_id = holder->question->person_id;
		request->member_id = holder->question->member_id;
		request->key_generation = holder->question->key_generation;
		request->phase_id = holder->question->phase_id;
	} else {
		return false;
	}
	if (request->member_id && !member_is_current(visit, request))
		return false;
	holder->person = person_load(visit->db, request->person_id);
	/* A yes may bring a second request with it, which must see what the first has changed. */
	request->person = holder->question ? NULL : holder->person;
	return holder->person != NULL;
}

/* The sender may be the player on another device, or anyone who was forwarded the mail. */
static struct post_outcome ask_about_alias(struct visit *visit, const struct post *post,
					   const struct holder *holder)
{
	const char *from = post->from ? address_read(visit->arena, post->from) : NULL;

	if (holder->question || !from || post->fault || post->from_is_forged)
		return STRANGER;

	struct table *table = table_open_for(visit, holder->request.member_id);

	if (!table)
		return STRANGER;

	struct letter *letter =
		letter_for(table, table_member(table, holder->request.member_id), LETTER_ANSWER);

	question_ask(visit, &holder->request, from, letter);
	return reply(visit, holder->person,
		     (struct answer){VERDICT_ASKED, letter, holder->request.member_id});
}

static struct post_outcome judge_keyed(struct visit *visit, const struct post *post,
				       struct holder *holder)
{
	struct person *person = holder->person;
	const struct question *question = holder->question;
	bool from_registered = text_equal(post->from, person->address);
	bool from_alias =
		!from_registered && post->from && alias_exists(visit->db, person->id, post->from);
	bool from_is_unreadable = post->fault && !post->from;

	if (is_repeat(visit, post, &holder->request))
		return (struct post_outcome){"repeat", holder->request.member_id};
	if (!from_registered && !from_alias && !from_is_unreadable) {
		/* A client that sent from an unknown address will send its yes from there. */
		if (question && question->alias && text_equal(post->from, question->alias) &&
		    !post->fault)
			return reply(visit, person,
				     question_insist(visit, question, &holder->request));
		return ask_about_alias(visit, post, holder);
	}
	if (post->fault)
		return reply(visit, person, door_refuse(visit, &holder->request, post->fault));
	person_verify(visit->db, person);
	return reply(visit, person,
		     question ? question_answer(visit, question, &holder->request, from_registered)
			      : door_submit(visit, &holder->request));
}

/* With no valid key, a stranger is answered only if they wrote a command that anyone may give. */
static struct post_outcome judge_keyless(struct visit *visit, const struct post *post)
{
	const char *from = post->from ? address_read(visit->arena, post->from) : NULL;

	if (!from || post->from_is_forged)
		return STRANGER;

	struct person *person = person_find(visit->db, from);
	const struct language *guessed =
		post->fault ? NULL : dialect_guess(visit->arena, post->typed, OPENING_COMMANDS);

	language_use(guessed || !person ? guessed : language_find(person->language));

	struct reading reading;
	struct lexicon no_game = {0};
	bool is_known = person && person->verified && !person->stopped;
	bool asks_something = !post->fault &&
			      !reading_make(visit->arena, &no_game, WHO_OUTSIDER,
					    &visit->service->limits, post->typed, &reading) &&
			      reading.commands.count;

	if (!is_known && !asks_something)
		return STRANGER;
	if (!person)
		person = person_enrol(visit->db, from);

	struct request request = {post->typed, PROOF_NONE, person->id,
				  .written_at = post->written_at};

	if (is_repeat(visit, post, &request))
		return (struct post_outcome){"repeat"};
	if (post->fault)
		return reply(visit, person, door_refuse(visit, &request, post->fault));
	if (post->key && !asks_something)
		return reply(
			visit, person,
			door_refuse(visit, &request, MESSAGE(visit->arena, "refusal.void-key")));
	return reply(visit, person, door_submit(visit, &request));
}

static const struct language *language_of_holder(struct visit *visit, const struct post *post,
						 const struct holder *holder)
{
	int64_t member_id = holder->request.member_id;
	const char *typed = post->typed ? post->typed : "";

	if (holder->person->language)
		return language_find(holder->person->language);

	const struct language *guessed =
		dialect_guess(visit->arena, typed, member_id ? "language" : OPENING_COMMANDS);
	const struct table *table = member_id && !guessed ? table_open_for(visit, member_id) : NULL;

	return table ? language_find(facts_get(&table->settings, "language")) : guessed;
}

void post_expect(struct visit *visit, struct strings keys)
{
	struct ids members = {0};
	struct key_claim claim;

	FOR_EACH (key, keys)
		if (key_read(&visit->service->secret, *key, &claim) && claim.kind == KEY_MEMBER)
			PUSH(visit->arena, members, claim.id);
	visit_reserve(visit, games_of_members(visit->db, members));
}

struct post_outcome post_judge(struct visit *visit, const struct post *post)
{
	struct holder holder;
	bool is_keyed = find_holder(visit, post, &holder);
	const struct language *previous =
		language_use(is_keyed ? language_of_holder(visit, post, &holder) : NULL);
	struct post_outcome outcome =
		is_keyed ? judge_keyed(visit, post, &holder) : judge_keyless(visit, post);

	/* The message may have ended their part in the game. */
	if (is_keyed && !outcome.member_id)
		outcome.member_id = holder.request.member_id;
	language_use(previous);
	return outcome;
}

void post_note_bounce(struct visit *visit, int64_t person_id)
{
	if (!person_flag_bouncing(visit->db, person_id))
		return;

	const struct person *person = person_load(visit->db, person_id);
	struct game_entries entries = games_of_person(visit->db, person_id);

	FOR_EACH (entry, entries) {
		struct table *table = entry->stage != STAGE_OVER && entry->role != ROLE_WATCHER
					      ? table_open(visit, entry->game_id)
					      : NULL;

		if (!table || !person)
			continue;

		const struct member *member = table_member(table, entry->member_id);

		table_announce(table, AUDIENCE_MASTERS,
			       MESSAGE(visit->arena,
				       member->nick ? "event.bounce" : "event.master-bounce",
				       ARG_TEXT("nick", member->nick),
				       ARG_TEXT("address", person->address)));
		table_tell_masters(table, MESSAGE(visit->arena, "subject.bounce"));
	}
}
