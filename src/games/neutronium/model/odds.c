#include "games/neutronium/model/odds.h"

struct combat nt_combat(const struct nt_board *board, segment_t segment, seat_t attacker,
			int attackers, int defenders)
{
	const struct ground *ground = &board->ground[segment];
	struct combat combat = {
		.segment = segment,
		.sides = {{attacker, attackers}, {ground->holder, defenders}},
		.tie_winner = board->variant == MOMENTUM ? ATTACKER : DEFENDER,
	};

	for (enum role role = 0; role < ROLES; role++) {
		struct side *side = &combat.sides[role];
		bool dug_in = role == DEFENDER && board->variant == TERRAIN;

		side->bonuses[BONUS_MITO] = board->empires[side->seat].race == MITO;
		side->bonuses[BONUS_DEPOSIT] = dug_in && nt_has_deposit(segment);
		side->bonuses[BONUS_PORT] = dug_in && ground->port;
		/* N19: only the halves of the second and third armies make a whole. */
		side->bonuses[BONUS_STACK] =
			board->variant == STACK && side->armies == SEGMENT_ROOM;
	}
	return combat;
}

int nt_side_total(const struct side *side, int die)
{
	for (enum bonus bonus = 0; bonus < BONUSES; bonus++)
		die += side->bonuses[bonus];
	return die;
}

enum role nt_combat_winner(const struct combat *combat, const int dice[ROLES])
{
	int lead = nt_side_total(&combat->sides[ATTACKER], dice[ATTACKER]) -
		   nt_side_total(&combat->sides[DEFENDER], dice[DEFENDER]);

	return lead > 0 ? ATTACKER : lead < 0 ? DEFENDER : combat->tie_winner;
}

int nt_attack_odds(const struct combat *combat)
{
	int wins = 0;

	for (int roll = 0; roll < ROLLS; roll++) {
		int dice[ROLES] = {1 + roll / DIE_FACES, 1 + roll % DIE_FACES};

		wins += nt_combat_winner(combat, dice) == ATTACKER;
	}
	return wins;
}

struct argument nt_odds_argument(struct arena *arena, int wins)
{
	return ARG_TEXT("odds", text_format(arena, "%d/%d (%d%%)", wins, ROLLS,
					    (100 * wins + ROLLS / 2) / ROLLS));
}
