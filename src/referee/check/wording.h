/* Checks the words that a script gives its readers, and that its orders can be typed. */
#ifndef TURNPOST_REFEREE_CHECK_WORDING_H
#define TURNPOST_REFEREE_CHECK_WORDING_H

#include "referee/check/trial.h"

/* What the check's players write in an order's text. It shows if a script takes it for words. */
#define TYPED_TEXT "some {typed} words, 100% true"

/* The words may be NULL. `place` is where they were made, if known; `lines` show them. */
void inspect_words(struct trial *trial, const struct message *words, const char *place,
		   const char *lines);

/* Types a legal order as a player would, in each language, and has the platform read it. */
void inspect_typing(struct trial *trial, seat_t seat, const char *usage, const char *order);

/* Of the words that have been inspected. */
void inspect_translations(struct check *check);

#endif
