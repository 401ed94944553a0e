#include "table/letters/undelivered.h"

#include <glib.h>
#include <inttypes.h>

#include "base/log.h"
#include "table/letters/letters.h"
#include "table/letters/roster.h"

void offer_report(struct transaction *transaction, const struct question *offer,
		  enum question_state state)
{
	struct table *table = table_open(transaction, offer->game_id);
	bool has_bounced = state == QUESTION_BOUNCED;

	if (!table || !offer_stands(table, offer))
		return;
	table_announce(table, AUDIENCE_MASTERS,
		       MESSAGE(transaction->arena,
			       has_bounced ? "event.offer-bounced" : "event.offer-declined",
			       ARG_TEXT("address", offer->address)));
	table_tell_masters(table, MESSAGE(transaction->arena,
					  has_bounced ? "subject.bounce" : "subject.declined"));
}

/* Together the waits outlast a provider's limit, which is lifted within a day. */
#define FIRST_WAIT (15 * MINUTE)
#define LONGEST_WAIT (4 * HOUR)
#define MOST_RETURNS 10

#define LIMIT_TROUBLE "the provider sent it back, as our sending limit was reached"

static struct table *open_game(struct transaction *transaction, struct undelivered letter)
{
	return letter.member_id ? table_open_for(transaction, letter.member_id) : NULL;
}

static struct letter *notice_for(const struct table *table, const struct member *reader,
				 const struct message *subject, const struct message *text)
{
	struct letter *notice = letter_for(table, reader, LETTER_NOTICE);

	notice->subject = subject;
	PUSH(table->arena, notice->headline, text);
	return notice;
}

void undelivered_tell_reader(struct transaction *transaction, struct undelivered letter)
{
	struct arena *arena = transaction->arena;
	const struct table *table = open_game(transaction, letter);
	const struct member *reader = table ? table_member(table, letter.member_id) : NULL;

	if (reader)
		setback_add_stand_in(
			transaction->db, letter.id,
			notice_for(table, reader,
				   MESSAGE(arena, letter.is_turn ? "delivery.subject.your-turn"
								 : "delivery.subject.yours"),
				   MESSAGE(arena, letter.is_turn ? "delivery.your-turn"
								 : "delivery.yours")));
}

/* A blind master gets no name: that a mail was too large would show who sends and gets talk. */
static void report(struct transaction *transaction, struct undelivered letter,
		   const char *message_id)
{
	struct arena *arena = transaction->arena;
	const struct table *table = letter.is_turn ? open_game(transaction, letter) : NULL;
	const struct member *player = table ? table_member(table, letter.member_id) : NULL;

	if (!player || player->role != ROLE_PLAYER || !member_reads_mail(player))
		return;
	FOR_EACH (each, table->members) {
		const struct member *master = *each;

		if (master->role != ROLE_MASTER || !member_reads_mail(master))
			continue;

		const struct message *whom =
			table_is_blind(table, master)
				? MESSAGE(arena, "delivery.some-player")
				: MESSAGE(arena, "delivery.player", ARG_TEXT("nick", player->nick));

		setback_add_report(
			transaction->db, letter.id, master->person_id, master->id,
			notice_for(table, master, MESSAGE(arena, "delivery.subject.theirs"),
				   MESSAGE(arena, message_id, ARG_MESSAGE("player", whom))));
	}
}

void undelivered_report_lost(struct transaction *transaction, struct undelivered letter)
{
	report(transaction, letter, "delivery.lost");
}

void undelivered_report_late(struct transaction *transaction, int64_t person_id)
{
	struct undelivered_list late = setback_take_unreported(transaction->db, person_id);

	FOR_EACH (letter, late)
		report(transaction, *letter, "delivery.late");
}

void undelivered_take_back(struct transaction *transaction, const char *token, instant_t noticed_at)
{
	struct returned_letter returned;

	if (!setback_find_returned(transaction->db, token, noticed_at, &returned))
		return;

	int64_t id = returned.letter.id;

	if (returned.returns >= (returned.to_stranger ? 1 : MOST_RETURNS)) {
		setback_abandon(transaction->db, id, LIMIT_TROUBLE);
		undelivered_report_lost(transaction, returned.letter);
		log_info("letter %" PRId64 " is given up: " LIMIT_TROUBLE, id);
		return;
	}
	setback_requeue(transaction->db, id,
			returned.to_stranger ? DAY
					     : MIN(FIRST_WAIT << returned.returns, LONGEST_WAIT),
			LIMIT_TROUBLE);
	log_info("letter %" PRId64 " will be sent again: " LIMIT_TROUBLE, id);
}

void undelivered_note_bounce(struct transaction *transaction, int64_t person_id)
{
	struct questions offers = offers_close(transaction->db, person_id, QUESTION_BOUNCED);

	transaction->caused_by = person_id;
	FOR_EACH (offer, offers)
		offer_report(transaction, offer, QUESTION_BOUNCED);
	if (!person_flag_bouncing(transaction->db, person_id))
		return;

	const struct person *person = person_load(transaction->db, person_id);
	struct game_entries entries = games_of_person(transaction->db, person_id);

	FOR_EACH (entry, entries) {
		struct table *table = entry->stage != STAGE_OVER && entry->role != ROLE_WATCHER
					      ? table_open(transaction, entry->game_id)
					      : NULL;

		if (!table || !person)
			continue;

		const struct member *member = table_member(table, entry->member_id);

		if (member->seat && table_hides_names(table, table_first_master(table)))
			ANNOUNCE(table, AUDIENCE_MASTERS, "anonymous.bounce",
				 ARG_SEAT("seat", member->seat));
		else
			table_announce(
				table, AUDIENCE_MASTERS,
				MESSAGE(transaction->arena,
					member->nick ? "event.bounce" : "event.master-bounce",
					ARG_TEXT("nick", member->nick),
					ARG_TEXT("address", person->address)));
		table_tell_masters(table, MESSAGE(transaction->arena, "subject.bounce"));
	}
}
