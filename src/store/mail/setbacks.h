/* What the outbox knows of letters that were refused or sent back. */
#ifndef TURNPOST_STORE_MAIL_SETBACKS_H
#define TURNPOST_STORE_MAIL_SETBACKS_H

#include "model/letter.h"
#include "store/db/db.h"

enum suspect {
	SUSPECT_RECIPIENT,
	SUSPECT_LETTER,
	SUSPECT_SERVICE,
};

/* How other mail has fared, which tells a letter's own trouble from everyone's. */
struct evidence {
	double seconds_refused; /* with the same suspect throughout */
	bool is_known_to_bounce;
	bool others_passed_since_queued;
	int64_t readers_served;  /* other readers, well after the first refusal */
	int64_t readers_refused; /* other members, whose trouble is not yet shown to be their own */
	bool stand_in_is_done;
};

/* Notes one more refusal of a letter. */
struct evidence setback_note(struct db *db, int64_t id, enum suspect suspect);
/* Other mail has borne out that the recipient is at fault. */
void setback_prove(struct db *db, int64_t id);
/* In SQL: whether it has been, against the person of a row of this table. */
#define READER_IS_AT_FAULT(table)                                                                  \
	"EXISTS (SELECT FROM outbox AS own WHERE own.person_id = " table ".person_id"              \
	" AND own.outcome IS NULL AND own.is_proven)"
/* Lets the reader's later mail pass the letter. */
void setback_yield(struct db *db, int64_t id);

struct undelivered {
	int64_t id, member_id;
	bool is_turn;
};

NAMED_LIST(undelivered_list, struct undelivered);

/* The person's waiting turn mail. Each letter is returned only once. */
struct undelivered_list setback_take_unreported(struct db *db, int64_t person_id);

/*
 * Queues a letter to the same reader that takes the other's place: it has the same priority, is as
 * secret, and holds a deadline as that one would. A letter gets only one.
 */
void setback_add_stand_in(struct db *db, int64_t about_id, const struct letter *letter);
/* Queues a letter that tells someone else. */
void setback_add_report(struct db *db, int64_t about_id, int64_t person_id, int64_t member_id,
			const struct letter *letter);

struct returned_letter {
	struct undelivered letter;
	int returns; /* before this one */
	bool to_stranger;
};

/* Locks the letter with this token, if it left shortly before a notice came at this time. */
MUST_CHECK bool setback_find_returned(struct db *db, const char *token, instant_t noticed_at,
				      struct returned_letter *returned);
/* Puts it back in the queue, where it holds up no other. */
void setback_requeue(struct db *db, int64_t id, int64_t seconds, const char *trouble);
void setback_abandon(struct db *db, int64_t id, const char *trouble);

#endif
