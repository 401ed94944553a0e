/* What a member may read of a game's past. */
#ifndef TURNPOST_TABLE_LETTERS_PAST_H
#define TURNPOST_TABLE_LETTERS_PAST_H

#include "model/letter.h"
#include "table/core/table.h"

/* A letter, and for each piece of its news whether it was kept from the public. */
struct report {
	struct letter *letter;
	LIST_OF(bool) is_private;
	bool is_cut; /* there was more, and the oldest is left out */
};

/* One phase of a game, counted from 1 in the order of opening. */
struct past_step {
	int64_t number, count;
	bool is_undone;       /* by a rollback */
	bool is_revealed;     /* the game is over, so nothing of it is hidden */
	struct facts outcome; /* the view as it ended; empty if it is the last, or was undone */
};

/*
 * Adds the news of the latest round of play, or its newest part if that is long. A letter that
 * shows the whole past gets all of it.
 */
void report_add_news(struct report *report, const struct table *table, const struct member *member,
		     bool with_talk);

/* Sums up the news that says the same of many players. */
void report_shorten(struct report *report, const struct table *table, const struct member *member);

/* As the game names it to the public: "Day 2". */
const struct message *past_phase_title(const struct table *table, int64_t phase_id);

/*
 * The position as the numbered phase opened, and what happened in it. Fills in the rest of the
 * step. Fails if there is no such phase.
 */
MUST_CHECK bool report_past_step(const struct table *table, const struct member *member,
				 struct past_step *step, struct report *report);

#endif
