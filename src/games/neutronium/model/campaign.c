/* N3, N9, N16, N25 to N27: income, Paradox X, and one universe after another. */
#include "games/neutronium/model/round.h"

#include <string.h>

#define CARRIED_PART 10
#define MOST_CARRIED 5

static enum variant draw_variant(const struct nt_board *board, const struct chance *chance)
{
	if (board->universe < VARIANTS_FROM)
		return BASIC_COMBAT;

	struct stream stream = chance_stream(chance, "variant");
	enum variant last = nt_seat_of(board, TERANO) ? DIPLOMACY : STACK;

	return TERRAIN + stream_below(&stream, last - TERRAIN + 1);
}

static void settle(struct nt_board *board, seat_t seat)
{
	struct empire *empire = &board->empires[seat];
	struct ground *home = &board->ground[SEGMENT_AT(empire->home, 0)];

	home[PART_INNER] = (struct ground){.holder = seat};
	home[PART_SIDE] = (struct ground){.holder = seat, .armies = 1, .port = empire->race == IIT};
	home[PART_OUTER] = (struct ground){.holder = seat, .armies = SEGMENT_ROOM};
	empire->nn = board->settings.funds[empire->race] +
		     nt_least(empire->nn / CARRIED_PART, MOST_CARRIED);
	empire->paradox = empire->tech = 0;
}

static void open_next_universe(struct round *round, const struct chance *chance)
{
	struct nt_board *board = round->board;
	int played = nt_universes_through(&board->settings, board->universe);

	board->universe = nt_universe_after(&board->settings, board->universe);
	board->round = 1;
	board->first = played % board->settings.seats + 1;
	board->variant = draw_variant(board, chance);
	memset(board->ground, 0, sizeof board->ground);
	FOR_EACH_SEAT (seat, board->settings.seats)
		settle(board, seat);
	TELL(round, AUDIENCE_ALL,
	     board->variant ? "neutronium.event.opened-variant" : "neutronium.event.opened",
	     ARG_NUMBER("universe", board->universe),
	     ARG_MESSAGE("variant", MESSAGE(round->arena, nt_variants[board->variant].name)));
}

void nt_open_campaign(struct round *round, const struct chance *chance)
{
	static const int homes[MAX_PLAYERS + 1][MAX_PLAYERS] = {
		[2] = {1, 4}, [3] = {1, 3, 5}, [4] = {1, 2, 4, 5}};
	struct nt_board *board = round->board;

	FOR_EACH_SEAT (seat, board->settings.seats)
		board->empires[seat].home = homes[board->settings.seats][seat - 1];
	open_next_universe(round, chance);
}

static void pay_income(struct round *round)
{
	struct nt_board *board = round->board;
	struct messages amounts = {0};

	FOR_EACH_SEAT (seat, board->settings.seats) {
		struct estate estate = nt_estate(board, seat);
		int income = nt_income(board, seat, &estate);

		nt_add(&board->empires[seat].nn, income);
		PUSH(round->arena, amounts,
		     MESSAGE(round->arena, "neutronium.seat-amount", ARG_SEAT("seat", seat),
			     ARG_NUMBER("nn", income)));
	}
	TELL(round, AUDIENCE_ALL, "neutronium.event.income", ARG_NUMBER("round", board->round),
	     ARG_LIST("amounts", amounts));
}

static void deal_paradox(struct round *round)
{
	int prize = nt_paradox_prize(round->board->round);
	seat_t leader = nt_core_leader(round->board);
	struct empire *empire = &round->board->empires[leader];

	if (prize && !leader)
		TELL(round, AUDIENCE_ALL, "neutronium.event.no-paradox", ARG_NUMBER("nn", prize));
	if (!prize || !leader)
		return;
	nt_add(&empire->nn, prize);
	empire->paradox = nt_least(empire->paradox + 1, PARADOX_CARDS);
	TELL(round, AUDIENCE_ALL, "neutronium.event.paradox", ARG_SEAT("seat", leader),
	     ARG_NUMBER("nn", prize));
}

/* Orders seats by Nn, then Paradox cards, then segments. */
static int64_t universe_rank(const struct nt_board *board, seat_t seat)
{
	const struct empire *empire = &board->empires[seat];

	return ((int64_t)empire->nn * (PARADOX_CARDS + 1) + empire->paradox) * (SEGMENTS + 1) +
	       nt_size(nt_estate(board, seat).held);
}

static void score_universe(struct round *round, struct result results[])
{
	struct nt_board *board = round->board;

	FOR_EACH_SEAT (seat, board->settings.seats) {
		struct empire *empire = &board->empires[seat];
		int points = 0;

		FOR_EACH_SEAT (rival, board->settings.seats)
			points += universe_rank(board, seat) > universe_rank(board, rival);
		nt_add(&empire->points, points);
		nt_add(&empire->total, empire->nn);
		results[seat] = (struct result){true, empire->nn, points};
		TELL(round, AUDIENCE_ALL, "neutronium.event.scored", ARG_SEAT("seat", seat),
		     ARG_NUMBER("universe", board->universe), ARG_NUMBER("nn", empire->nn),
		     ARG_NUMBER("n", points));
	}
}

static void end_campaign(struct nt_board *board)
{
	int64_t best = -1;

	board->over = true;
	FOR_EACH_SEAT (seat, board->settings.seats) {
		const struct empire *empire = &board->empires[seat];
		int64_t rank = (int64_t)empire->points * (MAX_TALLY + 1) + empire->total;

		if (rank >= best) {
			board->winners = ONLY(seat) | (rank == best ? board->winners : 0);
			best = rank;
		}
	}
}

static void pass_homes_on(struct nt_board *board)
{
	int seats = board->settings.seats, first_home = board->empires[1].home;

	FOR_EACH_SEAT (seat, seats)
		board->empires[seat].home =
			seat < seats ? board->empires[seat + 1].home : first_home;
}

void nt_close_round(struct round *round, struct chronicle *chronicle, const struct chance *chance)
{
	struct nt_board *board = round->board;

	pay_income(round);
	deal_paradox(round);
	if (board->round < ROUNDS) {
		board->round++;
		board->first = nt_seat_in_turn(board, 1);
		return;
	}
	score_universe(round, chronicle->results[board->universe]);
	if (!nt_universe_after(&board->settings, board->universe)) {
		end_campaign(board);
		return;
	}
	chronicle->last_round.count = 0;
	pass_homes_on(board);
	open_next_universe(round, chance);
}
