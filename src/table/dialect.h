/* Reading orders and commands that are typed in the language in use, as well as in English. */
#ifndef TURNPOST_TABLE_DIALECT_H
#define TURNPOST_TABLE_DIALECT_H

#include "base/glossary.h"
#include "table/lexicon.h"

/* The game's words in a language; none when no game is in question. */
struct glosses dialect_of_game(struct arena *arena, const struct lexicon *lexicon,
			       const struct language *language);

/*
 * An order or a command, as orders_split gives it, with each word in English that has a gloss.
 * English words and nicknames are left as they are. A command keeps its number of words.
 */
const char *dialect_translate(struct arena *arena, const struct lexicon *lexicon,
			      const char *order);

/* Whether the word names the command, in English or the language in use, within so many typos. */
bool dialect_is_near(struct arena *arena, const char *word, const char *command, size_t typos);

/* Whether the catalogue's entry lists this word, in English or in the language in use. */
bool dialect_lists(struct arena *arena, const char *id, const char *word);

/*
 * For someone who has chosen no language: the one in which a line of the text opens with one of
 * these commands, given in English with spaces between. NULL if there is none.
 */
const struct language *dialect_guess(struct arena *arena, const char *text, const char *commands);

/* What a newcomer may write before we know their language. */
#define OPENING_COMMANDS "help rules games new join watch language timezone stop yes"

#endif
