/*
 * Orders in other languages, word by word. In the catalogues, word.W lists the ways to type the
 * platform's command W, word.W.X the word X after it, and GAME.word.W a game's word. The first of
 * each list is the one shown. blank.B and GAME.blank.B word the capitals of a usage line.
 */
#ifndef TURNPOST_I18N_ORDER_WORDS_H
#define TURNPOST_I18N_ORDER_WORDS_H

#include "i18n/po_file.h"

#define COMMAND_SCOPE "word"

/* The English word that a typed one is within so many typos of, or NULL. Diacritics are no typo. */
const char *order_word_to_english(struct arena *arena, struct translated_words translated_words,
				  const char *typed, size_t typos);

/* Canonical orders, or a usage line, in the language in use. The game's id may be NULL. */
const char *order_words_show(struct arena *arena, const char *game, const char *orders);
/* The same, with the nickname in place of each seat that is marked as in "vote @2". */
const char *order_words_show_named(struct arena *arena, const char *game, struct strings nicks,
				   const char *orders);

#endif
