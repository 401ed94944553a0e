/* Reading orders and commands that are typed in the language in use, as well as in English. */
#ifndef TURNPOST_TABLE_PARSE_TRANSLATE_H
#define TURNPOST_TABLE_PARSE_TRANSLATE_H

#include "table/parse/vocabulary.h"

/*
 * An order or a command, as orders_split gives it, with each word in English that is known in the
 * language in use. English words and nicknames are left as they are. A command keeps its number of
 * words.
 */
const char *translate_to_english(struct arena *arena, const struct vocabulary *vocabulary,
				 const char *order);

/* Whether the word names the command, in English or the language in use, within so many typos. */
bool is_near_command(struct arena *arena, const char *word, const char *command, size_t typos);

/*
 * For someone who has chosen no language: the one in which a line of the text opens with one of
 * these commands, given in English with spaces between. NULL if there is none.
 */
const struct language *language_guess(struct arena *arena, const char *text, const char *commands);

/* What a newcomer may write before we know their language. */
#define OPENING_COMMANDS "help rules games new join watch language timezone stop yes"

#endif
