/* The small pieces of notation that orders and facts share, read and written. */
#ifndef TURNPOST_GAMES_LASTJUMP_ORDERS_NOTATION_H
#define TURNPOST_GAMES_LASTJUMP_ORDERS_NOTATION_H

#include "games/lastjump/model/board.h"

/* Words being read from the left. */
struct words {
	struct strings list;
	size_t next;
	int seats;
};

/* Returns NULL after the last. */
const char *lj_next_word(const struct words *words);

/* Each of these moves past what it has read, and on failure stops at the word at fault. */
MUST_CHECK bool lj_take_word(struct words *words, const char *word);
MUST_CHECK bool lj_take_number(struct words *words, int least, int most, int *number);
MUST_CHECK bool lj_take_seat(struct words *words, seat_t *seat);
MUST_CHECK bool lj_take_vote(struct words *words, int *vote);
/* Takes one of the first `count` places: ROOMS or PLACES. */
MUST_CHECK bool lj_take_place(struct words *words, enum place count, enum place *place);
MUST_CHECK bool lj_take_colour(struct words *words, enum colour *colour);
MUST_CHECK bool lj_take_two_colours(struct words *words, enum colour colours[2]);
/* "3 yellow 2 white" or "3y 2w" */
MUST_CHECK bool lj_take_cards(struct words *words, struct cards *cards);
/* Every room, once each. */
MUST_CHECK bool lj_take_defence(struct words *words, struct rooms *rooms);
/* "GROUP from ROOM..."; a seat or room named twice counts once. */
MUST_CHECK bool lj_take_ban(struct words *words, struct ban *ban);
/* Takes any number of seats, even none. */
set_t lj_take_seats(struct words *words);

const char *lj_spell_number(struct arena *arena, int number);
const char *lj_spell_vote(struct arena *arena, int vote);
const char *lj_spell_seats(struct arena *arena, set_t seats);
const char *lj_spell_two_colours(struct arena *arena, const enum colour colours[2]);
const char *lj_spell_cards(struct arena *arena, struct cards cards);
const char *lj_spell_jump_card(struct arena *arena, struct jump_card card);
const char *lj_spell_rooms(struct arena *arena, const struct rooms *rooms);
const char *lj_spell_ban(struct arena *arena, const struct ban *ban);

#endif
