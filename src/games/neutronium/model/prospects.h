/* What a seat could do on a board if nobody else acted: for menus, plans and the bot. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_MODEL_PROSPECTS_H
#define TURNPOST_GAMES_NEUTRONIUM_MODEL_PROSPECTS_H

#include "games/neutronium/model/round.h"

#define WINS_ALL (MAX_ACTIONS * MAX_PATH)

/* Each army could go to one of four segments; then come recruits, ports and research. */
#define MAX_PROSPECTS (MAX_ARMIES * 4 + MAX_RECRUITS + RING_HEXES + 1)

struct prospects {
	struct nt_order items[MAX_PROSPECTS];
	size_t count;
};

bool nt_is_possible(const struct nt_board *board, seat_t seat, struct nt_order order);

/* Every action that would be carried out in full, without follow-ups. */
void nt_list_actions(const struct nt_board *board, seat_t seat, struct prospects *actions);

/* Where the seat could now send a `port` or a `capture`. */
region_t nt_sites(const struct nt_board *board, seat_t seat, enum verb verb);

/* Where other seats have armies. */
region_t nt_enemy_armies(const struct nt_board *board, seat_t seat);

#endif
