/* Seats whose players are away, silent or gone, and their successors. */
#ifndef TURNPOST_TABLE_SEATS_H
#define TURNPOST_TABLE_SEATS_H

#include "store/people.h"
#include "table/table.h"

/* The seats that are away, abandoned or resigned. */
audience_t seats_absent(const struct table *table);
/* The seats that a bot must now send orders for: its own, and those it stands in for. */
audience_t seats_for_bots(const struct table *table);
/* The seats that have resigned or been abandoned, and are not out of the game. */
audience_t seats_wanting_players(const struct table *table);
/* Games that have not started, and running ones with such a seat. It locks none of them. */
struct game_entries games_with_room(struct visit *visit, int limit);

/* As a phase ends: tells silent seats so and, if they had a fair chance, counts the miss. */
void seats_note_silence(struct table *table, bool by_master);

/* Returns NULL, or why the player cannot go. */
MUST_CHECK const struct message *seat_go_away(struct table *table, struct member *player,
					      int64_t days);
/* The player has shown that they are there. One who was away is mailed all that they missed. */
void seat_return(struct table *table, struct member *player);
/* The same for everyone whose time away has run out. */
void seats_welcome_back(struct table *table, instant_t by);

/* Gives a seat to a person, or with NULL to a bot. Returns NULL, or why not. */
MUST_CHECK const struct message *seat_hand_over(struct table *table, seat_t seat,
						struct person *person, const char *nick);

#endif
