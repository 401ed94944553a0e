/* How far the polled mailbox has been read. sql/002 and sql/007 explain the fields. */
#ifndef TURNPOST_STORE_MAIL_MAILBOX_H
#define TURNPOST_STORE_MAIL_MAILBOX_H

#include "store/db/db.h"

enum mailbox_work {
	MAILBOX_POLLING,
	MAILBOX_CHORES,
};

/* Returns false if another connection is at that work. The lock also ends when this one closes. */
MUST_CHECK bool mailbox_try_lock(struct db *db, enum mailbox_work work);
void mailbox_unlock(struct db *db, enum mailbox_work work);

struct mailbox {
	const char *address;
	instant_t noted_at, read_until;
	bool is_new; /* it was noted only by this load */
};

struct mailbox mailbox_load(struct db *db, const char *address);
void mailbox_note_poll(struct db *db, const char *address, instant_t begun_at);

enum folder_purpose {
	FOLDER_INBOX,
	FOLDER_JUNK,
	FOLDER_REPLIES,
	FOLDER_SENT,
	FOLDER_TRASH,
};

struct mailbox_cursor {
	const char *address;
	enum folder_purpose purpose;
	const char *place; /* NULL if no such folder has been seen */
	int64_t uid_validity, last_uid, renumbered_through;
	instant_t since;
};

struct mailbox_cursor mailbox_cursor_load(struct db *db, const char *address,
					  enum folder_purpose purpose);
void mailbox_cursor_save(struct db *db, const struct mailbox_cursor *cursor);

/* These note a message of the cursor's folder: to be fetched in so many seconds, or to be filed. */
void mailbox_put_off(struct db *db, const struct mailbox_cursor *cursor, int64_t uid,
		     int64_t seconds);
void mailbox_note_taken(struct db *db, const struct mailbox_cursor *cursor, int64_t uid,
			int64_t inbox_id);

/* The UIDs of noted messages whose time has come. */
typedef struct ids mailbox_finder_t(struct db *db, const struct mailbox_cursor *cursor, int most);
mailbox_finder_t mailbox_find_put_off, mailbox_find_judged;
/* Whether a message that was noted in the last minute is yet to be filed. */
bool mailbox_has_more_to_file(struct db *db, const char *address);

void mailbox_forget_messages(struct db *db, const struct mailbox_cursor *cursor, struct ids uids);
/* Forgets all the messages noted under this cursor. */
void mailbox_forget_folder(struct db *db, const struct mailbox_cursor *cursor);

/* When the oldest phase that is still open began; `otherwise` if that is earlier. */
instant_t mailbox_oldest_open_phase(struct db *db, instant_t otherwise);

/* Seconds until a game falls due that no finished poll covers; `otherwise` if that is sooner. */
double mailbox_seconds_to_need(struct db *db, double otherwise);

/* The beginnings of the latest messages to reach the inbox, by any route, since that time. */
struct strings mailbox_beginnings(struct db *db, instant_t since);

#endif
