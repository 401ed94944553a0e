/* What decides a combat. The rules and the odds that players are shown both come from here. */
#ifndef TURNPOST_GAMES_NEUTRONIUM_MODEL_ODDS_H
#define TURNPOST_GAMES_NEUTRONIUM_MODEL_ODDS_H

#include "games/neutronium/model/board.h"

#define DIE_FACES 6
#define ROLLS (DIE_FACES * DIE_FACES)

enum role {
	ATTACKER,
	DEFENDER,
	ROLES,
};

/* Each adds 1 to a die. */
enum bonus {
	BONUS_MITO,
	BONUS_DEPOSIT,
	BONUS_PORT,
	BONUS_STACK,
	BONUSES,
};

struct side {
	seat_t seat;
	int armies; /* those committed */
	bool bonuses[BONUSES];
};

struct combat {
	segment_t segment;
	struct side sides[ROLES];
	enum role tie_winner;
};

/* An attack on the segment's holder. */
struct combat nt_combat(const struct nt_board *board, segment_t segment, seat_t attacker,
			int attackers, int defenders);

int nt_side_total(const struct side *side, int die);
enum role nt_combat_winner(const struct combat *combat, const int dice[ROLES]);

/* How many of the ROLLS the attacker wins. */
int nt_attack_odds(const struct combat *combat);

/* "15/36 (42%)" */
struct argument nt_odds_argument(struct arena *arena, int wins);

#endif
