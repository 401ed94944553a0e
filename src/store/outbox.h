/* Letters on their way out. */
#ifndef TURNPOST_STORE_OUTBOX_H
#define TURNPOST_STORE_OUTBOX_H

#include "base/letter.h"
#include "store/db.h"

void outbox_add(struct db *db, int64_t person_id, int64_t member_id, const struct letter *letter,
		bool to_stranger);

struct answers_given {
	int64_t count;
	bool has_last; /* the notice that no more will come */
};

/* Those queued in the last hour for one member or, with member 0, for none. */
struct answers_given outbox_answers_this_hour(struct db *db, int64_t person_id, int64_t member_id);
/* Letters queued in the last day for an unverified person or, with person 0, for any such. */
int64_t outbox_count_to_strangers(struct db *db, int64_t person_id);
/* Letters sent in the last day, or being sent. */
int64_t outbox_count_sent(struct db *db);
/* Between these, no other sender counts and leases against the quota. */
void outbox_lock_quota(struct db *db);
void outbox_unlock_quota(struct db *db);

struct outbox_row {
	int64_t id, person_id, member_id;
	const char *address;
	const char *language; /* the reader's choice, or NULL */
	const char *token;
	const char *letter;
	instant_t queued_at;
	int attempts;       /* this one included */
	int key_generation; /* the member's, as it is now */
	bool is_void;       /* the member has lost the right to read it */
	bool is_talk;
	double seconds_refused;   /* since the first outbox_note_refusal, or 0 */
	bool sending_has_stopped; /* an outage of it is on record as lasting */
};

struct outbox_choice {
	bool turn_mail_only;
	bool untried_only;
	bool in_rotation; /* whichever has been due longest, so that every letter gets its try */
};

/*
 * Leases a due letter that is its reader's oldest, those with turn mail waiting first. Call it
 * outside a transaction. The lease ends with outbox_finish, outbox_retry or outbox_release, when
 * its time is up, or when this connection closes. Returns false if no letter is due.
 */
MUST_CHECK bool outbox_lease(struct db *db, struct outbox_choice choice, int64_t seconds,
			     struct outbox_row *row);

enum outbox_outcome {
	OUTBOX_SENT,
	OUTBOX_REFUSED,
	OUTBOX_VOID,
};

/*
 * Outside a transaction this travels with the next query. If that is a lease, neither waits for the
 * disk: a crash of the database in the next moment only has the letter sent again.
 */
void outbox_finish(struct db *db, int64_t id, enum outbox_outcome outcome, const char *trouble);
void outbox_retry(struct db *db, int64_t id, int64_t seconds, const char *trouble);
/* Puts the letter back as if it had not been tried. */
void outbox_release(struct db *db, int64_t id, const char *trouble);

void outbox_note_refusal(struct db *db, int64_t id);
/* Whether another letter was sent well after this one was first refused. */
bool outbox_others_passed(struct db *db, int64_t id);

/* Waiting letters that have failed. `latest` gets the reason for one of the last to do so. */
int64_t outbox_count_troubled(struct db *db, const char **latest);

/* Seconds until a letter that is put off or leased falls due; `otherwise` if none is. */
double outbox_seconds_to_next(struct db *db, double otherwise);

/*
 * The person that a returned letter was for: by its Message-ID's token or else by an address that
 * we wrote to this week. Returns 0 if we sent no such letter, or if it was only talk.
 */
int64_t outbox_find_reader(struct db *db, const char *token, const char *address);
/* The member that the letter with this token was for, or 0. */
int64_t outbox_find_member(struct db *db, const char *token);
/* Whether outbox_find_reader would find a letter, if talk counted too. */
bool outbox_knows(struct db *db, const char *token, const char *address);

#endif
