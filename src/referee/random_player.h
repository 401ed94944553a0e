/* A player with no skill, against which a bot's strength is measured. */
#ifndef TURNPOST_REFEREE_RANDOM_PLAYER_H
#define TURNPOST_REFEREE_RANDOM_PLAYER_H

#include "games/api/view.h"

/*
 * A legal message for an awaited seat. In turns it is one of `moves`, each as likely as the next.
 * Otherwise it is a choice from each menu, with random values, as far as they go together.
 */
struct strings random_player_orders(struct arena *arena, const struct game_views *views,
				    const struct game_view *view, struct stream *bot_random);

#endif
