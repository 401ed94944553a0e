/* What a game's options settle before it has players: how many it takes, and its pace. */
#ifndef TURNPOST_GAMES_API_OUTLINE_H
#define TURNPOST_GAMES_API_OUTLINE_H

#include "games/api/game.h"

/* Numbers of players, rising. */
NAMED_LIST(sizes, int);

struct phase_length {
	const struct message *name;
	int64_t period;     /* as in struct phase_info */
	bool is_occasional; /* not every round has it */
};

/* It is all public, but for the sizes where it says so. */
struct outline {
	struct sizes sizes;
	const struct message *misfit; /* why there are none */
	bool hides_sizes;             /* which fit would tell of a secret option */
	enum timing timing;
	LIST_OF(struct phase_length) phases; /* none where all are alike */
};

/* The set-up's number of seats is not looked at. */
struct outline game_outline(struct arena *arena, const struct game *game,
			    const struct game_setup *setup);

bool sizes_contain(struct sizes sizes, int64_t size);
/* "7", or "5, 7 to 30". */
const struct message *sizes_words(struct arena *arena, struct sizes sizes);

#endif
