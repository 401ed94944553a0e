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

struct inbox_rows {
	struct inbox_row *items;
	size_t count;
};

/* Commits the row in a transaction of its own. Returns its id, or 0 on failure. */
MUST_CHECK int64_t inbox_add(struct db *db, const struct inbox_row *row);

/*
 * Waits to be the only judge, then counts an attempt at the earliest few waiting messages and loads
 * them. One that is large, or has been tried before, comes alone. Call it outside a transaction, so
 * that the count outlasts a crash, and inbox_step_down afterwards.
 */
struct inbox_rows inbox_take_earliest(struct db *db);
void inbox_step_down(struct db *db);

/* Takes back the count of an attempt that failed through no fault of these messages. */
void inbox_excuse(struct db *db, struct ids ids);
void inbox_settle(struct db *db, int64_t id, const struct received *received);
/* Call it before committing what was settled. */
void inbox_wake_scheduler(struct db *db);
bool inbox_is_settled(struct db *db, int64_t id);

#endif
