/*
 * The catalogue puts messages into words, in the language in use. It is every embedded file named
 * en.po, ru.po and so on: msgid is the message's id, and msgstr its wording with {name} for each
 * argument. With msgid_plural, the argument n picks the form. {Name} gives a capital letter.
 *
 * {seat?You win|# wins} has the words for when the seat is the reader's, and then for any other,
 * whose name takes the place of "#". With no second part, that is just the name. In a set of seats
 * the reader's words come first, so they should be a bare "you".
 */
#ifndef TURNPOST_I18N_FORMAT_H
#define TURNPOST_I18N_FORMAT_H

#include "i18n/message.h"

/* What the words depend on besides the message. */
struct reader {
	const char *zone;     /* NULL for UTC */
	struct strings nicks; /* by seat, from seat 1; "" for one that the reader may not know */
	const char *game;     /* the id of the game whose orders are quoted, or NULL */
	seat_t seat;          /* who is called "you"; 0 for nobody */
	struct strings seat_names; /* message ids, by seat; none if the seats have only numbers */
};

/*
 * The reader may be NULL. A missing id or argument shows in the result between CATALOGUE_GAP and
 * "⟧", so that tests can look for it. A NULL message gives "".
 */
NEVER_NULL const char *message_words(struct arena *arena, const struct message *message,
				     const struct reader *reader);

#define CATALOGUE_GAP "⟦"

bool catalogue_has(const char *id);

/* "France (ann)", "France", "ann (3)" or "seat 3", as far as the reader, who may be NULL, knows. */
const struct message *seat_in_words(struct arena *arena, seat_t seat, const struct reader *reader);
/* The same for a byline or a list, where a nickname needs no number. The two may be NULL. */
const struct message *seat_byline(struct arena *arena, seat_t seat, const char *seat_name,
				  const char *nick);

#endif
