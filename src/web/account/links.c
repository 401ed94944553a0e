#include "web/account/links.h"

#include "i18n/language.h"
#include "store/people/questions.h"
#include "store/people/sign_ins.h"
#include "table/entry/lobby.h"
#include "table/letters/queueing.h"

#define LINKS_PER_HOUR 5
/* After so many unused links in a day, the next waits until the last has expired. */
#define UNUSED_PER_DAY 5
/* For a mailbox whose owner has never answered us. */
#define UNANSWERED_PER_WEEK 3
/* Addresses that only `anyone` or a domain lets in get this part of all mail to strangers. */
#define UNNAMED_PART 5

/* Someone who has answered us and is refused a link still has one that works. */
static bool has_had_share(struct db *db, const char *address, bool is_verified)
{
	struct link_counts counts = links_count(db, address);

	return counts.this_hour >= LINKS_PER_HOUR ||
	       (counts.unused_today >= UNUSED_PER_DAY && counts.open) ||
	       (!is_verified && counts.unused_this_week >= UNANSWERED_PER_WEEK);
}

static const struct person *find_newcomer(struct transaction *transaction, const char *address)
{
	struct db *db = transaction->db;
	const char *named = lobby_creator_named(transaction, address);
	bool has_room = links_to_strangers_today(db) * UNNAMED_PART <
			transaction->service->limits.all_unverified_per_day;

	if (!named &&
	    !(has_room && lobby_may_create(transaction, &(struct person){.address = address})))
		return NULL;
	/* The operator's spelling, so that nobody else chooses a +tag for them. */
	address = named ? named : address;
	return has_had_share(db, address, false) ? NULL : person_enrol_exactly(db, address);
}

static const struct person *find_reader(struct transaction *transaction, const char *address)
{
	struct db *db = transaction->db;
	const struct person *person = person_find(db, address);
	bool has_games = person && games_of_person(db, person->id).count;

	if (person && person->stopped && !has_games)
		return NULL;
	if (!person || !(person->verified || has_games || offers_to_person(db, person->id).count))
		return find_newcomer(transaction, address);
	return has_had_share(db, person->address, person->verified) ? NULL : person;
}

void link_queue(struct transaction *transaction, const char *address, const char *destination)
{
	struct arena *arena = transaction->arena;
	const struct person *person = find_reader(transaction, address);

	if (!person)
		return;

	struct sign_in sign_in = {person->id, destination};
	struct letter letter = {LETTER_ANSWER, person->zone, language_in_use()->code,
				MESSAGE(arena, "web.letter.subject")};

	letter.sign_in_id = sign_in_add(transaction->db, &sign_in, SIGN_IN_SECONDS);
	letter.offers_unsubscribe = !person->verified;
	PUSH(arena, letter.headline, MESSAGE(arena, "web.letter.headline"));
	PUSH(arena, letter.footnotes, MESSAGE(arena, "web.letter.unasked"));
	/* Someone who signs in by an alias may no longer be able to read their registered address.
	 */
	if (!addresses_share_mailbox(transaction->db, address, person->address))
		person = person_enrol_exactly(transaction->db, address);
	transaction->caused_by = person->id;
	if (!letter_send_limited(transaction, person, 0, &letter, NEED_EXTRA))
		sign_in_remove(transaction->db, letter.sign_in_id);
}
