/* Tells a player's sheet from a command or a thank-you, and takes it. */
#ifndef TURNPOST_TABLE_ADJUDICATION_COMMANDS_TYPED_SHEETS_H
#define TURNPOST_TABLE_ADJUDICATION_COMMANDS_TYPED_SHEETS_H

#include "table/commands/context.h"

/* A request that starts so is a sheet that is not asked about, as that of a page's box is. */
#define REPLACING_OPENING "sheet:\n"
#define ADDING_OPENING "also:\n"

enum typed_kind {
	TYPED_NOTHING,
	TYPED_THANKS,
	TYPED_CONSENT,  /* a bare yes or no */
	TYPED_COURTESY, /* such as a greeting */
	TYPED_COMMANDS,
	TYPED_TALK,
	TYPED_SHEET,
	TYPED_REPLACEMENT, /* it has one of the openings */
	TYPED_ADDITION,
};

struct typed_sheet {
	enum typed_kind kind;
	const char *text;      /* without its opening */
	const char *talk_verb; /* that it starts with, if other players would read it; or NULL */
	bool lacks_colon;      /* after that verb or its address */
	bool may_be_sheet;     /* though it is read as talk */
	bool has_roll;         /* a line of the sheet is one, and stays mere text */
};

struct typed_sheet typed_sheet_read(const struct command_context *context, const char *text);

/* Whether the text, or the files that came with it, would change the sheet. */
bool typed_sheet_is_meant(const struct command_context *context, struct typed_sheet typed);

/* For talk that came by mail. Sets the context's question if a sheet could go out with it. */
void typed_talk_check(struct command_context *context, struct typed_sheet typed);

/* The same for a reply to a conversation's mail, which may have been taken for the turn mail. */
void typed_post_check(struct command_context *context, const char *text);

/* Whether a file's name says that it is a sheet. */
bool is_named_as_sheet(struct arena *arena, const char *name);

/*
 * Returns NULL, or why it is refused. If the player must be asked first, it changes nothing and
 * sets the context's question. `doubt`, unless NULL, is the caller's own reason to ask.
 */
MUST_CHECK const struct message *typed_sheet_take(struct command_context *context,
						  struct typed_sheet typed,
						  const struct message *doubt);

/* Whether the answer to that question is to add the text, and not to replace the sheet with it. */
bool asks_to_add(struct arena *arena, const char *answer);

#endif
