#include "table/entry/offers.h"

#include "table/entry/preferences.h"
#include "table/letters/letters.h"
#include "table/letters/queueing.h"
#include "table/letters/terms.h"

#define OFFER_DAYS 30

static const struct message *send_offer(struct transaction *transaction,
					const struct person *person, struct question terms,
					struct letter *letter)
{
	if (person->stopped)
		return MESSAGE(transaction->arena, "refusal.stopped",
			       ARG_TEXT("address", person->address));
	terms.person_id = person->id;
	terms.expires_at = transaction->now + OFFER_DAYS * DAY;
	letter->question_id = question_add(transaction->db, &terms);
	letter->offers_unsubscribe = true;
	if (letter_send_limited(transaction, person, 0, letter, NEED_INVITATION))
		return NULL;
	question_set_state(transaction->db, letter->question_id, QUESTION_WITHDRAWN);
	return MESSAGE(transaction->arena, "limit.invitations",
		       ARG_TEXT("address", person->address));
}

static void withdraw_rivals(const struct table *table, const struct person *person,
			    int64_t holder_id)
{
	struct db *db = table->transaction->db;
	struct questions offers = offers_of_game(db, table->row.id);
	struct ids same = people_who_are_one(db, person->id, CONFIRMED_ALIASES);

	FOR_EACH (offer, offers)
		if (ids_contain(same, offer->person_id) ||
		    (holder_id && offer->holder_id == holder_id))
			question_set_state(db, offer->id, QUESTION_WITHDRAWN);
}

static const struct message *size_and_pace(const struct table *table)
{
	struct arena *arena = table->arena;
	struct outline outline = table_outline(table);
	const struct message *pace = terms_of_play(arena, table->game, &outline, &table->settings);

	if (table->row.stage != STAGE_LOBBY)
		return pace;
	return MESSAGE(arena, "roll.both", ARG_MESSAGE("one", terms_size(arena, &outline)),
		       ARG_MESSAGE("other", pace));
}

const struct message *offer_part(struct table *table, const struct person *sponsor,
				 const struct person *person, struct question terms)
{
	static const struct {
		const char *headline, *how;
	} words[] = {
		[PURPOSE_INVITATION] = {"invitation.headline", "invitation.take-seat"},
		[PURPOSE_REPLACE] = {"invitation.replace", "invitation.take-over"},
		[PURPOSE_READDRESS] = {"invitation.readdress", "invitation.take-over"},
		[PURPOSE_MASTER] = {"invitation.master", "invitation.master-how"},
	};
	struct arena *arena = table->arena;
	struct member outsider = {.zone = person->zone};
	const struct member *holder = table_member(table, terms.holder_id);
	struct letter *letter = letter_for(table, &outsider, LETTER_INVITATION);

	terms.game_id = table->row.id;
	terms.sponsor_id = sponsor->id;
	/* The address may be a stranger's, by a slip. */
	letter->game.nicks = (struct strings){0};
	letter->subject = MESSAGE(arena, "subject.invitation");
	PUSH_MESSAGE(arena, letter->headline, words[terms.purpose].headline,
		     ARG_TEXT("master", sponsor->address), ARG_TEXT("nick", terms.nick),
		     ARG_MESSAGE("game", MESSAGE(arena, table->game->title)));
	PUSH_MESSAGE(arena, letter->paragraphs, table->game->summary);
	PUSH(arena, letter->paragraphs, size_and_pace(table));
	PUSH_MESSAGE(arena, letter->paragraphs, words[terms.purpose].how,
		     ARG_TEXT("name", table->row.name), ARG_TEXT("nick", terms.nick));
	if (terms.purpose == PURPOSE_INVITATION && !preferences_closed(table))
		PUSH_MESSAGE(arena, letter->paragraphs, "prefer.with-yes",
			     ARG_MESSAGE("how", preferences_notice(table, NULL)));
	if (holder && holder->seat && table->game->seat_names)
		PUSH_MESSAGE(arena, letter->paragraphs, "invitation.seat",
			     ARG_SEAT("seat", holder->seat));
	letter_add_master_seat(letter, table);
	withdraw_rivals(table, person, terms.holder_id);
	return send_offer(table->transaction, person, terms, letter);
}

const struct message *offer_alias(struct transaction *transaction, const struct person *owner,
				  const char *address)
{
	struct arena *arena = transaction->arena;
	struct letter letter = {LETTER_INVITATION, owner->zone, owner->language,
				MESSAGE(arena, "subject.question")};

	PUSH_MESSAGE(arena, letter.headline, "alias.offer", ARG_TEXT("address", owner->address));
	return send_offer(transaction, person_enrol_exactly(transaction->db, address),
			  (struct question){.purpose = PURPOSE_ALIAS, .sponsor_id = owner->id},
			  &letter);
}
