/*
 * A game's past as its master pages through it, newest first. Rows are filtered before they are
 * counted off, so a page tells nothing of the rows that it leaves out.
 */
#ifndef TURNPOST_STORE_GAMES_DASHBOARD_LOGS_H
#define TURNPOST_STORE_GAMES_DASHBOARD_LOGS_H

#include "i18n/message.h"
#include "store/db/db.h"

struct log_window {
	int64_t game_id;
	int64_t only_person_id; /* whose mail alone is shown, or 0 for everyone's */
	int64_t skip, count;
};

/* An event, or else an entry of the record. */
struct moment {
	int64_t phase_id;
	int64_t number; /* among its kind; never to be shown */
	instant_t at;
	audience_t audience;
	const struct message *event;
	const json_t *entry;
};

NAMED_LIST(moments, struct moment);

struct moments log_of_game(struct db *db, struct log_window window, audience_t hearing,
			   bool with_entries);

struct received {
	int64_t member_id;
	instant_t at;
	const char *from, *typed; /* either may be NULL */
	const char *outcome;
	struct messages answer;
};

NAMED_LIST(received_list, struct received);

struct received_list log_of_inbox(struct db *db, struct log_window window);

struct posted {
	const char *handle; /* names the row, and shows nothing of its place among the others */
	int64_t member_id;  /* 0 for an invitation */
	const char *address, *letter;
	instant_t at;
	const char *state; /* "waiting", "stuck", "sent", "bounce", "refused" or "void" */
	const char *trouble;
};

NAMED_LIST(posted_list, struct posted);

/* With a handle, which may be NULL, only that letter. */
struct posted_list log_of_outbox(struct db *db, struct log_window window, const char *handle);
int64_t log_count_stuck(struct db *db, struct log_window window);

/* How often this very letter was queued in the last hour. */
int64_t posted_count_copies(struct db *db, const struct posted *posted);
/* Makes the waiting letters of its reader in this game due now, but for one that is being sent. */
void posted_hurry(struct db *db, const struct posted *posted);

#endif
