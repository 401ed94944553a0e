/* A match of Neutronium, set up and looked at as its tests need. */
#ifndef TURNPOST_TESTS_GAMES_NEUTRONIUM_MATCH_H
#define TURNPOST_TESTS_GAMES_NEUTRONIUM_MATCH_H

#include "games/neutronium/view.h"
#include "games/random_play.h"

struct match begin(struct arena *arena, const char *options);
void start_from_facts(struct match *match, const struct facts *facts);
/* The changes are facts, one to a line. Returns the whole position. */
struct facts set_facts(struct match *match, const char *lines);
void send_sheet(struct match *match, seat_t seat, struct strings orders);

const struct game_view *view_of(const struct match *match, viewer_t viewer);
const struct nt_board *board_of(const struct match *match);
const char *briefing_of(const struct match *match, viewer_t viewer);
/* Seat 1's draft in words: its orders, notes and warnings, and each click with its label. */
const char *clicked(const struct match *match, const char *clicks);

/* Seat 1 attacks from 2a. */
struct duel {
	enum race attacker, defender;
	enum variant variant;
	int attackers, defenders;
	enum {
		OPEN_GROUND,
		ON_DEPOSIT,
		AT_PORT,
		SITES
	} site;
};

const char *target_of(struct duel duel);
struct match lay_out(struct arena *arena, struct duel duel, int garrison);

#endif
