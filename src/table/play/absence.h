/* Seats whose players are away, silent or gone. */
#ifndef TURNPOST_TABLE_PLAY_ABSENCE_H
#define TURNPOST_TABLE_PLAY_ABSENCE_H

#include "table/core/table.h"

/* The seats of people who owe orders, and have sent none. In a discreet phase there are none. */
audience_t seats_silent(const struct table *table);
/* As a phase ends: tells those seats so and, if they had a fair chance, counts the miss. */
void seats_note_silence(struct table *table, audience_t silent, bool by_master);

/* Returns NULL, or why the player cannot go. */
MUST_CHECK const struct message *seat_go_away(struct table *table, struct member *player,
					      int64_t seconds);
/* The player has shown that they are there. One who was away is mailed all that they missed. */
void seat_return(struct table *table, struct member *player);
/* The same for everyone whose time away has run out. */
void seats_welcome_back(struct table *table, instant_t by);

#endif
