/* Letters on their way out. */
#ifndef TURNPOST_STORE_MAIL_OUTBOX_H
#define TURNPOST_STORE_MAIL_OUTBOX_H

#include "model/letter.h"
#include "store/db/db.h"

/* How much a letter matters when the quota is short, from the least. */
enum need {
	NEED_EXTRA,
	NEED_TALK, /* in a running game, where it has a part of the quota to itself */
	NEED_INVITATION,
	NEED_RECEIPT, /* or another answer that the reader must act on, such as a refusal */
	NEED_TURN,
};

extern const char *const need_names[];

/* Whom a letter is for, and whom it is charged to. Any id but the reader's may be 0. */
struct posting {
	int64_t person_id, member_id;
	enum need need;
	int64_t game_id, caused_by;
	bool to_stranger;
};

/* News that no mail has room for is left out. */
void outbox_add(struct db *db, struct posting posting, const struct letter *letter);

/* The random part of a Message-ID. */
const char *outbox_new_token(struct db *db);

struct answers_given {
	int64_t count;
	bool has_last; /* the notice that no more will come */
};

/* Those queued in the last hour for one member or, with member 0, for none. */
struct answers_given outbox_answers_this_hour(struct db *db, int64_t person_id, int64_t member_id);
/*
 * Letters queued in the last day for an unverified person or, with person 0, for any such: the
 * invitations of this inviter or, with inviter 0, all that are not invitations.
 */
int64_t outbox_count_to_strangers(struct db *db, int64_t person_id, int64_t inviter_id);
/* Letters sent in the last day, or being sent. */
int64_t outbox_count_sent(struct db *db);

/* Stores the senders' quota, for health.h. */
void outbox_note_quota(struct db *db, int64_t quota);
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
	bool is_void;       /* the member has lost the right to read it, or it is out of date */
	bool is_talk, is_turn;
	enum need need;
	bool follows_held;        /* an earlier letter to the reader is held */
	bool is_superseded;       /* it has waited long, and a later letter could absorb it */
	bool is_about_another;    /* a stand-in or a report; see setbacks.h */
	bool sending_has_stopped; /* an outage of it is on record as lasting */
};

struct outbox_choice {
	bool untried_only;
	bool in_rotation; /* whichever has been due longest, so that every letter gets its try */
};

/*
 * Leases a due letter that is its reader's oldest or has yielded its place, those with turn mail
 * waiting first. Call it outside a transaction. The lease ends with outbox_finish, outbox_retry or
 * outbox_release, when its time is up, or when this connection closes. Returns false if no letter
 * is due.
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
/* When the letter with this token was written; 0 for turn mail, or if there is none. */
instant_t outbox_queued_at(struct db *db, const char *token);
/* Whether outbox_find_reader would find a letter, if talk counted too. */
bool outbox_knows(struct db *db, const char *token, const char *address);

#endif
