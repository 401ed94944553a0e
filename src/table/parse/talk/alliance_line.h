/* What is typed about an alliance, in any language: "alliance new North: bob, cat". */
#ifndef TURNPOST_TABLE_PARSE_TALK_ALLIANCE_LINE_H
#define TURNPOST_TABLE_PARSE_TALK_ALLIANCE_LINE_H

#include "base/text.h"

enum alliance_verb {
	ALLIANCE_NEW,
	ALLIANCE_INVITE,
	ALLIANCE_JOIN,
	ALLIANCE_DECLINE,
	ALLIANCE_LEAVE,
	ALLIANCE_REMOVE,
	ALLIANCE_DISSOLVE,
	ALLIANCE_LIST,
	ALLIANCE_MISWRITTEN,
};

struct alliance_line {
	enum alliance_verb verb;
	const char *name;     /* "" for none */
	struct strings seats; /* the words after the colon, in lower case */
};

/* Fails for a line that is not meant as such a command. */
MUST_CHECK bool alliance_line_read(struct arena *arena, const char *typed,
				   struct alliance_line *line);
bool line_is_about_alliance(struct arena *arena, const char *typed);

/* Its plain words, by which names are compared: "north-star" for "North Star!". */
const char *alliance_name_key(struct arena *arena, const char *name);

#endif
