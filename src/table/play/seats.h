/* Giving out the seats at the start, and telling at the end what was secret about that. */
#ifndef TURNPOST_TABLE_PLAY_SEATS_H
#define TURNPOST_TABLE_PLAY_SEATS_H

#include "table/core/table.h"

/* `players` are in the order of their joining. */
void seats_deal(struct table *table, struct members players);
/* Call this once the game is over. */
void seats_reveal(struct table *table);

/* A stored ranking, as a list of the seats' names. */
struct messages ranking_in_words(const struct table *table, const char *ranking);

#endif
