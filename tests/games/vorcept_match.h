/* Matches of Vorcept and the Pit, and seeded random ones on boards of every sort. */
#ifndef TURNPOST_TESTS_GAMES_VORCEPT_MATCH_H
#define TURNPOST_TESTS_GAMES_VORCEPT_MATCH_H

#include "games/vorcept/model/duel.h"
#include "referee/match.h"

/* The caller frees the match's arena. */
struct match match_on(const char *terms, int64_t seed);
const struct position *position_of(const struct match *match);
const struct game_view *view_of(struct arena *arena, const struct match *match, seat_t seat);
/* They come from the seat in turn, and must be taken. */
void send_orders(struct match *match, const char *orders);

/* One action of a random game. */
struct inspect {
	struct arena *arena;
	const struct match *match;
	const struct position *before, *position;
	struct stream *bot_random;
};

void play_at_random(int games_a_board, void (*look)(const struct inspect *inspect));

#endif
