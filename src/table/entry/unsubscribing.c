#include "table/entry/unsubscribing.h"

#include "store/people/questions.h"
#include "table/entry/lobby.h"
#include "table/letters/undelivered.h"

static bool end_watching(struct transaction *transaction, int64_t member_id)
{
	struct table *table = table_open_for(transaction, member_id);
	struct member *member = table ? table_member(table, member_id) : NULL;

	if (!member || member->role != ROLE_WATCHER)
		return false;
	lobby_leave(table, member);
	return true;
}

static bool end_invitations(struct transaction *transaction, int64_t person_id)
{
	struct person *person = person_load(transaction->db, person_id);

	if (!person)
		return false;

	struct questions offers = offers_close(transaction->db, person_id, QUESTION_DECLINED);

	transaction->caused_by = person_id;
	FOR_EACH (offer, offers)
		offer_report(transaction, offer, QUESTION_DECLINED);
	person_set_stopped(transaction->db, person, true);
	return true;
}

static bool end_talk(struct transaction *transaction, int64_t person_id)
{
	struct person *person = person_load(transaction->db, person_id);

	if (person)
		person_set_delivery(transaction->db, person, TALK_PAGE);
	return person;
}

bool unsubscribe(struct transaction *transaction, struct key_claim claim)
{
	if (claim.kind == KEY_END_WATCHING || key_is_members(claim))
		return end_watching(transaction, claim.id) || claim.kind == KEY_END_WATCHING;
	if (claim.kind == KEY_END_TALK)
		return end_talk(transaction, claim.id);
	if (claim.kind == KEY_END_INVITATIONS)
		return end_invitations(transaction, claim.id);

	const struct question *offer =
		claim.kind == KEY_QUESTION ? question_lock(transaction->db, claim.id) : NULL;

	return offer && question_is_offer(offer) && end_invitations(transaction, offer->person_id);
}
