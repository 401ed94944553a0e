/*
 * Orders in other languages, word by word. In the catalogues, word.W lists the ways to type the
 * platform's command W, word.W.X the word X after it, and GAME.word.W a game's word. The first of
 * each list is the one shown. blank.B and GAME.blank.B word the capitals of a usage line.
 */
#ifndef TURNPOST_BASE_GLOSSARY_H
#define TURNPOST_BASE_GLOSSARY_H

#include "base/phrasebook.h"

#define COMMAND_SCOPE "word"

/* The English word that a typed one is within so many typos of, or NULL. Diacritics are no typo. */
const char *glossary_find(struct arena *arena, struct glosses glosses, const char *typed,
			  size_t typos);

/* Canonical orders, or a usage line, in the language in use. The game's id may be NULL. */
const char *glossary_show(struct arena *arena, const char *game, const char *orders);

#endif
