/* One turn as a game master works on it. */
#ifndef TURNPOST_WEB_WORKPLACE_TURN_H
#define TURNPOST_WEB_WORKPLACE_TURN_H

#include "table/documents/documents.h"
#include "web/http/exchange.h"

/* What can be done to its reports. */
enum turn_work {
	WORK_NONE,
	WORK_DRAFTING,
	WORK_CORRECTING,
};

struct worked_turn {
	int number;
	enum turn_work work;
	bool is_present; /* it is the running game's, open or closed */
	struct documents sheets, reports;
	audience_t seats;   /* that have either, or are to get a report */
	audience_t missing; /* those of the latter that have none */
};

/*
 * Loads the turn of that number, or with NULL the latest. Fails if there is none, or if the member
 * may not see it.
 */
MUST_CHECK bool worked_turn_load(const struct exchange *exchange, const char *number,
				 struct worked_turn *turn);

/* The dashboard's values, with the turn's number and what can be done. */
json_t *worked_turn_values(const struct exchange *exchange, const struct worked_turn *turn);

/* These are under the site's root. */
const char *turn_path(const struct exchange *exchange, const struct worked_turn *turn,
		      const char *page);
const char *editor_path(const struct exchange *exchange, int turn, viewer_t owner,
			const char *page);
/* Has the page keep up by itself. Its paths are as those give them, for "" and for "/stamp". */
void workplace_put_watch(const struct exchange *exchange, json_t *values, const char *page_path,
			 const char *stamp_path);

/* "3 · Ann", "Everyone" or "Game masters". */
const char *owner_label(const struct exchange *exchange, viewer_t owner);

#endif
