/* Keeps what is said of a game's players short when there are very many. `roster` names them all.
 */
#ifndef TURNPOST_TABLE_LETTERS_BREVITY_H
#define TURNPOST_TABLE_LETTERS_BREVITY_H

#include "table/core/table.h"

/* Whether it has had too many players for a mail to list. */
bool table_is_crowded(const struct table *table);

/* The arguments "seats" and "nicks". A long list gives its first few, and counts the rest. */
struct argument seats_in_brief(struct arena *arena, audience_t seats);
struct argument nicks_in_brief(struct arena *arena, struct strings nicks);

/*
 * Where many pieces of news say the same of different players, the first becomes a summary and the
 * others NULL. Those about the reader's own seat stay.
 */
void news_summarise(const struct table *table, seat_t reader, struct messages news);
/* The same without the gaps. */
struct messages news_in_brief(const struct table *table, seat_t reader, struct messages news);

#endif
