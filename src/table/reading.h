/* Sorts typed text into game orders, platform commands, talk and chat. It changes nothing. */
#ifndef TURNPOST_TABLE_READING_H
#define TURNPOST_TABLE_READING_H

#include "table/commands.h"
#include "table/lexicon.h"

struct reading {
	struct strings orders; /* ready for the game */
	struct strings typed;  /* each order as it was typed */
	bool replaces_sheet;   /* some order came without `also` */
	LIST_OF(struct command) commands;
	struct strings unread;
};

/* `who` says whose commands count. Returns NULL, or why the whole text is refused. */
MUST_CHECK const struct message *reading_make(struct arena *arena, const struct lexicon *lexicon,
					      unsigned who, const struct limits *limits,
					      const char *text, struct reading *reading);

/* Typed text made fit to quote back: short, and with no key or mark in it. */
const char *reading_quote(struct arena *arena, const char *typed);

/* Puts the line at fault before the reason. */
const struct message *reading_refusal(struct arena *arena, const char *typed,
				      const struct message *reason);

/* The first word of a line, evened out as in an order; "" if it has none. */
const char *reading_first_word(struct arena *arena, const char *line);

#endif
