/* A ranking of seats as people type it: "prefer FET", "I'd prefer France, then Italy". */
#ifndef TURNPOST_TABLE_PARSE_TALK_RANKING_LINE_H
#define TURNPOST_TABLE_PARSE_TALK_RANKING_LINE_H

#include "i18n/message.h"
#include "proof/seating.h"
#include "table/parse/seat_spellings.h"

/*
 * What follows the opening of a line that gives a ranking, or NULL. "I prefer" must be followed by
 * a seat, unless there are no spellings because the game is not known yet.
 */
const char *ranking_after_opening(struct arena *arena, struct seat_spellings spellings,
				  const char *line);

/* Where such a line starts within another, as in "Yes, and I prefer France"; or NULL. */
const char *ranking_within(struct arena *arena, struct seat_spellings spellings, const char *line);

/* Whether the text is nothing but some more of a ranking. */
bool ranking_goes_on(struct arena *arena, struct seat_spellings spellings, const char *text);

/* Reads what follows the opening. "none" gives an empty one. Returns NULL, or what is wrong. */
MUST_CHECK const struct message *ranking_parse(struct arena *arena, struct seat_spellings spellings,
					       const char *text, struct ranking *ranking);

#endif
