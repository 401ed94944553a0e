/* Incoming mail, kept raw from before it is acknowledged. */
#ifndef TURNPOST_STORE_INBOX_H
#define TURNPOST_STORE_INBOX_H

#include "store/logs.h"

struct inbox_row {
	int64_t id;
	instant_t arrived_at; /* when adding: 0 for now, and never later than now */
	const char *recipient, *sender;
	const char *raw;
	size_t size;
	bool oversized;
	int attempts;
};

/* Call it in a transaction. Returns the row's id. */
int64_t inbox_add(struct db *db, const struct inbox_row *row);

/*
 * Waits to be the only judge, then counts an attempt at the earliest waiting message and loads it.
 * Call it outside a transaction, so that the count outlasts a crash. Returns false if no message
 * waits. Either way, call inbox_step_down afterwards.
 */
MUST_CHECK bool inbox_take_earliest(struct db *db, struct inbox_row *row);
void inbox_step_down(struct db *db);

/* Takes back the count of an attempt that failed through no fault of the message. */
void inbox_excuse(struct db *db, int64_t id);
/* Without a member, it is filed under the reader of the letter with this token, if there is one. */
void inbox_settle(struct db *db, int64_t id, const struct received *received, const char *token);
bool inbox_is_settled(struct db *db, int64_t id);

#endif
