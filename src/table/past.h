/* What a member may read of a game's past. */
#ifndef TURNPOST_TABLE_PAST_H
#define TURNPOST_TABLE_PAST_H

#include "base/letter.h"
#include "table/table.h"

/* A letter, and for each piece of its news whether it was kept from the public. */
struct report {
	struct letter *letter;
	LIST_OF(bool) is_private;
};

/* One phase of a game, counted from 1 in the order of opening. */
struct past_step {
	int64_t number, count;
	bool is_undone;   /* by a rollback */
	bool is_revealed; /* the game is over, so nothing of it is hidden */
};

/* Adds the news of the latest round of play; or all of it, if the letter shows the whole past. */
void report_add_news(struct report *report, const struct table *table, const struct member *member);

/*
 * The position as the numbered phase opened, and what happened in it. Fills in the rest of the
 * step. Fails if there is no such phase.
 */
MUST_CHECK bool report_past_step(const struct table *table, const struct member *member,
				 struct past_step *step, struct report *report);

#endif
