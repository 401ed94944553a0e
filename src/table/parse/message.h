/* Sorts typed text into game orders, platform commands, talk and chat. It changes nothing. */
#ifndef TURNPOST_TABLE_PARSE_MESSAGE_H
#define TURNPOST_TABLE_PARSE_MESSAGE_H

#include "model/limits.h"
#include "table/parse/command.h"
#include "table/parse/post.h"

struct parsed_message {
	struct strings orders; /* ready for the game */
	struct strings typed;  /* each order as it was typed */
	bool replaces_sheet;   /* some order came without `also` */
	LIST_OF(struct command) commands;
	struct strings unread;
	const char *after_end; /* the start of what a line `end` cut off, or NULL */

	bool is_guess;       /* the orders are only likely, so their writer must be asked */
	const char *doubted; /* the text that makes them so; NULL for that of the first */
	bool names_deed;     /* some order has a verb, unlike a bare name, and is not just `pass` */
	/* Why a line that starts like an order did not count, if its writer must be told. */
	const struct message *passed_over;
	const char *prose; /* as written, less the lines that are only orders or commands */
	bool is_courtesy;  /* the prose has at most greetings, thanks, a name and emoji */
};

/* `who` says whose commands count. Returns NULL, or why the whole text is refused. */
MUST_CHECK const struct message *message_parse(struct arena *arena,
					       const struct command_table *commands,
					       const struct vocabulary *vocabulary, unsigned who,
					       const struct limits *limits, const char *text,
					       struct parsed_message *parsed);

/* Whether a stranger's text asks for something, if only as "join ark" does, which lacks a part. */
bool message_has_command(const struct parsed_message *parsed, const struct message *wrong);

/* Adds the public orders of a post that the message holds. */
void message_add_post(struct arena *arena, struct parsed_message *parsed,
		      const struct post_orders *post);

#endif
