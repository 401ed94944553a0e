/* What waits for a yes from a registered address. */
#ifndef TURNPOST_STORE_PEOPLE_QUESTIONS_H
#define TURNPOST_STORE_PEOPLE_QUESTIONS_H

#include "store/db/db.h"

enum question_purpose {
	/* A message waits. */
	PURPOSE_REQUEST,  /* it is grave, or came with no key or from an unknown address */
	PURPOSE_FORGED,   /* a mail server marked its sender as forged */
	PURPOSE_RESTORED, /* its key is from before a restore */
	PURPOSE_GUESS,    /* it seems to give the orders that are kept in its place */

	/* Someone else makes an offer. */
	PURPOSE_INVITATION,
	PURPOSE_REPLACE,
	PURPOSE_READDRESS,
	PURPOSE_MASTER,
	PURPOSE_ALIAS,
};

enum question_state {
	QUESTION_WAITING,
	QUESTION_BOUNCED, /* its mail came back; a yes would still count */
	QUESTION_ACCEPTED,
	QUESTION_DECLINED,
	QUESTION_WITHDRAWN,
	QUESTION_LAPSED, /* by a restore, which may have forgotten its answer */
};

struct question {
	int64_t id, person_id;
	enum question_purpose purpose;
	enum question_state state;
	instant_t expires_at;

	/* The message that waits. */
	int64_t member_id;
	int key_generation;
	int64_t phase_id, route;
	const char *typed;
	instant_t written_at;
	const char *alias;     /* the unknown address that it came from */
	int64_t stands_for;    /* the question that it answered */
	int64_t guess_number;  /* among the member's guesses, from 1 */
	int64_t record_length; /* of the game, when a guess was made */

	/* The offer. */
	int64_t game_id;
	const char *nick;
	int64_t holder_id;  /* the member whose seat it is */
	int64_t sponsor_id; /* the person who makes it */

	const char *address; /* of the person who is asked; not stored */
};

NAMED_LIST(questions, struct question);

static inline bool question_is_offer(const struct question *question)
{
	return question->purpose >= PURPOSE_INVITATION;
}

static inline bool question_is_open(const struct question *question)
{
	return question->state <= QUESTION_BOUNCED;
}

/* Returns the new question's id. */
int64_t question_add(struct db *db, const struct question *question);
/* Returns NULL if there is none. */
struct question *question_lock(struct db *db, int64_t id);
/* The game must be locked. */
int64_t guess_next_number(struct db *db, int64_t member_id);
/* Returns NULL if there is none. */
struct question *guess_lock_numbered(struct db *db, int64_t member_id, int key_generation,
				     int64_t number);
/* The member's latest guess at just these orders, or NULL. */
struct question *guess_lock(struct db *db, int64_t member_id, const char *orders);
void question_set_route(struct db *db, int64_t id, int64_t route);
void question_set_state(struct db *db, int64_t id, enum question_state state);

/* Oldest first, without those that were accepted or withdrawn. */
struct questions offers_of_game(struct db *db, int64_t game_id);
/* The parts in games that this person can still say yes to, oldest first. */
struct questions offers_to_person(struct db *db, int64_t person_id);
/* Marks the offers that wait for this person, and returns them. */
struct questions offers_close(struct db *db, int64_t person_id, enum question_state state);

/* Voids the keys of the questions about a person's own messages, and their offers of an alias. */
void questions_void_own(struct db *db, int64_t person_id);

#endif
