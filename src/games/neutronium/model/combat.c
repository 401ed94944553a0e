/* N11, N15: the dice of a combat, their colours, and the report that everyone gets. */
#include "games/neutronium/model/round.h"

#define PLUNDER 2

enum colour {
	PLAIN,
	GREEN,
	BLUE,
	RED,
};

static enum colour colour_of(const struct nt_board *board, int face)
{
	static const enum colour colours[DIE_FACES] = {GREEN, BLUE, RED, BLUE, BLUE, RED};

	return board->universe >= COLOURS_FROM ? colours[face - 1] : PLAIN;
}

static int roll(struct dice *dice)
{
	if (!dice->fixed.count)
		return 1 + (int)stream_below(&dice->stream, DIE_FACES);
	dice->fixed.count--;
	return *dice->fixed.items++;
}

static const struct message *side_report(const struct round *round, const struct side *side,
					 int face)
{
	static const char *const dice[] = {
		[PLAIN] = "neutronium.die.plain",
		[GREEN] = "neutronium.die.green",
		[BLUE] = "neutronium.die.blue",
		[RED] = "neutronium.die.red",
	};
	static const char *const bonuses[BONUSES] = {
		[BONUS_MITO] = "neutronium.bonus.mito",
		[BONUS_DEPOSIT] = "neutronium.bonus.deposit",
		[BONUS_PORT] = "neutronium.bonus.port",
		[BONUS_STACK] = "neutronium.bonus.stack",
	};
	struct arena *arena = round->arena;
	struct messages terms = {0};

	PUSH(arena, terms,
	     MESSAGE(arena, dice[colour_of(round->board, face)], ARG_NUMBER("face", face)));
	for (enum bonus bonus = 0; bonus < BONUSES; bonus++)
		if (side->bonuses[bonus])
			PUSH(arena, terms, MESSAGE(arena, bonuses[bonus]));
	return MESSAGE(arena, "neutronium.combat.side", ARG_SEAT("seat", side->seat),
		       ARG_NUMBER("n", side->armies), ARG_LIST("terms", terms),
		       ARG_NUMBER("total", nt_side_total(side, face)));
}

static const struct message *verdict(const struct round *round, const struct combat *combat,
				     const int faces[ROLES])
{
	static const char *const ids[ROLES][2] = {
		[ATTACKER] = {"neutronium.combat.taken", "neutronium.combat.taken-on-tie"},
		[DEFENDER] = {"neutronium.combat.held", "neutronium.combat.held-on-tie"},
	};
	enum role winner = nt_combat_winner(combat, faces);
	bool tie = nt_side_total(&combat->sides[ATTACKER], faces[ATTACKER]) ==
		   nt_side_total(&combat->sides[DEFENDER], faces[DEFENDER]);

	return MESSAGE(round->arena, ids[winner][tie], ARG_SEAT("seat", combat->sides[winner].seat),
		       ARG_SEGMENT("segment", combat->segment));
}

static const struct message *losses(const struct round *round, const struct side *loser, bool saved)
{
	int lost = loser->armies - saved;

	return MESSAGE(round->arena,
		       !saved ? "neutronium.combat.lost"
		       : lost ? "neutronium.combat.lost-but-one"
			      : "neutronium.combat.saved",
		       ARG_SEAT("seat", loser->seat), ARG_NUMBER("n", lost));
}

static void plunder(struct round *round, seat_t winner, seat_t loser)
{
	struct empire *empires = round->board->empires;
	int taken = nt_least(PLUNDER, empires[loser].nn);

	empires[loser].nn -= taken;
	nt_add(&empires[winner].nn, taken);
	TELL(round, AUDIENCE_ALL, "neutronium.event.plundered", ARG_SEAT("seat", winner),
	     ARG_SEAT("loser", loser), ARG_NUMBER("nn", taken));
}

static enum role suppose(struct supposition *supposed, const struct combat *combat)
{
	if (supposed->fought < MAX_PATH - 1)
		supposed->combats[supposed->fought] = *combat;
	return supposed->fought++ < supposed->wins ? ATTACKER : DEFENDER;
}

enum role nt_roll_combat(struct round *round, const struct combat *combat, segment_t from,
			 const char *heading, bool *loser_saves_army)
{
	const struct side *sides = combat->sides;
	int faces[ROLES];

	*loser_saves_army = false;
	if (!round->dice)
		return suppose(&round->supposed, combat);
	faces[ATTACKER] = roll(round->dice);
	faces[DEFENDER] = roll(round->dice);

	enum role winner = nt_combat_winner(combat, faces);
	enum role loser = winner == ATTACKER ? DEFENDER : ATTACKER;

	*loser_saves_army = colour_of(round->board, faces[loser]) == GREEN;
	TELL(round, AUDIENCE_ALL, "neutronium.event.combat",
	     ARG_MESSAGE("heading",
			 MESSAGE(round->arena, heading, ARG_SEAT("seat", sides[ATTACKER].seat),
				 ARG_SEGMENT("from", from),
				 ARG_SEGMENT("segment", combat->segment))),
	     ARG_MESSAGE("attack", side_report(round, &sides[ATTACKER], faces[ATTACKER])),
	     ARG_MESSAGE("defence", side_report(round, &sides[DEFENDER], faces[DEFENDER])),
	     ARG_MESSAGE("verdict", verdict(round, combat, faces)),
	     ARG_MESSAGE("losses", losses(round, &sides[loser], *loser_saves_army)));
	if (colour_of(round->board, faces[winner]) == RED)
		plunder(round, sides[winner].seat, sides[loser].seat);
	return winner;
}
