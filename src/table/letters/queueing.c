#include "table/letters/queueing.h"

#include <inttypes.h>

#include "base/log.h"
#include "table/letters/proof_footer.h"

void letter_queue(struct transaction *transaction, struct posting posting,
		  const struct letter *letter)
{
	FOR_EACH (table, transaction->tables)
		if (text_equal((*table)->row.uid, letter->game.uid))
			posting.game_id = (*table)->row.id;
	/* Turn mail is the game's doing, whoever made the last move. */
	if (!posting.caused_by && posting.need != NEED_TURN)
		posting.caused_by = transaction->caused_by;
	outbox_add(transaction->db, posting, letter);
}

void letter_send(struct table *table, const struct member *member, const struct letter *letter,
		 enum need need)
{
	struct posting posting = {member->person_id, member->id, need, table->row.id};

	/* Anyone may watch an open game, so watchers are charged for their own mail. */
	if (member->role == ROLE_WATCHER) {
		posting.need = NEED_EXTRA;
		posting.caused_by = member->person_id;
	}
	if (member_reads_mail(member))
		letter_queue(table->transaction, posting,
			     letter_with_proof_footer(letter, table, member));
}

static bool may_write_to_stranger(struct transaction *transaction, const struct person *person,
				  enum need need)
{
	const struct limits *limits = &transaction->service->limits;
	int64_t inviter = need == NEED_INVITATION ? transaction->caused_by : 0;

	return outbox_count_to_strangers(transaction->db, person->id, inviter) <
		       limits->unverified_per_day &&
	       outbox_count_to_strangers(transaction->db, 0, inviter) <
		       limits->all_unverified_per_day;
}

/* Returns whether the hour's answers are used up, and says so to the reader once. */
static bool answers_are_used_up(struct transaction *transaction, const struct person *person,
				int64_t member_id, const struct letter *answer)
{
	int64_t limit = transaction->service->limits.answers_per_hour;
	struct letter notice = {LETTER_LAST_ANSWER, answer->zone, answer->language,
				.game = answer->game};
	struct answers_given given =
		outbox_answers_this_hour(transaction->db, person->id, member_id);

	if (given.has_last)
		return true;
	if (given.count < limit)
		return false;
	notice.game.view = (struct facts){0};
	notice.subject = MESSAGE(transaction->arena, "subject.last-answer");
	PUSH_MESSAGE(transaction->arena, notice.headline, "limit.answers", ARG_NUMBER("n", limit));
	letter_queue(transaction, (struct posting){person->id, member_id}, &notice);
	return true;
}

bool letter_send_limited(struct transaction *transaction, const struct person *person,
			 int64_t member_id, const struct letter *letter, enum need need)
{
	/* Anyone can have us invite anyone, so an invitation is always to a stranger. */
	bool to_stranger = !person->verified || need == NEED_INVITATION;

	if (to_stranger ? !may_write_to_stranger(transaction, person, need)
			: answers_are_used_up(transaction, person, member_id, letter)) {
		log_info("person %" PRId64 " has reached a limit on mail; none is sent",
			 person->id);
		return false;
	}
	letter_queue(transaction,
		     (struct posting){person->id, member_id, need, .to_stranger = to_stranger},
		     letter);
	return true;
}
