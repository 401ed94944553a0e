#include "games/neutronium/bot/appraisal.h"

/* What each later round's income counts for, since holdings change hands. */
#define LASTING 0.65
#define LATER_PARADOX 0.3
#define UNBUILT_PORT 0.25

/* An army's worth in Nn for each round to come, up to the number that three actions keep busy. */
#define ARMY_WORTH 0.8
#define BUSY_ARMIES 7
#define FRONT_WORTH 0.35
#define ROUNDS_FORESEEN 3

/* The share of raids that get past a garrison. */
#define GARRISON_FAILS 0.4

static int rounds_after(const struct nt_board *board)
{
	return ROUNDS - board->round;
}

/* What 1 Nn of income is worth. */
static double horizon(const struct nt_board *board)
{
	return 1 + LASTING * rounds_after(board);
}

static double paradox_worth(const struct nt_board *board)
{
	double worth = nt_paradox_prize(board->round);

	for (int round = board->round + 1; round <= ROUNDS; round++)
		worth += LATER_PARADOX * nt_paradox_prize(round);
	return worth;
}

static double unbuilt_ports_worth(const struct nt_board *board, seat_t seat,
				  const struct estate *estate)
{
	int ports = nt_size(estate->ports), built = nt_port_income(board, seat, ports), cost = 0;
	double best = 0;

	FOR_EACH_SEGMENT (segment, estate->held & ~estate->ports) {
		if (!nt_has_deposit(segment))
			continue;
		cost += board->settings.port_cost;

		double gain = (nt_port_income(board, seat, ++ports) - built) * (horizon(board) - 1);

		if (gain - cost > best)
			best = gain - cost;
	}
	return UNBUILT_PORT * best;
}

static double worth(const struct nt_board *board, seat_t seat, const struct estate *estate)
{
	int busy = nt_least(estate->armies, BUSY_ARMIES);

	return board->empires[seat].nn + horizon(board) * nt_income(board, seat, estate) +
	       unbuilt_ports_worth(board, seat, estate) +
	       ARMY_WORTH * nt_least(rounds_after(board), ROUNDS_FORESEEN) *
		       (busy + estate->armies) / 2 +
	       (nt_core_leader(board) == seat ? paradox_worth(board) : 0);
}

/* What the seat stands to lose to armies that are one, two and three moves away. */
static double exposure(const struct nt_board *board, seat_t seat, const struct estate *estate,
		       region_t enemies)
{
	static const double chances[] = {0.45, 0.3, 0.12};
	int ports = nt_size(estate->ports);
	int last_port =
		ports ? nt_port_income(board, seat, ports) - nt_port_income(board, seat, ports - 1)
		      : 0;
	region_t seen = enemies | REGION_OF(nt_base(board, seat)), front = enemies;
	double loss = 0;

	for (size_t moves = 0; moves < COUNT_OF(chances); moves++) {
		front = nt_border(front) & ~seen;
		seen |= front;
		FOR_EACH_SEGMENT (segment, front & estate->held) {
			const struct ground *ground = &board->ground[segment];
			double stake = horizon(board) * (1 + (ground->port ? last_port : 0)) +
				       (HEX_OF(segment) == CORE ? paradox_worth(board) / PARTS : 0);

			loss += chances[moves] * stake * (ground->armies ? GARRISON_FAILS : 1);
		}
		front &= ~estate->manned;
	}
	return loss;
}

double nt_appraise(const struct nt_board *board, seat_t seat)
{
	struct estate own = nt_estate(board, seat);
	region_t enemies = 0, wanted = WHOLE_MAP & ~own.held & ~nt_foreign_bases(board, seat);
	double lead = worth(board, seat, &own);

	FOR_EACH_SEAT (rival, board->settings.seats) {
		if (rival == seat)
			continue;

		struct estate theirs = nt_estate(board, rival);

		enemies |= theirs.manned;
		lead -= worth(board, rival, &theirs) / (board->settings.seats - 1);
	}
	return lead - exposure(board, seat, &own, enemies) +
	       FRONT_WORTH * nt_least(rounds_after(board), ROUNDS_FORESEEN) *
		       nt_size(nt_border(own.manned) & wanted);
}
