/* Whom a typed line is addressed to. */
#ifndef TURNPOST_TABLE_PARSE_TALK_ADDRESSEES_H
#define TURNPOST_TABLE_PARSE_TALK_ADDRESSEES_H

#include "table/parse/clauses.h"

/*
 * The names that a `tell` starts with, in lower case, and its text. Several need commas or "and"
 * between them and a colon after them, so "tell bob cat is lying" is for Bob alone.
 */
struct strings addressees_of_tell(struct arena *arena, const struct vocabulary *vocabulary,
				  const struct command *command, const char **text);

/*
 * The same for "unsigned to Bob, Cat: TEXT" and "tell Bob anonymously: TEXT". There are none unless
 * the command asks to go to some seats with no name. The text is NULL if no colon shows where it
 * starts.
 */
struct strings addressees_of_unsigned(struct arena *arena, const struct vocabulary *vocabulary,
				      const struct command *command, const char **text);

/*
 * Whether text that starts like this seems meant for a few, in any language and however it is
 * mistyped: "tema kill Bob", "GM, may I?", "PM Bob: hi". `channels` are the names of the writer's.
 */
bool opening_addresses_a_few(const struct reader_state *state, struct strings channels,
			     const char *text);

/* Whether a folded word is "team" in some language, or the name of one of these channels. */
bool names_team(struct arena *arena, struct strings channels, const char *word);

/* What follows an opening such as "anon:" or "(unsigned)", in any language; or NULL. */
const char *after_unsigned_label(struct arena *arena, const char *text);

#endif
