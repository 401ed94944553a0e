/* What has been charged to the daily quota, and the letters that wait for their share of it. */
#ifndef TURNPOST_STORE_MAIL_QUOTA_H
#define TURNPOST_STORE_MAIL_QUOTA_H

#include "store/mail/outbox.h"

/* The last 24 hours, as they bear on one leased letter, which is not counted. */
struct quota_use {
	int64_t quota, sent;
	/* What is left of all readers' allowances, and of this reader's for this need. */
	int64_t turns_kept, receipts_kept, allowance_left;
	int64_t invitations_sent;
	/* Those who have an allowance, and the mail sent on the part that is kept for their talk.
	 */
	int64_t readers, talk_sent;
	/* Sent beyond allowances: for the letter's game, and at the cause of whoever caused it. */
	int64_t used_by_game, used_by_cause;
};

struct quota_use quota_load(struct db *db, int64_t letter_id, int64_t quota);
void quota_note_owed(struct db *db, int64_t letter_id);

struct quota_readers {
	int64_t quota;   /* as the senders were last started with; 0 for none */
	int64_t readers; /* as in struct quota_use; not counted where there is no quota */
};

struct quota_readers quota_readers_load(struct db *db);

/* Ends the lease. The reader's later mail passes the letter, or takes it along. */
void letter_hold(struct db *db, int64_t letter_id, int64_t seconds);

/*
 * Returns the held letters that the leased one can absorb, oldest first, and marks them as merged.
 * The leased one takes on the greatest of their needs. Call it in a transaction.
 */
struct strings held_letters_take(struct db *db, struct outbox_row *row);
void letter_rewrite(struct db *db, const struct outbox_row *row);

#endif
