/* A roll as people type it, in any language: "roll 3d6+2: climbing", "тайный бросок 2к6". */
#ifndef TURNPOST_TABLE_PARSE_TALK_ROLL_LINE_H
#define TURNPOST_TABLE_PARSE_TALK_ROLL_LINE_H

#include "i18n/message.h"
#include "proof/dice.h"

#define LONGEST_ROLL_REASON 200

enum roll_secrecy {
	ROLL_UNMARKED,
	ROLL_OPEN,
	ROLL_SECRET,
};

struct roll_line {
	struct dice dice;
	enum roll_secrecy secrecy;
	const char *reason; /* "" for none */
	bool has_colon;
};

/* Whether it is meant as a roll, rightly written or not. */
bool line_is_roll(struct arena *arena, const char *typed);

/* Returns NULL, or what is wrong. It refuses whatever could mean other dice, or other readers. */
MUST_CHECK const struct message *roll_line_read(struct arena *arena, const char *typed,
						struct roll_line *line);

#endif
