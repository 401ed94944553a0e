/*
 * What a seat may do in its turn. It depends on no other seat's secret, so a seat's view gives the
 * same answers as the state.
 */
#ifndef TURNPOST_GAMES_COLLECTIVE_MODEL_ACTIONS_H
#define TURNPOST_GAMES_COLLECTIVE_MODEL_ACTIONS_H

#include "games/collective/model/map.h"

/* Every legal action once, whoever's turn it is: placements, and then each unit's together. */
struct cc_actions cc_actions(struct arena *arena, const struct cc_board *board, seat_t seat);
bool cc_can_act(const struct cc_board *board, seat_t seat);

/* These give the message id of the rule that stands in the way, or NULL. */
const char *cc_kind_fault(const struct cc_board *board, seat_t seat, enum kind kind);
const char *cc_site_fault(const struct cc_board *board, const struct map *map, seat_t seat,
			  int site);

#endif
