/* Brings typed orders into the form that games take (see view.h). */
#ifndef TURNPOST_GAMES_ORDERS_H
#define TURNPOST_GAMES_ORDERS_H

#include "base/text.h"

/*
 * Splits a line at ";" and drops empty orders. Letter case, spare spaces and commas, a final full
 * stop, a list bullet, unusual spaces, and typographic dashes and quotes are evened out.
 */
struct strings orders_split(struct arena *arena, const char *line);

/* The line after any white space and list bullet. */
const char *orders_skip_bullet(const char *line);

#endif
