/*
 * A game played with no database. It numbers its phases as the platform does, so one seed gives
 * one game in both.
 */
#ifndef TURNPOST_REFEREE_MATCH_H
#define TURNPOST_REFEREE_MATCH_H

#include "games/api/game.h"

/* The terms on which matches are played. */
struct match_setup {
	const struct game *game;
	struct game_setup setup; /* 0 seats if none were given */
	int64_t seed;
	audience_t random_seats; /* their bots give way to random play */
};

struct match {
	struct arena *arena;
	struct match_setup match_setup;
	struct game_state *state;
	struct chance chance; /* of the open phase */
};

/*
 * Reads a game's id and then its options, players=N, seed=N and rules_version=N among them. The
 * number of seats is left for game_check_setup. An option may name a file, from `folder` if that is
 * not NULL. Returns NULL, or what is wrong.
 */
MUST_CHECK const struct message *match_setup_read(struct arena *arena, const char *folder,
						  struct strings words,
						  struct match_setup *match_setup);
/* The same, with only the options in the words. */
MUST_CHECK const struct message *match_setup_for(struct arena *arena, const struct game *game,
						 const char *folder, struct strings words,
						 struct match_setup *match_setup);

/*
 * The file, line and cause of a script's failure since this was last asked, or NULL. Ask after
 * match_start, after a refusal, and after any function of a view.
 */
MUST_CHECK const struct message *match_take_failure(struct arena *arena);
/* Adds the players, seed and phase to such a failure, if there is one. */
const struct message *match_blame(const struct match *match, const struct message *failure);

/* The setup must have passed game_check_setup. `events` may be NULL, here and below. */
struct match match_start(struct arena *arena, const struct match_setup *match_setup,
			 struct events *events);
MUST_CHECK enum outcome match_apply(struct match *match, viewer_t sender, struct strings orders,
				    struct events *events, struct refusal *refusal);
/* Returns NULL, or a script's failure. The phase is then still open. */
const struct message *match_resolve(struct match *match, struct events *events);
bool match_is_over(const struct match *match);
struct phase_info match_phase_info(const struct match *match);

/* What an awaited seat's bot would send. `pass` counts its earlier messages in this phase. */
struct strings match_bot_orders(const struct match *match, seat_t seat, int pass);

/* Bots play the open phase to its end. Returns NULL, or the refusal or failure that stopped them.
 */
MUST_CHECK const struct message *match_let_bots_play(struct match *match);

#endif
