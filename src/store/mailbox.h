/* How far the polled mailbox has been read. sql/002-mailbox.sql explains the fields. */
#ifndef TURNPOST_STORE_MAILBOX_H
#define TURNPOST_STORE_MAILBOX_H

#include "store/db.h"

struct mailbox_cursor {
	const char *address, *place;
	instant_t noted_at, read_until;
	int64_t uid_validity, last_uid, renumbered_through;
};

/* Returns false if another connection is polling. The lock also ends when this one closes. */
MUST_CHECK bool mailbox_try_lock(struct db *db);
void mailbox_unlock(struct db *db);

/* Returns true if the mailbox is new to us. It is then noted, with no place or UID yet. */
bool mailbox_load(struct db *db, const char *address, struct mailbox_cursor *cursor);
void mailbox_save(struct db *db, const struct mailbox_cursor *cursor);

/* Seconds until a game falls due that no finished poll covers; `otherwise` if that is sooner. */
double mailbox_seconds_to_need(struct db *db, double otherwise);

/* The beginnings of the latest messages to reach the inbox, by any route, since that time. */
struct strings mailbox_beginnings(struct db *db, instant_t since);

#endif
