/*
 * A game's past as its master pages through it, newest first. Rows are filtered before they are
 * counted off, and carry no serial number, so a page tells nothing of the rows that it leaves out.
 */
#ifndef TURNPOST_STORE_LOGS_H
#define TURNPOST_STORE_LOGS_H

#include "base/message.h"
#include "store/db.h"

struct log_window {
	int64_t game_id;
	int64_t only_person_id; /* whose mail alone is shown, or 0 for everyone's */
	int64_t skip, count;
};

/* An event, or else the orders of a seat. */
struct moment {
	int64_t phase_id;
	instant_t at;
	audience_t audience;
	const struct message *event;
	seat_t seat;
	struct strings orders;
};

struct moments {
	struct moment *items;
	size_t count;
};

struct moments log_of_game(struct db *db, struct log_window window, audience_t hearing,
			   bool with_orders);

struct received {
	int64_t member_id;
	instant_t at;
	const char *from, *typed; /* either may be NULL */
	const char *outcome;
	struct messages answer;
};

struct received_list {
	struct received *items;
	size_t count;
};

struct received_list log_of_inbox(struct db *db, struct log_window window);

struct posted {
	const char *handle; /* names the row, and shows nothing of its place among the others */
	int64_t member_id;  /* 0 for an invitation */
	const char *address, *letter;
	instant_t at;
	const char *state; /* "waiting", "stuck", "sent", "refused" or "void" */
	const char *trouble;
};

struct posted_list {
	struct posted *items;
	size_t count;
};

/* With a handle, which may be NULL, only that letter. */
struct posted_list log_of_outbox(struct db *db, struct log_window window, const char *handle);
int64_t log_count_stuck(struct db *db, struct log_window window);

/* How often this very letter was queued in the last hour. */
int64_t posted_count_copies(struct db *db, const struct posted *posted);
/* Makes the waiting letters of its reader in this game due now, but for one that is being sent. */
void posted_hurry(struct db *db, const struct posted *posted);

#endif
